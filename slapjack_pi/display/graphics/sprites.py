"""Pictures, and the sprites that are drawn from them.

A picture is a cheap, hashable recipe: a pure function and its arguments. Screens name pictures in
every frame, and only a picture's first use at a size and angle draws anything.
"""

import time
from collections import OrderedDict
from collections.abc import Callable
from enum import IntEnum
from functools import wraps
from typing import Concatenate, NamedTuple, ParamSpec

from pygame import Surface

from .pixels import clear_surface, turned
from .transform import MIDDLE, Transform

P = ParamSpec("P")
MB = 1 << 20
_PARTS_BYTES_AT_720P = 4 * MB


class CachePolicy(IntEnum):
    LONG = 0
    """Small, or often used."""
    BRIEFLY = 1
    """Large or soon stale, so that it must not crowd the others out."""
    ONCE = 2
    """Never seen again, such as a slap's time. A verdict is shown without waiting for it."""


class Picture(NamedTuple):
    draw: Callable[..., Surface]
    arguments: tuple[object, ...]
    keep: CachePolicy

    def once(self) -> "Picture":
        return self._replace(keep=CachePolicy.ONCE)


class SpriteKey(NamedTuple):
    """A picture at one size and angle."""

    picture: Picture
    pixels_per_unit: float
    angle: int


class Sprite(NamedTuple):
    """A surface, and where its top left corner lies from the picture's middle."""

    surface: Surface
    left: int
    top: int

    @property
    def size_bytes(self) -> int:
        return 4 * self.surface.get_width() * self.surface.get_height() + 500


Recipe = Callable[Concatenate["Pen", P], Surface]


def picture(keep: CachePolicy = CachePolicy.LONG) -> Callable[[Recipe[P]], Callable[P, Picture]]:
    """Turn a function that draws with a pen into one that returns its `Picture`."""

    def decorate(draw: Recipe[P]) -> Callable[P, Picture]:
        @wraps(draw)
        def name(*arguments: P.args, **keywords: P.kwargs) -> Picture:
            if keywords:
                raise TypeError("a picture's arguments are its cache key: give them by position")
            return Picture(draw, arguments, keep)

        return name

    return decorate


def _trimmed(surface: Surface) -> Sprite:
    """Cut down to its ink and a clear rim, which keeps its edge smooth when the GPU turns it."""
    left, top = -(surface.get_width() // 2), -(surface.get_height() // 2)
    if not surface.get_masks()[3]:
        return Sprite(surface, left, top)
    ink = surface.get_bounding_rect()
    trimmed = clear_surface(ink.w + 2, ink.h + 2)
    surface.set_alpha(None)
    trimmed.blit(surface, (1, 1), ink)
    return Sprite(trimmed, left + ink.x - 1, top + ink.y - 1)


class SpriteCache:
    """Draws sprites, and keeps the latest parts that they were put together from.

    Only one thread at a time may use it.
    """

    def __init__(self, pixels_per_unit: float) -> None:
        self._parts: OrderedDict[SpriteKey, Sprite] = OrderedDict()
        self._budget = _PARTS_BYTES_AT_720P * max(0.3, pixels_per_unit**2)
        self.bytes_held = 0

    def draw(self, key: SpriteKey) -> Sprite:
        upright = Pen(self, key.pixels_per_unit).draw(key.picture)
        return _trimmed(turned(upright, key.angle))

    def part(self, key: SpriteKey) -> Sprite:
        if sprite := self._parts.get(key):
            self._parts.move_to_end(key)
            return sprite
        sprite = self._parts[key] = self.draw(key)
        self.bytes_held += sprite.size_bytes
        while self.bytes_held > self._budget:
            self.bytes_held -= self._parts.popitem(last=False)[1].size_bytes
        return sprite


class Pen(NamedTuple):
    """What a picture is drawn with."""

    cache: SpriteCache
    pixels_per_unit: float

    def px(self, length: float) -> int:
        return max(1, round(length * self.pixels_per_unit))

    def draw(self, recipe: Picture) -> Surface:
        """A new surface, which the caller may change."""
        time.sleep(0)  # Gives the interpreter to the game's loop, if that is waiting for it.
        return recipe.draw(self, *recipe.arguments)

    def sheet(self, width: float, height: float) -> "Sheet":
        return Sheet(self, clear_surface(self.px(width), self.px(height)))


class Sheet(NamedTuple):
    """A surface on which a picture is put together from others."""

    pen: Pen
    surface: Surface

    def put(self, recipe: Picture, spot: Transform = MIDDLE) -> None:
        key = SpriteKey(recipe, self.pen.pixels_per_unit * spot.scale, round(spot.angle) % 360)
        surface, left, top = self.pen.cache.part(key)
        x = self.surface.get_width() // 2 + round(spot.x * self.pen.pixels_per_unit)
        y = self.surface.get_height() // 2 + round(spot.y * self.pen.pixels_per_unit)
        self.surface.blit(surface, (x + left, y + top))
