"""Switches the box off. Run as a module, it is the image's power button."""

import os

from . import host

POWER_HOLD_MS = 1000
# Well inside the watchdog's timeout, because the main loop waits for it.
_TIMEOUT_S = 10


def on_the_box() -> bool:
    """Whether the installed service runs this process.

    The control group says so. An environment variable could be copied to a PC, and switch it off.
    """
    groups = host.read("proc/self/cgroup").splitlines()
    return any(line.endswith(f":/system.slice/{host.SERVICE}") for line in groups)


def shut_down() -> str | None:
    """None if the game should now quit, or else why the box cannot be switched off."""
    try:
        if on_the_box():
            # The package's polkit rule lets the service's user ask logind for this.
            host.run("systemctl", "--no-ask-password", "poweroff", timeout_s=_TIMEOUT_S)
    except OSError as error:
        return str(error)
    return None


def watch_power_button() -> None:
    """Hands over to libgpiod's `gpiomon`, since Python would hold 12 MB all evening."""
    from ..panel.gpiod_chip import GpiodChip
    from ..settings.file import read_settings

    if host.is_image() and (bcm := read_settings().settings.pins.power) is not None:
        options = ["--num-events=1", "--edges=falling", "--bias=pull-up", "--quiet"]
        options += [f"--debounce-period={POWER_HOLD_MS}ms", "--chip", GpiodChip().device, str(bcm)]
        os.execvp("sh", ["sh", "-c", 'gpiomon "$@" && systemctl poweroff', "sh", *options])


if __name__ == "__main__":
    watch_power_button()
