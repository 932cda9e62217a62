"""A pause in a game or a practice round, and the 3-2-1 that ends it."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from ..edges import MENU, Press, Release
from ..session.attendance import Attendance
from ..units import NEVER
from ..view.common import Span
from ..view.cues import SoundEffect
from ..view.evening import PauseScreen
from ..view.table import TableScreen
from .lamps import on_the_beat
from .play import COUNTDOWN_NS
from .replay import CloseRaces
from .stage import Scene, Stage

_WORDS = ("three", "two", "one")


class PauseScene(Scene):
    """The menu button ends any pause. A player's button ends only one that no parent asked for."""

    blinks = gestures = True

    def __init__(
        self,
        stage: Stage,
        table: TableScreen,
        attendance: Attendance,
        races: CloseRaces,
        by_parent: bool,
        resume: Callable[[int], None],
    ) -> None:
        super().__init__(stage)
        self._table = table
        self._attendance = attendance
        self._races = races
        self._by_parent = by_parent
        self._resume = resume
        self._children = {seat.seat for seat in table.seats if not seat.robot}
        self._countdown: Span | None = None
        self._words: list[str] = []
        self._menu_pressed = False

    def tap(self, press: Press, now_ns: int) -> None:
        allowed = press.seat in self._children or self._attendance.may_resume(press.seat)
        if allowed and not self._by_parent:
            self.count_down(now_ns)

    def hold(self, press: Press, now_ns: int) -> None:
        if self._countdown or not self.stage.buttons.held_alone(press.seat, now_ns):
            return
        if self._races and press.seat in self._children:
            self._races.show(self, press.seat, now_ns)
        else:
            self.tap(press, now_ns)

    def menu_button(self, now_ns: int) -> None:
        self._menu_pressed = not self._countdown
        if self._countdown:
            self._by_parent = True
            self.stop_countdown()

    def release(self, release: Release, now_ns: int) -> None:
        """Not on the press, which may be the start of the hold that opens the menu."""
        if release.seat == MENU and self._menu_pressed:
            self.count_down(now_ns)

    def count_down(self, now_ns: int) -> None:
        if not self._countdown:
            self._countdown, self._words = Span(now_ns, now_ns + COUNTDOWN_NS), list(_WORDS)
            self.wake(now_ns)

    def stop_countdown(self) -> None:
        self._countdown, self.deadline_ns, self._menu_pressed = None, NEVER, False

    def wake(self, now_ns: int) -> None:
        if not self._countdown:
            self.count_down(now_ns)
        elif self._words:
            self.stage.emit(SoundEffect.TICK)
            self.stage.say(self._words.pop(0))
            self.deadline_ns = now_ns + COUNTDOWN_NS // len(_WORDS)
        else:
            self.stage.emit(SoundEffect.GO)
            self._resume(now_ns)

    def screen(self, now_ns: int) -> PauseScreen | TableScreen:
        table, buttons = self._table, self.stage.buttons
        seats = tuple(
            replace(
                seat,
                note=None,
                pressed_ns=buttons.touched_ns.get(seat.seat),
                stuck=seat.seat in buttons.stuck(now_ns),
            )
            for seat in table.seats
        )
        if self._countdown:
            return TableScreen(seats, table.game, table.rules, countdown=self._countdown)
        return PauseScreen(
            seats, table.game, table.rules, table.time_left, self._by_parent, bool(self._races)
        )

    def lamps(self, now_ns: int) -> Iterable[int]:
        inviting = not self._by_parent and not self._countdown and on_the_beat(now_ns)
        return self._children if inviting else ()
