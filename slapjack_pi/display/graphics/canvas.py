"""Holds sprites that are ready to be shown, within a budget, and paints stacks of them."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from itertools import count
from typing import Generic, TypeVar

from pygame import Rect, Surface

from .sprites import MB, CachePolicy, Sprite, SpriteKey

Image = TypeVar("Image")
_BYTES_AT_720P, _LONG_BYTES_AT_720P = 30 * MB, 20 * MB
"""Passing sprites take whatever room the lasting ones leave, so the total is soon steady."""


@dataclass(eq=False, slots=True)
class LoadedSprite:
    key: SpriteKey
    box: Rect
    """Measured from the picture's middle."""
    size_bytes: int
    last_used: int


@dataclass(eq=False, slots=True)
class Placed:
    """A sprite on the screen. It equals only itself, which makes comparing two frames cheap."""

    sprite: LoadedSprite
    area: Rect
    angle: float = 0
    """How far the canvas must still turn it, clockwise about the picture's middle."""


class Canvas(ABC, Generic[Image]):
    turns_sprites = False
    """It can turn an upright sprite as it paints. Otherwise each angle is a sprite of its own."""

    def __init__(self, size: tuple[int, int]) -> None:
        self.size = size
        self.bytes_loaded = 0
        """Since the start. On a GPU, this is what has been uploaded."""
        self._sprites: dict[SpriteKey, LoadedSprite] = {}
        self._images: dict[LoadedSprite, Image] = {}
        self._shown: list[Placed] = []
        self._uses = count()
        scale = max(0.3, size[0] * size[1] / (1280 * 720))
        self._room, self._long_room = _BYTES_AT_720P * scale, _LONG_BYTES_AT_720P * scale

    @abstractmethod
    def _convert(self, surface: Surface) -> Image: ...

    @abstractmethod
    def _repaint(self, before: list[Placed], stack: list[Placed]) -> list[Rect]: ...

    @property
    def bytes_held(self) -> int:
        return sum(sprite.size_bytes for sprite in self._images)

    def find(self, key: SpriteKey) -> LoadedSprite | None:
        if sprite := self._sprites.get(key):
            sprite.last_used = next(self._uses)
        return sprite

    def load(self, key: SpriteKey, sprite: Sprite) -> None:
        box = sprite.surface.get_rect(left=sprite.left, top=sprite.top)
        loaded = LoadedSprite(key, box, sprite.size_bytes, next(self._uses))
        self._images[loaded] = self._convert(sprite.surface)
        self._sprites[key] = loaded
        self._take_room(key, loaded.size_bytes)
        self.bytes_loaded += loaded.size_bytes

    def paint(self, stack: list[Placed]) -> list[Rect]:
        """Takes the sprites from back to front, the first opaque. Returns the areas repainted."""
        before, self._shown = self._shown, stack
        areas = [] if stack == before else self._repaint(before, stack)
        used = next(self._uses)
        for placed in stack:
            placed.sprite.last_used = used
        self.trim()
        return areas

    def forget(self) -> None:
        """Have the next frame painted whole."""
        self._shown = [Placed(placed.sprite, placed.area) for placed in self._shown]

    def trim(self) -> None:
        """Drop the least recently used sprites that are over the budget and not on the screen."""
        if min(self._room, self._long_room) >= 0:
            return
        shown = {placed.sprite for placed in self._shown}
        for sprite in sorted(self._images.keys() - shown, key=lambda sprite: sprite.last_used):
            if (self._long_room if sprite.key.picture.keep is CachePolicy.LONG else self._room) < 0:
                self._take_room(sprite.key, -sprite.size_bytes)
                del self._sprites[sprite.key], self._images[sprite]

    def _take_room(self, key: SpriteKey, size_bytes: int) -> None:
        self._room -= size_bytes
        self._long_room -= size_bytes * (key.picture.keep is CachePolicy.LONG)
