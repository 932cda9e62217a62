"""A panel on a Raspberry Pi's own pins: through lgpio, or else libgpiod, or else RPi.GPIO."""

import sys
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import Any

from ..settings.model import Settings
from ..settings.pinmap import HEADER
from .chip import HeaderChip
from .errors import INSTALL_LGPIO, JOIN_GPIO_GROUP, GpioError, LibraryUnusableError
from .gpiod_chip import GpiodChip
from .lgpio_chip import LgpioChip
from .panel import EdgeSink, Panel
from .stamps import StampClock

RPI_GPIO = "RPi.GPIO"
MODEL_FILES = (Path("/proc/device-tree/model"), Path("/proc/cpuinfo"))
SWITCH_INTERVAL_S = 0.0002
"""How long a callback that takes its own stamp waits for the interpreter; Python's own is 5 ms."""

_SPI_PINS = range(7, 12)


def is_raspberry_pi() -> bool:
    for path in MODEL_FILES:
        with suppress(OSError):
            if b"Raspberry Pi" in path.read_bytes():
                return True
    return False


class GpioPanel(Panel):
    """Takes over the factory: it is closed with the panel, or at once if a pin is refused."""

    def __init__(self, factory: Any, settings: Settings, sink: EdgeSink, library: str) -> None:
        self.library = library
        self.kernel_stamps = library != RPI_GPIO
        self._clock = StampClock()
        self._old_switch_interval_s = sys.getswitchinterval()
        super().__init__(factory, settings, sink)
        if not self.kernel_stamps:
            sys.setswitchinterval(SWITCH_INTERVAL_S)

    def stamp_ns(self, ticks: float) -> int:
        return self._clock.to_monotonic(super().stamp_ns(ticks))

    def close(self) -> None:
        sys.setswitchinterval(self._old_switch_interval_s)
        super().close()


def open_gpio(settings: Settings, sink: EdgeSink) -> GpioPanel:
    """Claim the buttons and lamps, or raise GpioError with nothing claimed.

    A busy pin or a missing permission never leads to RPi.GPIO. It writes to the registers
    directly, so it would take the pin from its holder, and time every press worse.
    """
    try:
        chip = find_chip()
    except LibraryUnusableError as no_chip:
        try:
            return _open_rpi_gpio(settings, sink)
        except LibraryUnusableError as no_fallback:
            raise GpioError(f"{no_chip.cause} {no_fallback.cause}", no_chip.remedy) from no_chip
    try:
        return GpioPanel(chip.factory(), settings, sink, chip.library)
    except Exception as error:
        for bcm, holder in chip.holders(game_pins(settings)).items():
            raise busy_error(bcm, holder) from error
        raise GpioError(
            f"{chip.library} could not set up the pins ({error}).",
            "Check the pins in the settings.",
        ) from error


def find_chip() -> HeaderChip:
    """Through the first library that gives the kernel's stamps and can work here."""
    try:
        return LgpioChip()
    except LibraryUnusableError as no_lgpio:
        try:
            return GpiodChip()
        except ImportError:
            raise no_lgpio from None


def game_pins(settings: Settings) -> list[int]:
    """The pins that the panel claims. The power button is the system's."""
    return [use.bcm for use in settings.pins.uses() if use.role != "power"]


def busy_error(bcm: int, holder: str) -> GpioError:
    if holder in (LgpioChip.consumer, GpiodChip.consumer):
        holder = "another program, perhaps this game"
        remedy = "Stop it first; for the game, `sudo systemctl stop slapjack`."
    elif holder.startswith("spi") or (not holder and bcm in _SPI_PINS):
        holder = "SPI"
        remedy = "Turn SPI off with `sudo raspi-config nonint do_spi 1`, and restart."
    else:
        holder = holder or "a driver"
        remedy = "Stop it, or take it out of config.txt, or choose another pin in the settings."
    return GpioError(f"BCM {bcm} (header pin {HEADER[bcm]}) is in use by {holder}.", remedy, bcm)


def _open_rpi_gpio(settings: Settings, sink: EdgeSink) -> GpioPanel:
    try:
        module = import_module("RPi.GPIO")
    except (ImportError, RuntimeError) as error:
        raise LibraryUnusableError(f"RPi.GPIO cannot be loaded ({error}).", "") from error
    if hasattr(module, "lgpio"):
        raise LibraryUnusableError("RPi.GPIO here is rpi-lgpio, which needs lgpio too.", "")
    try:
        factory = import_module("gpiozero.pins.rpigpio").RPiGPIOFactory()
        return GpioPanel(factory, settings, sink, RPI_GPIO)
    except Exception as error:
        # Its other failures are a Pi 5, and kernels since 6.6, where it cannot detect edges.
        remedy = JOIN_GPIO_GROUP if "/dev/mem" in str(error) else INSTALL_LGPIO
        raise GpioError(f"RPi.GPIO could not set up the pins ({error}).", remedy) from error
