"""Runs the menu's checks of the box on a thread, one at a time."""

import logging
from collections.abc import Callable
from pathlib import Path
from threading import Thread

from ..scenes.menu.checkup import CheckupJob, CheckupScene
from ..settings.file import LoadedSettings
from ..system.checkup import Checkup
from ..units import MS, NEVER
from ..view.common import Phrase
from .loop import App
from .outputs import Outputs

_LOOK_AGAIN_NS = 100 * MS

_log = logging.getLogger(__name__)


class CheckupLink:
    def __init__(self, app: App, outputs: Outputs, loaded: LoadedSettings, state_dir: Path) -> None:
        self._stage = stage = app.stage
        checkup = Checkup(loaded, state_dir)
        self._jobs: dict[CheckupJob, Callable[[], list[Phrase]]] = {
            CheckupJob.DOCTOR: lambda: checkup.doctor(stage.settings),
            CheckupJob.BENCH: lambda: checkup.bench(self._frame_ms),
            CheckupJob.SAVE_REPORT: lambda: checkup.save_report(stage.settings),
            CheckupJob.BACK_UP: checkup.back_up,
        }
        self._outputs = outputs
        self._frame_ms: float | None = None
        self._running_for: CheckupScene | None = None
        self._lines: list[Phrase] | None = None
        app.parts.append(self._advance)

    def _advance(self, now_ns: int) -> int:
        scene = self._stage.scene
        if self._running_for and self._lines is not None:
            if scene is self._running_for:
                self._running_for.finish(self._lines, now_ns)
                self._stage.view_ends_ns = 0
            self._running_for = self._lines = None
        if isinstance(scene, CheckupScene) and not scene.finished and not self._running_for:
            self._running_for, window = scene, self._outputs.window
            self._frame_ms = window.times.p99_ms() if window else None
            # A daemon, so that a slow job cannot hold up shutting down.
            Thread(target=self._run, args=(scene.job,), name="checkup", daemon=True).start()
        return now_ns + _LOOK_AGAIN_NS if self._running_for else NEVER

    def _run(self, job: CheckupJob) -> None:
        try:
            self._lines = self._jobs[job]()
        except Exception:
            # The screen waits for an answer, whatever a broken box throws.
            _log.exception("the menu's check failed")
            self._lines = [Phrase("checkup.mend.system")]
