"""A pause in a game or a practice round, and the 3-2-1 that ends it."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from ..edges import MENU, Press, Release
from ..session.attendance import Attendance
from ..units import NEVER
from ..view.common import Span
from ..view.evening import PauseScreen
from ..view.table import TableScreen
from .commentary import countdown_cues
from .lamps import on_the_beat
from .play import COUNTDOWN_NS
from .replay import CloseRaces
from .stage import Scene, Stage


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
        self._beat = 0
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
            self._countdown, self._beat = Span(now_ns, now_ns + COUNTDOWN_NS), 0
            self.wake(now_ns)

    def stop_countdown(self) -> None:
        self._countdown, self.deadline_ns, self._menu_pressed = None, NEVER, False

    def wake(self, now_ns: int) -> None:
        if not self._countdown:
            self.count_down(now_ns)
            return
        self.stage.emit(*countdown_cues(self._beat))
        self._beat += 1
        self.deadline_ns = self._countdown.at(self._beat / 3)
        if now_ns >= self._countdown.end_ns:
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
