"""Draws sprites on a thread of their own, if possible before they are needed.

On a Pi 3 one large sprite takes several frames to draw. The game's loop only loads the result.
"""

import logging
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from itertools import chain

from ..units import MS, SECOND
from ..view import View
from ..view.evening import JoinScreen, ResultsScreen
from .forecast import Moments, game_key, likely_in_game, likely_next
from .graphics.sprites import MB, Sprite, SpriteKey
from .painter import Painter
from .screens.frame import Frame

_LOOK_AHEAD_NS, _LOOK_STEP_NS = 10 * SECOND, 50 * MS
_MOST_BYTES_A_CALL = MB // 2

_log = logging.getLogger(__name__)


class SpriteWorker:
    def __init__(self, painter: Painter) -> None:
        self._painter = painter
        self._thread = ThreadPoolExecutor(1, "sprites")
        self._jobs: dict[SpriteKey, Future[Sprite]] = {}

    @property
    def busy(self) -> bool:
        return not all(job.done() for job in self._jobs.values())

    def fetch(self, keys: list[SpriteKey], wait_ns: int = 0) -> list[SpriteKey]:
        """Draw these first, and load some that are done. Returns those still missing."""
        canvas, jobs = self._painter.canvas, self._jobs
        keys = [key for key in keys if not canvas.find(key)]
        for key in jobs.keys() - keys:
            if jobs[key].cancel():
                del jobs[key]
        for key in keys:
            if key not in jobs:
                jobs[key] = self._thread.submit(self._painter.cache.draw, key)
        if wait_ns:
            wait([jobs[key] for key in keys], wait_ns / SECOND)
        enough = canvas.bytes_loaded + _MOST_BYTES_A_CALL
        for key, job in list(jobs.items()):
            if job.done() and canvas.bytes_loaded < enough:
                del jobs[key]
                if key in keys or not job.exception():
                    canvas.load(key, job.result())
        return [key for key in keys if key in jobs]

    def close(self) -> None:
        self._thread.shutdown(cancel_futures=True)


class Prewarmer:
    """Fetches the sprites of likely moments: the near ones, then the rest of the game's."""

    def __init__(self, painter: Painter, worker: SpriteWorker) -> None:
        self._painter, self._worker = painter, worker
        self._view: View | None = None
        self._lobby: JoinScreen | None = None
        """As it was last seen, which is much as it will be after the results."""
        self._game: object = None
        self._soon: Iterator[bool] = iter(())
        self._later: Iterator[bool] = iter(())

    def step(self, view: View, now_ns: int) -> bool:
        """Do one short piece of the work. False when nothing is left."""
        painter = self._painter
        if isinstance(view.screen, JoinScreen):
            self._lobby = view.screen
        if self._view is None or view.screen != self._view.screen:
            frames = _soon(painter, view, now_ns)
            if self._lobby and isinstance(view.screen, ResultsScreen):
                frames = chain(frames, _frames(painter, iter([(self._lobby, now_ns)])))
            self._view, self._soon = view, _steps(painter, self._worker, frames)
        if (game := game_key(view.screen)) != self._game:
            frames = _frames(painter, likely_in_game(view.screen))
            self._game, self._later = game, _steps(painter, self._worker, frames)
        return next(self._soon, False) or next(self._later, False)


def _frames(painter: Painter, moments: Moments) -> Iterator[Frame]:
    return (painter.frame(View(screen), now_ns) for screen, now_ns in moments)


def _soon(painter: Painter, view: View, now_ns: int) -> Iterator[Frame]:
    """This frame, which may have been shown in part; the next view; then this view's future."""
    yield (frame := painter.frame(view, now_ns))
    yield from _frames(painter, likely_next(view.screen, painter.settings, now_ns))
    while (later_ns := max(frame.next_ns, frame.now_ns + _LOOK_STEP_NS)) < now_ns + _LOOK_AHEAD_NS:
        yield (frame := painter.frame(view, later_ns))


def _steps(painter: Painter, worker: SpriteWorker, frames: Iterator[Frame]) -> Iterator[bool]:
    try:
        for frame in frames:
            keys = painter.missing(frame)
            yield True
            while keys:
                keys = worker.fetch(keys)
                painter.canvas.trim()
                yield True
    except Exception:
        # A guess at the future must not stop the game. A real frame with this fault still raises.
        _log.exception("pictures could not be prepared ahead")
