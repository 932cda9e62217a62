"""Playing a scenario: its presses go in as edges on mock pins, through the loop of live play."""

import heapq
import random
from itertools import count

from ...app.clock import Clock, VirtualClock
from ...app.loop import App, Display
from ...edges import Edge
from ...engine.result import Result, result_of
from ...scenes.effects import Appeared, Effect
from ...scenes.play import PlayScene
from ...scenes.stage import Stage
from ...settings.model import Settings
from ...units import NEVER
from .read import Scenario, ScriptedPress


class _Hands:
    """The scripted players. Each card that appears sets its presses going."""

    def __init__(self, scenario: Scenario, app: App) -> None:
        self._scenario = scenario
        self._app = app
        self._card = self._race = 0
        self._down: set[int] = set()
        self._order = count()
        # Each press's next edge: its stamp, a tie-break, the card, its appearance, and which edge.
        self._coming: list[tuple[int, int, int, int, ScriptedPress, int]] = []

    def on_event(self, effect: Effect) -> None:
        if not isinstance(effect, Appeared):
            return
        self._card = effect.card
        presses = self._scenario.by_card.get(self._card, ())
        if effect.slappable:
            self._race += 1
            presses = [*presses, *self._scenario.by_race.get(self._race, ())]
        for press in presses:
            self._queue(effect.card, effect.shown_ns, press, 0)
            self._app.wake_by(self._coming[0][0])

    def advance(self, now_ns: int) -> int:
        coming = self._coming
        while coming and coming[0][0] <= now_ns:
            stamp_ns, _, card, shown_ns, press, index = heapq.heappop(coming)
            if index == 0 and card != self._card:
                continue
            down = index % 2 == 0
            if down != (press.seat in self._down):
                self._down ^= {press.seat}
                self._app.drive(Edge(stamp_ns, press.seat, down), stamp_ns + press.late_ns)
            if index + 1 < len(press.edges_ns):
                self._queue(card, shown_ns, press, index + 1)
        return coming[0][0] if coming else NEVER

    def _queue(self, card: int, shown_ns: int, press: ScriptedPress, index: int) -> None:
        stamp_ns = shown_ns + press.edges_ns[index]
        heapq.heappush(self._coming, (stamp_ns, next(self._order), card, shown_ns, press, index))


def stage_scenario(
    scenario: Scenario,
    clock: Clock,
    settings: Settings,
    display: Display | None = None,
    silent: bool = False,
) -> tuple[App, PlayScene]:
    """A loop that stops when the scenario is over."""
    stage = Stage(settings, random.Random(0))
    app = App(stage, clock, display)
    setup, options = scenario.setup, scenario.options
    scene = PlayScene(stage, clock.now_ns(), setup, options, lambda _: app.stop(), silent=silent)
    stage.go(scene)
    hands = _Hands(scenario, app)
    app.parts.append(hands.advance)
    app.listeners.append(hands.on_event)
    return app, scene


def play_scenario(scenario: Scenario, display: Display | None = None) -> Result:
    app, scene = stage_scenario(scenario, VirtualClock(), Settings(), display, silent=True)
    app.run()
    return result_of(scene.match.state)
