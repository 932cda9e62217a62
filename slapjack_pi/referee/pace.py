"""The pauses between cards, in which the screen shows who takes a pile and why."""

from typing import NamedTuple

from ..engine.events import BY_RACE, Taken, Took
from ..engine.patterns import PatternMatch
from ..engine.rules import Goal
from ..engine.state import State
from ..units import MS, SECOND
from .window import SlapWindow

FLIGHT_NS = 260 * MS
TURN_WAIT_NS = 4 * SECOND
RESUME_NS = 1200 * MS
LAST_LOOK_NS = 1000 * MS
SWEEP_NS = 500 * MS
# With the sweep, each is at least the second that a slow hand needs to land.
REVEAL_NS = {
    Taken.FASTEST: 1100 * MS,
    Taken.SLOWEST: 1400 * MS,
    Taken.WRONG_SLAP: 1000 * MS,
    Taken.CHALLENGE: 500 * MS,
    Taken.LAST_LAYER: 500 * MS,
}
CLOSE_RACE_NS = 25 * MS
PHOTO_FINISH_AFTER_NS = 700 * MS
PHOTO_FINISH_NS = 2400 * MS
COUNTING_NS = 2200 * MS
"""A verdict on `five` counts the fruit aloud first."""
_PER_CARD_SPREAD_NS = 300 * MS


def margin_ns(window: SlapWindow, taker: int) -> int | None:
    """From the taker's score to the nearest other, once both are known."""
    scores = {seat: window.timing.score_ns(seat, time) for seat, time in window.times_ns().items()}
    if taker not in scores or len(scores) < 2:
        return None
    own = scores.pop(taker)
    nearest = (max if window.state.rules.goal is Goal.SHED else min)(scores.values())
    return abs(nearest - own)


class Pickup(NamedTuple):
    """A pile on its way to its taker: shown where it lay, perhaps in a photo finish, then swept."""

    took: Took
    before: State
    verdict_ns: int
    photo_finish: bool = False

    @property
    def pattern_match(self) -> PatternMatch | None:
        return self.before.pattern_match if self.took.why in BY_RACE else None

    @property
    def counts_fruit(self) -> bool:
        return self.pattern_match is not None and self.pattern_match.pattern == "five"

    @property
    def sweep_ns(self) -> int:
        found, counting_ns = self.pattern_match, COUNTING_NS * self.counts_fruit
        if self.photo_finish:
            return self.verdict_ns + counting_ns + PHOTO_FINISH_AFTER_NS + PHOTO_FINISH_NS
        spreading_ns = (len(found.cards) - 1) * _PER_CARD_SPREAD_NS if found else 0
        return self.verdict_ns + REVEAL_NS[self.took.why] + (counting_ns or spreading_ns)

    @property
    def done_ns(self) -> int:
        return self.sweep_ns + SWEEP_NS

    def reviewed(self, window: SlapWindow, now_ns: int) -> "Pickup":
        """The runner-up's hand often lands just after the verdict, and makes the race close."""
        in_time = now_ns < self.verdict_ns + PHOTO_FINISH_AFTER_NS
        if window.deciders and in_time and not self.photo_finish:
            margin = margin_ns(window, self.took.seat)
            if margin is not None and margin < CLOSE_RACE_NS:
                return self._replace(photo_finish=True)
        return self
