"""Turns phrases into the words of one language."""

from pathlib import Path
from string import Formatter

from ..view.common import Phrase
from .catalogue import ENGLISH, LANGUAGES, Catalogue, read_screen_texts


class Words:
    """What a language lacks or gets wrong is said in English, and failing that by its key."""

    def __init__(self, language: str = ENGLISH, folder: Path = LANGUAGES) -> None:
        self._catalogue = read_screen_texts(folder / language)
        self._english = read_screen_texts(folder / ENGLISH)
        self._formatter = _DecimalFormatter(self._catalogue.messages.get("decimal_mark", ".")[0])

    def __contains__(self, key: str) -> bool:
        return key in self._catalogue.messages or key in self._english.messages

    def text(self, phrase: Phrase | str) -> str:
        """A phrase in words. A plain string is words already."""
        if isinstance(phrase, str):
            return phrase
        own = self._fill(self._catalogue, phrase)
        return own if own is not None else self._fill(self._english, phrase) or phrase.key

    def _fill(self, catalogue: Catalogue, phrase: Phrase) -> str | None:
        values = [self.text(v) if isinstance(v, Phrase) else v for v in phrase.values]
        try:
            forms = catalogue.messages[phrase.key]
            form = catalogue.plural_form(_count(phrase)) if len(forms) > 1 else 0
            return self._formatter.format(forms[form], *values)
        except (LookupError, ValueError, TypeError, AttributeError):
            return None


def language_name(language: str, folder: Path = LANGUAGES) -> str:
    """What a language calls itself, or else its code."""
    return read_screen_texts(folder / language).messages.get("language_name", (language,))[0]


def _count(phrase: Phrase) -> int:
    """The first number picks the plural. gettext knows no fractions, so they count as two."""
    number = next((value for value in phrase.values if isinstance(value, int | float)), 2)
    return 2 if number % 1 else int(number)


class _DecimalFormatter(Formatter):
    def __init__(self, decimal_mark: str) -> None:
        self._decimal_mark = decimal_mark

    def format_field(self, value: object, format_spec: str) -> str:
        text = format(value, format_spec)
        return text.replace(".", self._decimal_mark) if isinstance(value, float) else text
