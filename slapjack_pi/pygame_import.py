"""Imports pygame quietly and quickly. Import this before pygame."""

import os

from .imports import import_without

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
import_without("pygame", pkg_resources=None, numpy=None)
