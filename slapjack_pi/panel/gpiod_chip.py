"""The header's GPIO chip through libgpiod 2, which Debian has."""

from collections.abc import Iterable
from importlib import import_module
from pathlib import Path
from typing import Any

from .chip import header_device

_QUEUED_EDGES = 1024
"""The kernel's largest queue. Its default is 16, and a long bounce would push out the press."""


class GpiodChip:
    library, consumer = "libgpiod", "slapjack"

    def __init__(self) -> None:
        """Raises `ImportError` without libgpiod 2. Version 1 has no `gpiod.line`."""
        self.line: Any = import_module("gpiod.line")
        self.gpiod: Any = import_module("gpiod")
        self.device = str(header_device(self._label_of, OSError))

    def _label_of(self, device: Path) -> str:
        with self.gpiod.Chip(str(device)) as chip:
            return str(chip.get_info().label)

    def holders(self, pins: Iterable[int]) -> dict[int, str]:
        with self.gpiod.Chip(self.device) as chip:
            lines = [chip.get_line_info(bcm) for bcm in pins]
        return {line.offset: line.consumer or "" for line in lines if line.used}

    def factory(self) -> Any:
        # Imported late, so that the power button's process does without gpiozero.
        from .gpiod_pins import GpiodFactory

        return GpiodFactory(self)

    def request(self, bcm: int, settings: Any) -> Any:
        return self.gpiod.request_lines(
            self.device, {bcm: settings}, self.consumer, event_buffer_size=_QUEUED_EDGES
        )
