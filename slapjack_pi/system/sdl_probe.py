"""Prints pygame's version and SDL's video drivers, without opening the screen.

The doctor runs this as a process of its own, because a bad driver can hang or crash its caller.
"""

import ctypes
from importlib import import_module

from ..sdl import sdl_function

if __name__ == "__main__":
    count = sdl_function("SDL_GetNumVideoDrivers")()
    drivers = map(sdl_function("SDL_GetVideoDriver", ctypes.c_char_p), range(count))
    print(import_module("pygame").version.ver, b" ".join(drivers).decode().lower())
