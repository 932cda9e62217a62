"""Working a menu with any one button, or with a PC's keys and mouse."""

from collections.abc import Callable, Collection
from typing import NamedTuple

from ...edges import Press
from ...units import MS, NEVER, SECOND
from ...view.common import Phrase, Span
from ...view.cues import SoundEffect
from ...view.menu import MenuCommand, MenuRow, MenuScreen
from ..stage import HOLD_NS, Scene, Stage

_TAP_NS = 200 * MS
_IDLE_NS = 60 * SECOND
_IN_CHARGE_NS = 2 * SECOND


def hold_ring(since_ns: int) -> Span:
    """It waits a moment, so that taps do not make it flicker."""
    return Span(since_ns + _TAP_NS, since_ns + HOLD_NS)


class Item(NamedTuple):
    row: MenuRow
    act: Callable[[int], bool | None] | None = None
    """It returns False to refuse."""
    opens: "Page | None" = None
    goes_back: bool = False
    repeats: bool = False
    """It acts again and again for as long as the button is held."""


class Page(NamedTuple):
    title: Phrase
    items: Callable[[], list[Item]]
    """Called afresh each time, so that rows show the settings in force."""


class GrownUpScene(Scene):
    """The menu or one of its screens. The menu button leaves it."""

    for_children = False
    commands: Collection[MenuCommand] = (MenuCommand.OPEN_OR_CLOSE, MenuCommand.BACK)
    """What it takes from a PC's keys. The keys for other commands stay the seats'."""

    def command(self, command: MenuCommand, now_ns: int) -> None:
        self.menu_button(now_ns)


class MenuScene(GrownUpScene):
    """A tap moves down a row, and a hold chooses it."""

    commands = tuple(MenuCommand)
    gestures = True

    def __init__(self, stage: Stage, now_ns: int, root: Page, close: Callable[[int], None]) -> None:
        super().__init__(stage)
        self._close = close
        self._trail = [(root, 0)]
        """Each open page, and its cursor."""
        self._last = Press(-NEVER, 0)
        self._wait(now_ns)

    def resume(self, now_ns: int) -> None:
        """Come back from a screen that a row opened."""
        self.stage.go(self)
        self._wait(now_ns)

    def _wait(self, now_ns: int) -> None:
        self._ring: Span | None = None
        self.deadline_ns = now_ns + _IDLE_NS

    def press(self, press: Press, now_ns: int) -> None:
        # The button in use keeps the menu, so that other hands cannot jog it.
        if press.seat == self._last.seat or press.stamp_ns - self._last.stamp_ns > _IN_CHARGE_NS:
            self._wait(now_ns)
            self._last, self._ring = press, hold_ring(press.stamp_ns)

    def tap(self, press: Press, now_ns: int) -> None:
        if press.seat == self._last.seat:
            self.command(MenuCommand.DOWN, now_ns)

    def hold(self, press: Press, now_ns: int) -> None:
        if press == self._last and self._ring and self._choose(now_ns):
            self._ring = hold_ring(now_ns)
            self.deadline_ns = self._ring.end_ns

    def menu_button(self, now_ns: int) -> None:
        self.command(MenuCommand.BACK, now_ns)

    def wake(self, now_ns: int) -> None:
        if not self._ring:
            self._close(now_ns)
        elif self.stage.buttons.still_held(self._last):
            self.hold(self._last, now_ns)
        else:
            self._wait(now_ns)

    def command(self, command: MenuCommand, now_ns: int) -> None:
        self._wait(now_ns)
        items, cursor = self._rows()
        match command:
            case MenuCommand.UP | MenuCommand.DOWN:
                self.point_at(cursor + (1 if command is MenuCommand.DOWN else -1), now_ns)
            case MenuCommand.LEFT | MenuCommand.RIGHT if items[cursor].repeats:
                # Such rows come as a pair, less and then more.
                less = [item.repeats for item in items].index(True)
                self.point_at(less + (command is MenuCommand.RIGHT), now_ns)
                self._choose(now_ns)
            case MenuCommand.CHOOSE | MenuCommand.RIGHT:
                self._choose(now_ns)
            case MenuCommand.BACK | MenuCommand.LEFT if len(self._trail) > 1:
                self._trail.pop()
            case _:
                self._close(now_ns)

    def point_at(self, row: int, now_ns: int) -> None:
        items, cursor = self._rows()
        if row != cursor:
            self._trail[-1] = (self._trail[-1][0], row % len(items))
            self.stage.emit(SoundEffect.MOVE)
            self._wait(now_ns)

    def _rows(self) -> tuple[list[Item], int]:
        page, cursor = self._trail[-1]
        items = page.items()
        return items, min(cursor, len(items) - 1)  # A choice can take rows away.

    def _choose(self, now_ns: int) -> bool:
        """Returns whether holding on would choose it again."""
        self._wait(now_ns)
        items, cursor = self._rows()
        item = items[cursor]
        if item.act and item.act(now_ns) is False:
            self.stage.emit(SoundEffect.WRONG)
            return False
        self.stage.emit(SoundEffect.CHOOSE)
        if item.opens:
            self._trail.append((item.opens, 0))
        elif item.goes_back and self.stage.scene is self:
            self.command(MenuCommand.BACK, now_ns)
        return item.repeats

    def screen(self, now_ns: int) -> MenuScreen:
        items, cursor = self._rows()
        ring = self._ring if self.stage.buttons.still_held(self._last) else None
        return MenuScreen(self._trail[-1][0].title, tuple(i.row for i in items), cursor, ring)
