"""Runs the game in a fresh process, and prints what that cost as JSON.

Its imports are late, so that the game pays only for what it would import by itself.
"""

import _thread
import json
import re
import signal
import sys
import threading
import time
from pathlib import Path

from ...display.frame_times import FrameTimes

_SETTLE_S, _REST_S = 2.0, 2.0


def memory_mb(field: str) -> float | None:
    """VmHWM is the peak. RssAnon is now, without code, which the kernel may drop at any time."""
    status = Path("/proc/self/status")
    found = re.search(rf"{field}:\s*(\d+)", status.read_text()) if status.exists() else None
    return int(found[1]) * 1024 / 1e6 if found else None


def _report(**found: float | None) -> None:
    found["peak_mb"] = memory_mb("VmHWM")
    print(json.dumps({key: value for key, value in found.items() if value is not None}), flush=True)


def _observe(drawn: threading.Event, rest: bool) -> None:
    drawn.wait()
    first_frame_ns, cpu = time.monotonic_ns(), None
    if rest:
        time.sleep(_SETTLE_S)
        used_s, began_s = time.process_time(), time.monotonic()
        time.sleep(_REST_S)
        cpu = 100 * (time.process_time() - used_s) / (time.monotonic() - began_s)
    _report(first_frame_ns=first_frame_ns, cpu=cpu)
    # SDL must give the console back, so the program is asked to quit rather than cut off.
    _thread.interrupt_main()


def _main(scratch: Path, what: str, games: str = "") -> None:
    if what == "games":
        from .long_run import play_games

        _report(**play_games(int(games), lambda: memory_mb("RssAnon")))
        return
    from ...cli import main

    drawn = threading.Event()
    FrameTimes.add = lambda *_: drawn.set()  # type: ignore[method-assign]
    threading.Thread(target=_observe, args=(drawn, what == "rest"), daemon=True).start()
    (settings := scratch / "settings.toml").touch()
    main(["play", "--pins=mock", f"--state-dir={scratch}", f"--settings={settings}"])


if __name__ == "__main__":
    # A shell ignores Ctrl-C on behalf of a background job, and `interrupt_main` needs it.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    _main(Path(sys.argv[1]), *sys.argv[2:])
