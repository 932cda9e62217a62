"""A panel on gpiozero's mock pins, driven by keys, gamepads, bots and scenarios."""

from types import ModuleType
from typing import Any

from ..edges import Edge, Source
from ..imports import import_without
from ..settings.model import Settings
from .panel import EdgeSink, Panel

# gpiozero 1.6.2 needs pkg_resources only to find a pin class by its name.
import_without("gpiozero.pins.mock", pkg_resources=ModuleType("pkg_resources"))

from gpiozero.pins.mock import MockFactory, MockPin  # noqa: E402
from gpiozero.pins.pi import PiPin  # noqa: E402


class StampedPin(MockPin):  # type: ignore[misc]
    """A mock pin whose edges carry a given stamp, and which keeps no history."""

    _state: bool

    def _change_state(self, value: bool) -> bool:
        changed = self._state != value
        self._state = value
        return changed

    def drive(self, level: bool, ticks: float) -> None:
        """Report an edge even if the level is unchanged, as the kernel does in a bounce."""
        self._state = level
        if self._when_changed is not None:
            PiPin._call_when_changed(self, ticks, level)


class MockPanel(Panel):
    def __init__(self, sink: EdgeSink, source: Source, settings: Settings | None = None) -> None:
        factory = MockFactory(pin_class=StampedPin)
        # gpiozero 1.6.2 shares one table of pins, so robots would take over the children's.
        factory.pins = {}
        super().__init__(factory, settings or Settings(), sink, source)
        for button in self._switches.values():
            button.pin._change_state(not button.down_level)

    def stamp_ns(self, ticks: Any) -> int:
        # Ticks are whatever the pin makes them. Ours are nanoseconds, which lose nothing.
        return int(ticks)

    def drive(self, edge: Edge) -> None:
        if button := self._switches.get(edge.seat):
            button.pin.drive(edge.down == button.down_level, edge.stamp_ns)

    def lit(self) -> frozenset[int]:
        return frozenset(seat for seat, lamp in self._lamps.items() if lamp.state)
