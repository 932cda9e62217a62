"""Automatic head starts: the gap to the quickest seat's proven time, and help for being behind.

The numbers here and in `reactions.py` were chosen together. After changing one, run the commands
in docs/fairness.md again.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from statistics import fmean

from ..engine.rules import GAMES, Deck, Goal
from ..units import MS
from .reactions import ReactionMemory, task_cost
from .record import Call, MatchSetup, PlayedCard, RaceTimes

RACES_REMEMBERED = 200
_SLAPS_RECALLED = 600
"""So a large table recalls fewer races, and its deal takes a Pi 3 under two frames."""
LONGEST_HEAD_START_NS = 1500 * MS

# By the number of seats racing. A proven time is quicker than a usual one, so two seats need more
# than the gap. Slow hands also vary more, and the bigger the table, the more a race goes to
# somebody's best slap (or, in the shed goal, worst) rather than to a usual one.
_SHARE_OF_GAP = {
    Goal.COLLECT: {2: 1.235, 3: 1.08, 4: 1.0, 5: 0.95, 6: 0.91, 7: 0.875, 8: 0.845},
    Goal.SHED: {2: 1.29, 3: 1.38, 4: 1.44, 5: 1.49, 6: 1.53, 7: 1.57, 8: 1.6},
}
_RACES_UNTIL_ABSENT = 3
_TRUST_IN_OTHER_GAMES = 0.3

# These are shares of the table's mean proven time, so that they suit slow games and quick ones.
_HELP_PER_CARD = {Goal.COLLECT: 0.015, Goal.SHED: 0.04}
_MOST_HELP = 0.5
_HELP_PER_GAME, _MOST_GAMES_BEHIND = 0.1, 3
"""It stops a child from winning all evening by showing a little more speed in each game."""
_FIRST_PILE_HELP, _MOST_FIRST_PILE_HELP = 0.0012, 1
"""For each rival, times the square of the races run without winning a pile."""
_WRONG_SLAP_COST, _MOST_WRONG_SLAP_COST = 0.07, 1
"""Times the square of those since the last race: a slip costs little, and guessing cannot pay."""
_UNTIMED_TABLE_NS = 400 * MS

# Whatever pulls the leader back also drags out a game that has no time limit.
_CARDS_WITH_HELP = 110
_CARDS_WITH_LEARNING = 200


class AutoHandicap:
    """Follows one match, and says what head starts its learning seats have on the next card."""

    def __init__(self, setup: MatchSetup) -> None:
        self._setup = setup
        self._goal = setup.state.rules.goal
        self._seats = set(setup.learning)
        self._memory = ReactionMemory()
        self._cards = 0
        self._cards_won = Counter[int]()
        self._races_without_pile = dict.fromkeys(self._seats, 0)
        self._wrong_slaps = Counter[int]()
        self._head_starts_ns: dict[int, int] | None = None
        self._games_ahead = dict.fromkeys(self._seats, 0.0)
        """Games won this evening, less a fair share of those played."""
        recalled = (
            setup.earlier_races[-_SLAPS_RECALLED // len(self._seats) :] if self._seats else ()
        )
        for races in _by_game(recalled):
            self._recall(races)
            self._memory.new_game()

    def card_played(self, card: PlayedCard) -> None:
        self._cards += 1
        if wrong := [slap.seat for slap in card.slaps if slap.call is Call.WRONG]:
            self._wrong_slaps.update(wrong)
            self._head_starts_ns = None

    def race_run(self, race: RaceTimes) -> None:
        if self._setup.time_limit_ns or self._cards <= _CARDS_WITH_LEARNING:
            self._memory.add(self._times_ns(race), race.cards)
        self._cards_won[race.taker] += _cards_gained(race, self._goal)
        self._races_without_pile = {
            seat: races + 1
            for seat, races in self._races_without_pile.items()
            if seat != race.taker
        }
        self._wrong_slaps.clear()
        self._head_starts_ns = None

    def seat_changed(self, seat: int, present: bool) -> None:
        """A child sat down in this seat, or it was left."""
        self._memory.forget(seat)
        self._seats.discard(seat)
        del self._cards_won[seat], self._wrong_slaps[seat]
        if present and self._setup.learning:
            self._seats.add(seat)
            self._races_without_pile[seat] = self._games_ahead[seat] = 0
        self._head_starts_ns = None

    def head_starts_ns(self) -> dict[int, int]:
        """In whole milliseconds. Only a race, a wrong slap or a change of seats alters them."""
        if self._head_starts_ns is None:
            self._head_starts_ns = self._work_out()
        return self._head_starts_ns

    def _recall(self, races: Sequence[RaceTimes]) -> None:
        """Learn from an earlier game of the evening, which may have been of another kind."""
        rules = self._setup.state.rules
        game = races[0].game
        played = GAMES[game].rules if game in GAMES and game != self._setup.game else rules
        # Being quick to see says little about being quick to add up fruit.
        if (played.deck is Deck.FRUIT) == (rules.deck is Deck.FRUIT):
            scale = task_cost(rules) / task_cost(played)
            trust = 1 if played is rules else _TRUST_IN_OTHER_GAMES
            for race in races:
                self._memory.add(self._times_ns(race, scale), race.cards, trust)

        won = {seat: 0 for race in races for seat in race.times_ns if seat in self._seats}
        for race in races:
            if race.taker in won:
                won[race.taker] += _cards_gained(race, played.goal)
        winners = [seat for seat in won if won[seat] == max(won.values())]
        for seat in won:
            self._games_ahead[seat] += (seat in winners) - len(winners) / len(won)

    def _times_ns(self, race: RaceTimes, scale: float = 1) -> dict[int, float]:
        return {seat: ns * scale for seat, ns in race.times_ns.items() if seat in self._seats}

    def _work_out(self) -> dict[int, int]:
        proven_ns, missed = self._memory.proven_ns, self._memory.races_missed
        # A seat that is out, asleep or hovering keeps its head start, but is nobody's yardstick.
        racing = {seat for seat in proven_ns if missed[seat] < _RACES_UNTIL_ABSENT}
        racing = racing or set(proven_ns) or self._seats
        if not racing:
            return {}
        times_ns = [proven_ns.get(seat, _UNTIMED_TABLE_NS) for seat in racing]
        share = _SHARE_OF_GAP[self._goal][max(2, len(racing))]
        allowed_ns = {seat: proven_ns.get(seat, min(times_ns)) * share for seat in self._seats}
        for seat in racing:
            allowed_ns[seat] += self._help(seat, racing) * fmean(times_ns)
        least_ns = min(allowed_ns[seat] for seat in racing)
        return {
            seat: min(max(0, round((ns - least_ns) / MS) * MS), LONGEST_HEAD_START_NS)
            for seat, ns in allowed_ns.items()
        }

    def _help(self, seat: int, racing: set[int]) -> float:
        """By cards won in races, so that neither throwing a small pile nor a penalty buys much."""
        behind = max(self._cards_won[rival] for rival in racing) - self._cards_won[seat]
        fading = max(0, 1 - self._cards / _CARDS_WITH_HELP)
        share = min(behind * _HELP_PER_CARD[self._goal] * fading, _MOST_HELP)
        games_behind = max(self._games_ahead[rival] for rival in racing) - self._games_ahead[seat]
        share += _HELP_PER_GAME * min(games_behind, _MOST_GAMES_BEHIND)
        if self._goal is Goal.COLLECT:
            waited = self._races_without_pile.get(seat, 0)
            share += min(_FIRST_PILE_HELP * (len(racing) - 1) * waited**2, _MOST_FIRST_PILE_HELP)
        return share - min(_WRONG_SLAP_COST * self._wrong_slaps[seat] ** 2, _MOST_WRONG_SLAP_COST)


def _cards_gained(race: RaceTimes, goal: Goal) -> int:
    return race.cards if goal is Goal.COLLECT else -race.cards


def _by_game(races: Iterable[RaceTimes]) -> list[list[RaceTimes]]:
    games: list[list[RaceTimes]] = []
    for race in races:
        if race.first or not games:
            games.append([])
        games[-1].append(race)
    return games
