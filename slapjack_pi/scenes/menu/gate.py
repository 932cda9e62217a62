"""The ways into the menu, neither of which a child finds by accident."""

from collections.abc import Callable

from ...edges import MENU, Press
from ...units import NEVER, SECOND
from ...view.common import Phrase, Span
from ...view.menu import GateScreen
from ..buttons import Buttons
from ..stage import Stage
from .scene import GrownUpScene, hold_ring

MENU_HOLD_NS = 2 * SECOND
PAIR_HOLD_NS = 4 * SECOND
_TOGETHER_NS = SECOND
_READING_NS = 12 * SECOND
_SUMS = 2


class HoldWatch:
    """Notices the menu button held, or exactly two seats' buttons pressed together and held."""

    def __init__(self, buttons: Buttons) -> None:
        self.deadline_ns = NEVER
        self._held: list[Press] = []
        self._buttons = buttons

    def on_event(self, press: Press, may_begin_pair: bool) -> None:
        if press.seat == MENU:
            self._held, self.deadline_ns = [press], press.stamp_ns + MENU_HOLD_NS
            return
        if self._held and self._held[0].seat == MENU and self._buttons.still_held(self._held[0]):
            return
        together = [one for one in self._held if press.stamp_ns - one.stamp_ns <= _TOGETHER_NS]
        self._held = [*together, press] if together or may_begin_pair else []
        seats = {one.seat for one in self._held} - {MENU}
        pair = len(self._held) == len(seats) == 2
        self.deadline_ns = press.stamp_ns + PAIR_HOLD_NS if pair else NEVER

    def completed(self, now_ns: int) -> list[int]:
        """The seats, or the menu button, that have just been held for long enough."""
        if now_ns < self.deadline_ns:
            return []
        self.deadline_ns = NEVER
        held = all(map(self._buttons.still_held, self._held))
        return [one.seat for one in self._held] if held else []


class GateScene(GrownUpScene):
    """Two sums, which need no language. Any wrong button gives the children their screen back."""

    gestures = True

    def __init__(
        self, stage: Stage, now_ns: int, seats: list[int], then: Callable[[bool, int], None]
    ) -> None:
        super().__init__(stage)
        self._seats = sorted(seats)
        self._then = then
        self._solved = 0
        self._ask(now_ns)

    def _ask(self, now_ns: int) -> None:
        rng = self.stage.rng
        self._terms = (rng.randint(14, 49), rng.randint(6, 9))
        self._right = rng.choice(self._seats)
        self._wrong_by = rng.choice((-3, -2, 2, 3))
        self._ring: Span | None = None
        self._closing = Span(now_ns, now_ns + _READING_NS)
        self.deadline_ns = self._closing.end_ns

    def press(self, press: Press, now_ns: int) -> None:
        if press.seat == self._right and now_ns < self._closing.end_ns:
            self._ring, self.deadline_ns = hold_ring(press.stamp_ns), NEVER
        else:
            self._then(False, now_ns)

    def tap(self, press: Press, now_ns: int) -> None:
        self._ring, self.deadline_ns = None, self._closing.end_ns

    def hold(self, press: Press, now_ns: int) -> None:
        self._solved += bool(self._ring)
        if self._solved < _SUMS:
            self._ask(now_ns)
        else:
            self._then(True, now_ns)

    def menu_button(self, now_ns: int) -> None:
        self.wake(now_ns)

    def wake(self, now_ns: int) -> None:
        self._then(False, now_ns)

    def screen(self, now_ns: int) -> GateScreen:
        total = sum(self._terms)
        return GateScreen(
            Phrase("gate.title"),
            (),
            closing=self._closing,
            terms=self._terms,
            answers=tuple((s, total + (s != self._right) * self._wrong_by) for s in self._seats),
            solved=tuple(number < self._solved for number in range(_SUMS)),
            holding=self._ring,
        )
