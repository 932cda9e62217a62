"""The stage holds one scene at a time, gives it the presses, and collects its view and effects."""

import random
from collections.abc import Iterable
from typing import Any

from ..edges import MENU, Press, Release, Signal, Source
from ..settings.model import Settings
from ..units import MS, NEVER
from ..view import Screen, View
from ..view.common import Phrase, SeatView
from ..view.cues import Speech, Urgency
from .buttons import Buttons
from .effects import Effect
from .lamps import BEAT_NS, Lamps

HOLD_NS = 600 * MS


class Scene:
    """One thing that the box can be doing. Subclasses answer only what concerns them."""

    blinks = False
    """Its lamps depend on the beat."""
    busy = False
    """It must not be interrupted, by the menu or by a rest."""
    gestures = False
    """It is told of each press that turns out to be a tap or a hold."""
    for_children = True
    """A hold of two buttons that begins here leads to the grown-ups' menu."""

    def __init__(self, stage: "Stage") -> None:
        self.stage = stage
        self.deadline_ns = NEVER
        self.drawing = False
        """It is waiting to be told when its view has reached the screen."""

    def advance(self, now_ns: int, settled_ns: int, presses: list[Press]) -> None:
        for press in presses:
            if press.source is not Source.BOT and self.stage.scene is self:
                self.press(press, now_ns)
        if now_ns >= self.deadline_ns and self.stage.scene is self:
            self.deadline_ns = NEVER
            self.wake(now_ns)

    def press(self, press: Press, now_ns: int) -> None:
        pass

    def tap(self, press: Press, now_ns: int) -> None:
        """A press made in this scene has been let go before `HOLD_NS`."""

    def hold(self, press: Press, now_ns: int) -> None:
        """A press made in this scene has lasted for `HOLD_NS`."""

    def release(self, release: Release, now_ns: int) -> None:
        pass

    def menu_button(self, now_ns: int) -> None:
        pass

    def wake(self, now_ns: int) -> None:
        """`deadline_ns` has come."""

    def shown(self, now_ns: int) -> None:
        pass

    def screen(self, now_ns: int) -> Screen:
        raise NotImplementedError

    def lamps(self, now_ns: int) -> Iterable[int]:
        return ()


class Stage:
    def __init__(self, settings: Settings, rng: random.Random) -> None:
        self.settings = settings
        self.rng = rng
        self.scene = Scene(self)
        self.buttons = Buttons()
        self.effects: list[Effect] = []
        self.warning: Phrase | None = None
        self.view_ends_ns = 0
        """The last view is out of date from this moment."""
        self._lamps = Lamps()
        self._undecided: list[Press] = []
        """Presses that are not yet a tap or a hold."""

    @property
    def deadline_ns(self) -> int:
        hold_ns = self._undecided[0].stamp_ns + HOLD_NS if self._undecided else NEVER
        return min(self.scene.deadline_ns, hold_ns)

    def advance(self, now_ns: int, settled_ns: int, signals: list[Signal]) -> None:
        """Call this when there are signals, and at `deadline_ns`."""
        presses = []
        for signal in signals:
            self.buttons.note(signal, now_ns)
            if isinstance(signal, Press) and signal.seat == MENU:
                self.scene.menu_button(now_ns)
            elif isinstance(signal, Press):
                presses.append(signal)
        if self.scene.gestures:
            self._undecided += [press for press in presses if press.source is not Source.BOT]
        if presses or now_ns >= self.scene.deadline_ns:
            self.scene.advance(now_ns, settled_ns, presses)
        # After the presses, because a stall brings a press and its release together.
        for signal in signals:
            if isinstance(signal, Release):
                self.scene.release(signal, now_ns)
        self._decide_gestures(now_ns)
        self.view_ends_ns = 0

    def _decide_gestures(self, now_ns: int) -> None:
        for press in self._undecided.copy():
            held = self.buttons.still_held(press)
            if press in self._undecided and (not held or now_ns >= press.stamp_ns + HOLD_NS):
                self._undecided.remove(press)
                (self.scene.hold if held else self.scene.tap)(press, now_ns)

    def go(self, scene: Scene) -> None:
        self.scene, self._undecided = scene, []
        self.view_ends_ns = 0

    def open_menu(self, now_ns: int) -> None:
        """A key has asked for the grown-ups' menu, if there is one."""

    def warn(self, warning: Phrase | None) -> None:
        if warning != self.warning:
            self.warning = warning
            self.view_ends_ns = 0

    def emit(self, *effects: Effect) -> None:
        self.effects += effects

    def say(self, *clips: str, urgency: Urgency = Urgency.INTERRUPT) -> None:
        self.effects.append(Speech(clips, urgency))

    def change(self, settings: Settings) -> None:
        if settings != self.settings:
            self.settings = settings
            self.emit(settings)

    def seat_view(self, seat: int, now_ns: int, **details: Any) -> SeatView:
        stuck = seat in self.buttons.stuck(now_ns)
        return SeatView(seat, stuck=stuck, pressed_ns=self.buttons.touched_ns.get(seat), **details)

    def view(self, now_ns: int) -> View:
        lit = self._lamps.light(self.scene.lamps(now_ns), self.buttons.touched_ns, now_ns)
        next_beat_ns = (now_ns // BEAT_NS + 1) * BEAT_NS if self.scene.blinks else NEVER
        self.view_ends_ns = min(
            self._lamps.changes_ns, self.buttons.next_stuck_ns(now_ns), next_beat_ns
        )
        return View(self.scene.screen(now_ns), lit, self.warning)
