"""How quick each seat has shown itself to be this evening.

Anyone can pretend to be slow, but nobody can pretend to be quick. So a seat's *proven time* is an
average in which quick slaps and big piles count for far more than slow slaps and small piles.
"""

import math
from collections import deque
from collections.abc import Collection
from typing import NamedTuple

from ..engine.rules import Deck, Rules
from ..units import MS, SECOND

_SPEED_POWER = 7
_PILE_POWER = 2
_UNKNOWN_PILE, _LARGEST_PILE = 8, 30
_RECENT_BEST_OF_NEXT, _OLD_BEST_OF_NEXT = 0.62, 0.8
"""A seat's best slap may be luck, so it counts as no quicker than this share of its next best."""
_ALWAYS_A_GUESS_NS, _NEVER_A_GUESS_NS = 150 * MS, 230 * MS
_GUESS_OF_PROVEN = 0.6
_MISSES_IN_A_ROW_COUNTED = 2
_RECENT_RACES = 5
_NEW_PLAYER_OF_PROVEN = 0.9

# Estimates, not measurements.
_PATTERN_COST = {"jack": 1.1, "joker": 1.0, "count": 1.2, "pair": 1.25, "match": 1.4, "five": 1.9}
_UNLISTED_COST, _COST_OF_EACH_MORE, _PICTURES_COST = 1.5, 0.05, 0.9


def task_cost(rules: Rules) -> float:
    """How many times longer these rules' patterns take to see than a picture takes to notice."""
    costs = [_PATTERN_COST.get(pattern, _UNLISTED_COST) for pattern in rules.slap] or [1]
    cost = sum(costs) / len(costs) + _COST_OF_EACH_MORE * (len(costs) - 1)
    return cost * _PICTURES_COST if rules.deck is Deck.PICTURES else cost


class _Reaction(NamedTuple):
    time_ns: float
    """Infinite for a missed race."""
    weight: float


class _Average(NamedTuple):
    """A weighted power mean of speeds, with the quickest two kept apart."""

    weight: float = 0
    speed: float = 0
    """The weighted sum, without the best."""
    best: _Reaction = _Reaction(math.inf, 0)
    second_best_ns: float = math.inf

    def plus(self, reaction: _Reaction) -> "_Average":
        weight, speed, best, second_ns = self
        best, other = (reaction, best) if reaction < best else (best, reaction)
        speed += other.weight * (SECOND / other.time_ns) ** _SPEED_POWER
        return _Average(weight + reaction.weight, speed, best, min(second_ns, other.time_ns))

    def time_ns(self, best_of_next: float = _OLD_BEST_OF_NEXT) -> float | None:
        best_ns = self.best.time_ns
        if best_ns == math.inf:
            return None
        if self.second_best_ns < math.inf:
            best_ns = max(best_ns, best_of_next * self.second_best_ns)
        speed = self.speed + self.best.weight * (SECOND / best_ns) ** _SPEED_POWER
        return SECOND / math.pow(speed / self.weight, 1 / _SPEED_POWER)


_NOTHING = _Average()
_Race = dict[int, _Reaction]


class ReactionMemory:
    """Everything is remembered until a seat turns far quicker: the players have changed seats."""

    def __init__(self) -> None:
        self.races_missed: dict[int, int] = {}
        """In a row, for each seat that has been timed."""
        self._older: dict[int, _Average] = {}
        self._recent: deque[_Race] = deque()
        self._races_this_game = 0
        self._proven_ns: dict[int, float] | None = {}

    @property
    def proven_ns(self) -> dict[int, float]:
        """Worked out only when asked for, since a deal first recalls a whole evening of races."""
        if self._proven_ns is None:
            self._proven_ns = self._work_out()
        return self._proven_ns

    def new_game(self) -> None:
        self._proven_ns, self._races_this_game = self.proven_ns, 0

    def add(self, times_ns: dict[int, float], cards: int, trust: float = 1) -> None:
        """One race: the times of the seats that ran, and the size of the pile if it is known."""
        weight = trust * min(cards or _UNKNOWN_PILE, _LARGEST_PILE) ** _PILE_POWER
        race = {
            seat: _Reaction(time_ns, weight)
            for seat, time_ns in times_ns.items()
            if not self._is_guess(seat, time_ns)
        }
        for seat in self.races_missed.keys() - times_ns.keys():
            self.races_missed[seat] += 1
            if self.races_missed[seat] <= _MISSES_IN_A_ROW_COUNTED:
                # The bigger the table, the less likely that the seat would have won anyway.
                race[seat] = _Reaction(math.inf, weight * 4 / max(2, len(self.races_missed)))
        self.races_missed |= dict.fromkeys(times_ns, 0)
        self._races_this_game += 1

        self._recent.append(race)
        if len(self._recent) > _RECENT_RACES:
            self._older = _added(self._older, [self._recent.popleft()])
            if _someone_turned_quick(self._older, self._recent):
                self._older = {}
        self._proven_ns = None

    def forget(self, seat: int) -> None:
        self.proven_ns.pop(seat, None)
        self.races_missed.pop(seat, None)
        self._older.pop(seat, None)
        for race in self._recent:
            race.pop(seat, None)

    def _is_guess(self, seat: int, time_ns: float) -> bool:
        return time_ns < _NEVER_A_GUESS_NS and time_ns < max(
            _ALWAYS_A_GUESS_NS, _GUESS_OF_PROVEN * self.proven_ns.get(seat, 0)
        )

    def _work_out(self) -> dict[int, float]:
        # Seats change between games, so a game's first races are believed while they agree.
        recent = list(self._recent)
        this_game = recent[-self._races_this_game :]
        before = _added(self._older, recent[: -self._races_this_game])
        averages = _added({} if _someone_turned_quick(before, this_game) else before, this_game)
        proven_ns = {}
        for seat, average in averages.items():
            old = average.best == self._older.get(seat, _NOTHING).best
            if time_ns := average.time_ns(_OLD_BEST_OF_NEXT if old else _RECENT_BEST_OF_NEXT):
                proven_ns[seat] = time_ns
        return proven_ns


def _added(averages: dict[int, _Average], races: Collection[_Race]) -> dict[int, _Average]:
    averages = dict(averages)
    for race in races:
        for seat, reaction in race.items():
            averages[seat] = averages.get(seat, _NOTHING).plus(reaction)
    return averages


def _someone_turned_quick(before: dict[int, _Average], races: Collection[_Race]) -> bool:
    for seat, average in before.items():
        times_ns = [r[seat].time_ns for r in races if seat in r and r[seat].time_ns < math.inf]
        if len(times_ns) >= max(1, len(races) - 1):
            mean_ns = math.pow(math.prod(times_ns), 1 / len(times_ns))
            if mean_ns < _NEW_PLAYER_OF_PROVEN * (average.time_ns() or 0):
                return True
    return False
