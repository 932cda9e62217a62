"""One state directory. Everything here waits for the disk, so the game never calls it directly."""

import logging
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from filelock import FileLock, Timeout

from .. import files
from ..referee.record import StoredMatch
from ..session.scores import Scores
from ..view.common import Phrase
from . import directory, documents, matchlog
from .versions import DamagedError, LaterVersionError

MOST_MATCHES = 200
MOST_BYTES = 20_000_000

_log = logging.getLogger(__name__)
T = TypeVar("T")


class Saved(NamedTuple):
    choices: dict[str, Any]
    scores: Scores
    unfinished: StoredMatch | None = None
    """The latest match, if it has cards to play or is not in the scores yet."""


NOTHING_SAVED = Saved({}, Scores())


@dataclass(slots=True)
class OpenLog:
    """A match that is being written. The game appends to `lines`; only `StateDir` sets the rest."""

    lines: list[matchlog.Line] = field(default_factory=list)
    path: Path | None = None
    written: int = 0
    """How many lines the file is known to hold, and nothing else. At 0 it is written afresh."""


def read_choices(state_dir: Path) -> dict[str, Any]:
    """For commands that only look: no lock is taken, and nothing is moved."""
    with suppress(OSError, DamagedError, LaterVersionError):
        return documents.decode_choices((state_dir / directory.CHOICES).read_bytes())
    return {}


class StateDir:
    def __init__(self, state_dir: Path) -> None:
        self.in_use = False
        """Another copy of the game had the directory first, so this one never writes to it."""
        self.untouchable: dict[str, Phrase] = {}
        """Files that must not be written over, and why."""
        self.resumable: OpenLog | None = None
        self._dir = state_dir
        self._lock = FileLock(state_dir / directory.LOCK)

    def load(self) -> Saved:
        with suppress(OSError):  # A read-only disk can still be read.
            self._claim()
        choices = self._read(self._dir / directory.CHOICES, documents.decode_choices) or {}
        scores = self._read(self._dir / directory.SCORES, documents.decode_scores) or Scores()
        return Saved(choices, scores, None if self.in_use else self._unfinished(scores))

    def write_document(self, name: str, data: bytes) -> None:
        if name not in self.untouchable and self._claim():
            files.write_atomically(self._dir / name, data)

    def write_log(self, log: OpenLog) -> None:
        if not self._claim():
            return
        written, lines = log.written, log.lines[log.written :]
        data = b"".join(map(matchlog.encode, lines))
        log.written = 0
        if log.path and written:
            files.append(log.path, data)
        else:
            if not log.path:
                paths = directory.match_paths(self._dir)
                self._prune(paths)
                log.path = directory.match_path(self._dir, max(paths, default=0) + 1)
            files.write_atomically(log.path, data)
        log.written = written + len(lines)

    def close(self) -> None:
        self._lock.release()

    def _claim(self) -> bool:
        if not self._lock.is_locked and not self.in_use:
            self._dir.mkdir(parents=True, exist_ok=True)
            try:
                self._lock.acquire(timeout=0)
            except Timeout:
                self.in_use = True
                _log.warning("another copy of the game is using %s, so nothing is saved", self._dir)
        return not self.in_use

    def _read(self, path: Path, decode: Callable[[bytes], T]) -> T | None:
        try:
            try:
                return decode(path.read_bytes())
            except DamagedError:
                if not self._lock.is_locked:
                    raise
                aside = path.rename(directory.aside_path(path))
                _log.warning("%s is damaged, and is set aside as %s", path, aside.name)
        except (FileNotFoundError, NotADirectoryError):
            pass
        except (OSError, DamagedError, LaterVersionError) as error:
            cause = f"cannot be read ({error.strerror})" if isinstance(error, OSError) else error
            key = "later" if isinstance(error, LaterVersionError) else "unreadable"
            self.untouchable[path.name] = Phrase(f"fault.store_{key}", (path.name,))
            _log.warning("%s %s, and is left as it is", path, cause)
        return None

    def _unfinished(self, scores: Scores) -> StoredMatch | None:
        try:
            paths = directory.match_paths(self._dir)
            log = self._read(path := paths[max(paths)], matchlog.decode) if paths else None
            if not log or log.abandoned or (log.state.over and log.state.seed != scores.uncounted):
                return None
            if log.condition is matchlog.Condition.DAMAGED and self._lock.is_locked:
                files.write_atomically(aside := directory.aside_path(path), path.read_bytes())
                whole_lines = (log.match.setup, *log.match.entries)
                files.write_atomically(path, b"".join(map(matchlog.encode, whole_lines)))
                _log.warning("%s is damaged; a copy is set aside as %s", path, aside.name)
        except OSError:
            return None
        self.resumable = OpenLog([log.match.setup, *log.match.entries], path)
        return log.match

    def _prune(self, paths: dict[int, Path]) -> None:
        """Make room for one more match, dropping the oldest of those that are ours and whole."""
        total_bytes = 0
        for newer, path in enumerate(reversed(paths.values()), 1):
            with suppress(OSError, DamagedError, LaterVersionError):
                total_bytes += path.stat().st_size
                if newer >= MOST_MATCHES or total_bytes > MOST_BYTES:
                    with path.open("rb") as file:
                        matchlog.decode(file.readline())
                    path.unlink()
