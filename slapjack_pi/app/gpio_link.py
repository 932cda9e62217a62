"""The box's own buttons: opening them, opening them again, and saying so when they fail."""

import logging

from ..edges import Source
from ..panel.errors import GpioError
from ..panel.gpio import open_gpio
from ..panel.mock import MockPanel
from ..scenes.effects import Effect
from ..scenes.flow import Flow
from ..scenes.stage import Scene
from ..settings.model import Settings
from ..system.check_pins import gpio_advice
from ..units import MS, NEVER, SECOND
from ..view.common import Phrase
from ..view.menu import NoticeScreen
from .loop import App

_RETRY_NS = 5 * SECOND
_REPORT_EVERY_NS = 10 * SECOND

_log = logging.getLogger(__name__)


class GpioLink:
    def __init__(self, app: App, flow: Flow, gpio: bool, keep_trying: bool) -> None:
        """Raises `GpioError`, unless it is to keep trying with the fault on the screen."""
        self.fault: GpioError | None = None
        self._app = app
        self._flow = flow
        self._gpio = gpio
        self._notice: Scene | None = None
        self._opened_for = flow.settings
        self._retry_ns = self._report_ns = 0
        self._late_edges = 0
        if not keep_trying:
            self._open()
        app.parts.append(self._advance)
        app.listeners.append(self._on_event)

    def close(self) -> None:
        if self._app.panel:
            self._app.panel.close()
            self._app.panel = None

    def _open(self) -> None:
        app = self._app
        self._opened_for = settings = self._flow.settings
        if self._gpio:
            app.attach(open_gpio(settings, app.sink))
        else:
            app.attach(MockPanel(app.sink, Source.BUTTON, settings))
        self.fault, self._retry_ns = None, NEVER

    def _advance(self, now_ns: int) -> int:
        if now_ns >= self._retry_ns:
            self._try_again(now_ns)
        late_edges = self._app.debouncer.late_edges
        if late_edges > self._late_edges and now_ns >= self._report_ns:
            _log.warning("%d edges have arrived late, the last %s", late_edges, self._last_late())
            self._late_edges, self._report_ns = late_edges, now_ns + _REPORT_EVERY_NS
        return self._retry_ns

    def _last_late(self) -> str:
        seat, after_ns = self._app.debouncer.last_late
        return f"from seat {seat} after {after_ns / MS:.1f} ms or more"

    def _try_again(self, now_ns: int) -> None:
        flow = self._flow
        try:
            self._open()
        except GpioError as error:
            if self.fault is None:
                _log.error("%s", error)
                notice = NoticeScreen(Phrase("fault.gpio"), (gpio_advice(error),), fault=True)
                self._notice = flow.notify(notice, now_ns, lasting=True)
            self.fault, self._retry_ns = error, now_ns + _RETRY_NS
        else:
            if flow.scene is self._notice:
                flow.carry_on(now_ns)

    def _on_event(self, effect: Effect) -> None:
        old = self._opened_for
        if isinstance(effect, Settings) and (
            effect.pins != old.pins or effect.normally_closed != old.normally_closed
        ):
            self.close()
            self._retry_ns = 0
            self._app.wake_by(0)
