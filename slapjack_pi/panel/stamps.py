"""Moves a GPIO library's timestamps onto the monotonic clock."""

import time
from collections.abc import Callable

from ..units import MS, SECOND, US

_OLDEST_NS = 10 * SECOND
_ROUNDING_NS = 50 * US
_SMALLEST_JUMP_NS = 1 * MS


class StampClock:
    """lgpio passes on the kernel's stamp, and promises nothing about its origin.

    It is the monotonic clock since Linux 5.7 and was the calendar clock before, which on a Pi
    jumps when the network first gives the time. An edge is seen just after it happened, so the
    right offset is the one that makes it youngest without putting it in the future.
    """

    def __init__(
        self,
        monotonic_ns: Callable[[], int] = time.monotonic_ns,
        calendar_ns: Callable[[], int] = time.time_ns,
    ) -> None:
        self._monotonic_ns = monotonic_ns
        self._calendar_ns = calendar_ns
        self._offset_ns: int | None = None

    def to_monotonic(self, stamp_ns: int) -> int:
        # Once known to be monotonic, always so: a stale edge must keep its age, and count as late.
        if self._offset_ns != 0:
            self._offset_ns = self._best_offset_ns(stamp_ns)
        return stamp_ns + self._offset_ns

    def _best_offset_ns(self, stamp_ns: int) -> int:
        known_ns, calendar_ns = self._offset_ns, self._calendar_offset_ns()
        if known_ns is None:
            offsets = [0, calendar_ns]
        elif abs(calendar_ns - known_ns) < _SMALLEST_JUMP_NS:
            offsets = [known_ns]
        else:
            offsets = [known_ns, calendar_ns]
        ageless_ns = self._monotonic_ns() - stamp_ns
        likely = [each for each in offsets if -_ROUNDING_NS <= ageless_ns - each <= _OLDEST_NS]
        # On a clock that is neither, this settles on the quickest delivery seen.
        return max(likely, default=ageless_ns)

    def _calendar_offset_ns(self) -> int:
        """The tightest of three readings, since the thread can be put aside within one."""
        readings = []
        for _ in range(3):
            before, calendar = self._monotonic_ns(), self._calendar_ns()
            after = self._monotonic_ns()
            readings.append((after - before, (before + after) // 2 - calendar))
        return min(readings)[1]
