"""Imports a library without the large extras that it loads and this game never uses."""

import sys
from importlib import import_module
from types import ModuleType


def import_without(name: str, **stand_ins: ModuleType | None) -> None:
    """Meanwhile, importing one of the extras gives its stand-in, or fails at once if None."""
    missing = {extra: stand_in for extra, stand_in in stand_ins.items() if extra not in sys.modules}
    sys.modules.update(missing)  # type: ignore[arg-type]
    try:
        import_module(name)
    finally:
        for extra in missing:
            del sys.modules[extra]
