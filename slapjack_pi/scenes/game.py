"""A live game with children at it: they come and go, and its close races are kept."""

from collections.abc import Callable
from dataclasses import replace

from ..edges import Press, Source
from ..engine.events import Join
from ..engine.rules import MIN_SEATS, Turn
from ..engine.step import may_join
from ..referee.match import MatchEvent, MatchOptions
from ..referee.record import LogEntry, MatchSetup
from ..session.attendance import Attendance
from ..units import MS, to_ns
from ..view.cues import SeatCall, Urgency
from ..view.table import TableScreen
from .play import PlayScene
from .replay import CloseRaces
from .robots import Robots
from .stage import Stage

_SLOW_HAND_NS = 700 * MS
_LONGEST_MATCH_CARDS = 20_000
"""Some deals never end. This bounds a match, and so its log, when there is no time limit."""


class GameScene(PlayScene):
    def __init__(
        self,
        stage: Stage,
        now_ns: int,
        setup: MatchSetup,
        entries: tuple[LogEntry, ...],
        attendance: Attendance,
        stopped: Callable[[int], None],
        countdown: bool,
    ) -> None:
        """`stopped` is called when the match ends, pauses or has `lost_its_players`."""
        options = MatchOptions(
            stage.rng,
            to_ns(stage.settings.display_lag_ms),
            live=True,
            auto_pace=stage.settings.auto_pace(setup.game),
            time_up_after=_LONGEST_MATCH_CARDS,
        )
        super().__init__(stage, now_ns, setup, options, stopped, entries, countdown)
        self.close_races = CloseRaces()
        self.lost_its_players = self.paused_by_parent = False
        self._attendance = attendance
        self._last_was_slappable: bool | None = None
        """None until a card has been shown, and again after a pause."""
        self._told_to_wait = False

    @property
    def children(self) -> set[int]:
        return set(self.match.state.seats) - self.match.robots.keys()

    def advance(self, now_ns: int, settled_ns: int, presses: list[Press]) -> None:
        for press in presses:
            if press.source is not Source.BOT:
                self._note_press(press.seat, now_ns)
        if self.match.pickup and now_ns >= self.match.deadline_ns:
            self.close_races.keep(self.screen(now_ns))
        super().advance(now_ns, settled_ns, presses)

    def menu_button(self, now_ns: int) -> None:
        self.paused_by_parent = self.match.pause_asked = True

    def resume(self, now_ns: int) -> None:
        self.paused_by_parent = False
        self._last_was_slappable = None
        self._robots = Robots(self.match.robots, self.stage.rng, self.match.state.rules)
        self.match.resume(now_ns, 0)
        self._refresh()

    def _take_in(self, event: MatchEvent, now_ns: int) -> None:
        super()._take_in(event, now_ns)
        if isinstance(event, Join):
            self._attendance.joined(event.seat)

    def _note_press(self, seat: int, now_ns: int) -> None:
        playing = seat in self.children
        if not playing and not self._attendance.is_latecomer(seat):
            self.stage.emit(SeatCall(seat))
            if not self._told_to_wait:
                self._told_to_wait = True
                clip = "slap_in" if may_join(self.match.state, seat) else "next_game"
                self.stage.say(clip, urgency=Urgency.QUEUE)
        pickup = self.match.pickup
        in_time = not pickup or now_ns < pickup.verdict_ns + _SLOW_HAND_NS
        self._attendance.press(seat, playing, in_time)

    def shown(self, now_ns: int) -> None:
        """The presses since the last card tell who is really here."""
        state = self.match.state
        if self._last_was_slappable is None:
            self._attendance.skip_card()
        else:
            turner = state.laid_by if state.rules.turn is Turn.PLAYER else None
            playing = self.children - state.out
            if state.rules.slap:
                self._attendance.count_card(playing, self._last_was_slappable, turner)
            else:
                self._attendance.count_turn(playing, state.laid_by)
            self._change_seats()
        self._last_was_slappable = state.pattern_match is not None
        super().shown(now_ns)

    def _change_seats(self) -> None:
        attendance, state = self._attendance, self.match.state
        for seat in attendance.let_in():
            if may_join(state, seat):
                self.match.join(seat)
        going = list(filter(attendance.should_leave, sorted(self.children - state.out)))
        others = {*self.children, *attendance.waiting}.difference(going)
        if not any(map(attendance.is_playing, others)):
            return  # If everyone has gone for a snack, the game will pause and wait.
        going.sort(key=lambda seat: seat in attendance.trusted)
        spare = min(len(state.seats) - MIN_SEATS, len(self.children) - 1)
        for seat in going[:spare]:
            self.match.leave(seat)
        # The last opponent cannot leave, so a game that never had one starts again.
        if any(attendance.is_absent(s) and attendance.never_played(s) for s in going[spare:]):
            self.lost_its_players = self.match.pause_asked = True

    def screen(self, now_ns: int) -> TableScreen:
        state, attendance = self.match.state, self._attendance
        knocking = filter(attendance.is_latecomer, self.stage.buttons.answering(now_ns))
        waiting = sorted({*attendance.waiting, *knocking} - self.children)
        screen = super().screen(now_ns)
        return replace(
            screen,
            waiting=tuple(self.stage.seat_view(seat, now_ns) for seat in waiting),
            may_slap_in=any(may_join(state, seat) for seat in waiting),
            pausing=screen.pausing and not self.lost_its_players,
        )
