"""The session: the one owner of the players, their scores, and what the handicap has learnt."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, replace

from ..engine.rules import MAX_SEATS, MIN_SEATS, Rules
from ..engine.state import State
from ..players.model import ROBOTS
from ..referee.record import MatchSetup, RaceTimes
from ..referee.tally import SeatStats
from ..settings.model import Settings
from .attendance import Attendance
from .lineup import Lineup
from .scores import WINS_FOR_CUP, Contestant, Record, Score, Scores

RUNGS = tuple(ROBOTS)
_ROBOTS_FOR_ONE_CHILD = 2
_EASY_WIN = 3
"""With more than this many times the robots' stars, a child skips a rung."""


@dataclass(frozen=True, slots=True)
class GameOutcome:
    """One finished game, and what it did to the scores."""

    state: State
    robots: Mapping[int, str]
    stats: Mapping[int, SeatStats]
    before: Scores
    after: Scores
    """A cup that was taken still shows here, as its last step."""
    climber: int | None
    """The child, if she played alone against the ladder's robots."""

    @property
    def cup_winners(self) -> tuple[int, ...]:
        scores = self.after.evening.items()
        return tuple(sorted(who.seat for who, score in scores if score.cup_steps >= WINS_FOR_CUP))

    def is_fastest_yet(self, seat: int) -> bool:
        return self.before.record(seat).fastest_ns not in (None, self.after.record(seat).fastest_ns)


class Session:
    def __init__(self, game: str, scores: Scores, bots: int = 0) -> None:
        """`bots` robots sit in every game. Without them, a child alone gets the ladder's."""
        self.game = game
        self.scores = scores
        self.bots = bots
        self.last_game = False
        self._forget_children()

    def _forget_children(self) -> None:
        self.children: frozenset[int] = frozenset()
        """Who is dealt into the next game."""
        self.attendance = Attendance()
        self._taught: set[Rules] = set()
        self._races: tuple[RaceTimes, ...] = ()
        self._last_first: int | None = None

    def new_evening(self) -> None:
        self.scores = self.scores.new_evening()

    def new_children(self) -> None:
        self._forget_children()
        self.last_game = False
        self.scores = Scores(self.scores.records)

    def reset_records(self) -> None:
        self.scores = replace(self.scores, records={})

    def lineup(self, box_seats: int) -> Lineup:
        """Robots take seats that no child has: the last ones, or round the table from a child."""
        free = [seat for seat in range(MAX_SEATS, 0, -1) if seat not in self.children]
        robots = dict.fromkeys(free[: self.bots], "medium")
        if len(self.children) == 1 and not self.bots:
            (child,) = self.children
            players = _ROBOTS_FOR_ONE_CHILD + 1
            places = max(box_seats, child, players)
            steps = (round(places * number / players) for number in range(1, players))
            robot = RUNGS[min(self.scores.record(child).rung, len(RUNGS) - 1)]
            robots = {(child - 1 + step) % places + 1: robot for step in steps}
        return Lineup(self.game, self.children, robots)

    @property
    def robots_play_alone(self) -> bool:
        return not self.children and self.bots >= MIN_SEATS

    def join(self, seat: int, held: bool = False) -> bool:
        """Whether this press, or hold, has put a new seat in the line-up."""
        if seat in self.children or held != (seat in self.attendance.must_hold):
            return False
        self.children |= {seat}
        self.attendance.must_hold.discard(seat)
        return True

    def needs_practice(self, rules: Rules) -> bool:
        """Once for each game, so that a stray press on a spare button cannot bring it back."""
        return bool(self.children) and _lesson(rules) not in self._taught

    def end_practice(self) -> None:
        failed = set(filter(self.attendance.failed_practice, self.children))
        if failed != self.children:
            self.children -= failed

    def begin(self, settings: Settings, seed: int) -> MatchSetup:
        setup = self.lineup(settings.seats).setup(settings, seed, self._races, self._last_first)
        self.attendance.new_game()
        self._take_up(setup)
        return setup

    def resume(self, setup: MatchSetup, state: State, stats: Mapping[int, SeatStats]) -> None:
        """Go on with the evening of a stored match."""
        self.game = setup.game
        self.children = frozenset(state.seats) - setup.robots.keys()
        sloppy = {seat for seat in stats if stats[seat].wrong_slaps} - _careful(stats)
        self.attendance.new_game(trusted=self.children - sloppy)
        self._take_up(setup)

    def _take_up(self, setup: MatchSetup) -> None:
        if self.children:
            self._taught.add(_lesson(setup.state.rules))
        self._last_first = setup.state.next_to_lay
        self.scores = replace(self.scores, uncounted=setup.state.seed)

    def stop(
        self,
        setup: MatchSetup,
        state: State,
        stats: Mapping[int, SeatStats],
        races: Iterable[RaceTimes],
    ) -> None:
        """A match is over or given up: keep the children still here, and the evening's races."""
        seated = set(state.seats) - setup.robots.keys()
        # If nobody is pressing, they are all away together, and will be back.
        stayed = set(filter(self.attendance.plays_next, seated)) or seated & self.attendance.trusted
        self.children = frozenset({*stayed, *self.attendance.waiting})
        self.attendance.end_game()
        self.attendance.must_hold -= self.children
        # Whoever next takes a seat that had no child in this game may be somebody else.
        vacant = {*setup.robots, *self._accidents(state, stats)}
        self._races = tuple(_without(race, vacant) for race in races)
        self.scores = replace(self.scores, uncounted=None)

    def _accidents(self, state: State, stats: Mapping[int, SeatStats]) -> set[int]:
        """The seats that were not there at the end, and never showed that a child was."""
        left = set(range(1, MAX_SEATS + 1)) - {*state.seats, *self.attendance.trusted}
        return left - (_careful(stats) - self.attendance.must_hold)

    def count(self, setup: MatchSetup, state: State, stats: Mapping[int, SeatStats]) -> GameOutcome:
        """Add a finished game to the scores."""
        before, robots = self.scores, setup.robots
        stats = {seat: stats[seat] for seat in stats.keys() - self._accidents(state, stats)}
        children = stats.keys() - robots.keys()
        climber = min(children) if len(children) == 1 and robots and not self.bots else None
        records, evening = dict(before.records), dict(before.evening)
        for seat, did in stats.items():
            won, who = seat in state.winners, Contestant(seat, seat in robots)
            if not who.robot:
                records[seat] = _with_game(before.record(seat), won, did.fastest_ns)
            if not who.robot or self.bots:
                wins, stars, steps = evening.get(who, Score())
                evening[who] = Score(wins + won, stars + did.stars, steps + (won and not climber))
        if climber:
            easily = stats[climber].stars > _EASY_WIN * sum(stats[s].stars for s in robots)
            rung = RUNGS.index(min(robots.values()))
            records[climber] = _climbed(records[climber], rung, climber in state.winners, easily)

        self.scores = Scores(records, evening)
        outcome = GameOutcome(state, robots, stats, before, self.scores, climber)
        if outcome.cup_winners:
            afresh = {who: score._replace(cup_steps=0) for who, score in evening.items()}
            self.scores = Scores(records, afresh)
        return outcome


def _careful(stats: Mapping[int, SeatStats]) -> set[int]:
    """The seats that pressed, and mostly at the right time."""
    return {seat for seat, did in stats.items() if did.presses > 2 * did.wrong_slaps}


def _lesson(rules: Rules) -> Rules:
    return replace(rules, pace_ms=0)


def _without(race: RaceTimes, seats: Collection[int]) -> RaceTimes:
    return race._replace(times_ns={s: time for s, time in race.times_ns.items() if s not in seats})


def _with_game(record: Record, won: bool, fastest_ns: int | None) -> Record:
    times = [time for time in (record.fastest_ns, fastest_ns) if time is not None]
    return record._replace(wins=record.wins + won, fastest_ns=min(times, default=None))


def _climbed(record: Record, rung: int, won: bool, easily: bool) -> Record:
    if not won:
        return record._replace(rung=max(0, rung - 1))
    following = min(rung + 1 + easily, len(RUNGS) - 1)
    return record._replace(rung=following, best_rung=max(record.best_rung, rung + 1))
