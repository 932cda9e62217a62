"""Sets up the boot partition for the box, and puts it back. The package's scripts run this."""

import argparse
import difflib
import re
import sys
from collections.abc import Mapping
from pathlib import Path

from ..files import write_atomically
from ..settings.file import read_settings
from ..settings.location import BOX_FILE
from ..settings.pinmap import PinMap
from ..settings.template import commented_file
from .power import POWER_HOLD_MS

BACKUP_SUFFIX = ".before-slapjack"
KERNEL_OPTIONS = ("quiet", "logo.nologo", "vt.global_cursor_default=0", "consoleblank=0")
# Release 1.0.0 added this, and an upgrade takes it out. A forced port is never asked again whether
# its screen has sound, and a forced mode is sent even to a screen that cannot show it.
_FORCED_MODE = "video=HDMI-A-1:1280x720@60D"
_BEGIN, _END = "# slapjack-pi begin: the installer rewrites this block", "# slapjack-pi end"
_BLOCK = re.compile(rf"^{_BEGIN}\r?\n.*?^{_END}(\r?\n)?", re.MULTILINE | re.DOTALL)
_BUSES = {"spi": range(7, 12), "i2c_arm": range(2, 4)}

Changes = Mapping[Path, str | None]
"""Each file's new text, in the order of writing. None removes the file."""


def _name(option: str) -> str:
    return option.partition("=")[0]


def cmdline_with_options(text: str, original: str) -> str:
    """One line. An option to which the owner has already given a value keeps it."""
    options = [each for each in text.split() if each != _FORCED_MODE or each in original.split()]
    taken = {_name(option) for option in options}
    return " ".join(options + [each for each in KERNEL_OPTIONS if _name(each) not in taken]) + "\n"


def cmdline_without_options(text: str, original: str) -> str:
    added = {*KERNEL_OPTIONS, _FORCED_MODE} - set(original.split())
    options = [option for option in text.split() if option not in added]
    return original if options == original.split() else " ".join(options) + "\n"


def config_with_block(text: str, pins: PinMap) -> str:
    used = {use.bcm for use in pins.uses()}
    lines = [_BEGIN, "[all]", "disable_splash=1"]
    lines += [f"dtparam={bus}=off" for bus, taken in _BUSES.items() if used.intersection(taken)]
    if pins.power is not None:
        lines.append(f"dtoverlay=gpio-shutdown,gpio_pin={pins.power},debounce={POWER_HOLD_MS}")
    block = "\n".join([*lines, _END, ""])
    if _BLOCK.search(text):
        return _BLOCK.sub(block, text)
    return text + ("\n" if text and not text.endswith("\n") else "") + block


def config_without_block(text: str, original: str) -> str:
    rest = _BLOCK.sub("", text)
    return original if rest.split() == original.split() else rest


def _read(path: Path) -> str | None:
    # Latin-1 takes any bytes and gives the same ones back.
    return path.read_bytes().decode("latin-1") if path.exists() else None


def _backup(path: Path) -> Path:
    return path.with_name(path.name + BACKUP_SUFFIX)


def plan_setup(folder: Path) -> Changes:
    changes: dict[Path, str | None] = {}
    settings = folder / BOX_FILE.name
    if not settings.exists():
        changes[settings] = commented_file()
    pins = read_settings(settings).settings.pins
    for name in ("config.txt", "cmdline.txt"):
        path = folder / name
        if (old := _read(path)) is None:
            continue
        if name == "config.txt":
            new = config_with_block(old, pins)
        else:
            new = cmdline_with_options(old, _read(_backup(path)) or old)
        if new != old:
            if not _backup(path).exists():
                changes[_backup(path)] = old
            changes[path] = new
    return changes


def plan_undo(folder: Path) -> Changes:
    """Takes out what was added, and keeps any other edit made since."""
    changes: dict[Path, str | None] = {}
    for name, undo in (
        ("config.txt", config_without_block),
        ("cmdline.txt", cmdline_without_options),
    ):
        path = folder / name
        if (old := _read(path)) is None:
            continue
        original = _read(_backup(path))
        if (new := undo(old, original or "")) != old:
            changes[path] = new
        if new == original:
            changes[_backup(path)] = None
    return changes


def carry_out(changes: Changes) -> None:
    for path, text in changes.items():
        if text is None:
            path.unlink()
        else:
            write_atomically(path, text.encode("latin-1"))


def describe(changes: Changes) -> list[str]:
    lines = []
    for path, new in changes.items():
        old = _read(path)
        if old is None or new is None:
            lines.append(f"{'create' if old is None else 'remove'} {path}")
        else:
            differences = difflib.ndiff(old.splitlines(), new.splitlines())
            lines += [f"edit {path}", *(f"  {line}" for line in differences if line[0] in "+-")]
    return lines


def main(arguments: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("action", choices=("setup", "undo"))
    parser.add_argument("--dry-run", action="store_true", help="only say what would change")
    parser.add_argument("--folder", type=Path, default=BOX_FILE.parent)
    options = parser.parse_args(arguments)
    if not (options.folder / "config.txt").exists():
        print(f"There is no {options.folder / 'config.txt'}, so no boot file is changed.")
        return 0
    try:
        changes = (plan_setup if options.action == "setup" else plan_undo)(options.folder)
        print("\n".join(describe(changes)) or "The boot files need no change.")
        if not options.dry_run:
            carry_out(changes)
    except OSError as error:
        print(f"Cannot change the boot files: {error}", file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
