"""Runs every check on a box, and prints what it found and how to mend it."""

from collections.abc import Iterator
from pathlib import Path

from ..panel.gpio import is_raspberry_pi
from ..settings.file import LoadedSettings
from ..settings.location import default_path
from ..settings.model import Settings
from ..view.common import Phrase
from . import host
from .check_box import check_permissions, check_service, check_state, check_supply
from .check_outputs import check_screen, check_sound
from .check_pins import check_free_pins, check_pins_in_play
from .finding import Finding, Severity, fault, note, ok

TOPICS = ("settings", "buttons", "screen", "sound", "supply", "state", "system")


def _check_settings(loaded: LoadedSettings) -> Iterator[Finding]:
    for each in loaded.faults:
        if each.line:
            advice = Phrase("checkup.mend.settings_line", (each.line,))
            yield fault("settings", str(each), "Correct that line.", advice)
        else:
            yield fault("settings", str(each), f"Save it as plain text, as {default_path()}.")
    if not loaded.faults:
        text = f"no fault in {loaded.path}" if loaded.path else f"no file at {default_path()}"
        yield ok("settings", text)


def examine(
    loaded: LoadedSettings, settings: Settings, state_dir: Path, in_game: bool = False
) -> Iterator[Finding]:
    """While a game runs, in this process or as the service, nothing is taken from it."""
    has_pins = is_raspberry_pi() or host.is_image()
    is_box = has_pins or host.service_is_installed()
    state = host.service_state()
    in_play = in_game or state in ("active", "activating")
    checks = [_check_settings(loaded)]
    if is_box:
        checks += [check_service(state), check_permissions()]
    if has_pins:
        checks += [(check_pins_in_play if in_play else check_free_pins)(settings), check_supply()]
    else:
        text = "this is not a Raspberry Pi, so keys stand in for buttons"
        checks.append(iter([note("buttons", text, advice=Phrase("checkup.keys"))]))
    checks += [check_screen(is_box), check_sound(settings, is_box, in_play)]
    for check in [*checks, check_state(state_dir, is_box)]:
        try:
            yield from check
        except OSError as error:
            yield fault("system", f"a check could not finish: {error}", "Run it with sudo.")


def run_doctor(loaded: LoadedSettings, settings: Settings, state_dir: Path) -> int:
    """The exit status: 1 if anything is at fault."""
    faults = 0
    for finding in examine(loaded, settings, state_dir):
        print(finding, flush=True)
        faults += finding.severity is Severity.FAULT
    print(f"\n{faults or 'No'} fault{'' if faults == 1 else 's'} found.")
    return 1 if faults else 0
