"""Moments that are likely to come, so that a card or a verdict never waits for a sprite.

They are ordinary views, drawn by the ordinary screens, so no list of pictures has to be kept up.
A moment that is missing here is only shown a little later, the first time.
"""

from collections.abc import Iterator
from dataclasses import replace

from ..engine.cards import Card
from ..engine.decks import cards_to_deal
from ..engine.events import Taken
from ..engine.patterns import called_rank
from ..engine.rules import MIN_SEATS, Goal
from ..settings.model import Settings
from ..units import SECOND
from ..view import Screen
from ..view.common import Mood, Note, Span
from ..view.evening import JoinScreen, PauseScreen, ResultsPart, ResultsScreen
from ..view.table import Coach, Debt, Laying, Paying, TableScreen, Taking, TimeLeft, Top
from .screens.poster import examples_of

Moments = Iterator[tuple[Screen, int]]
"""Screens, each with a time at which to draw it."""
_FIRST, _SECOND = Span(0, SECOND), Span(SECOND, 2 * SECOND)


def likely_next(screen: Screen, settings: Settings, now_ns: int) -> Moments:
    match screen:
        case TableScreen(coming=Card() as coming):
            yield _with_next_card(screen, coming), now_ns
        case JoinScreen() if screen.game in screen.games:
            following = screen.games[(screen.games.index(screen.game) + 1) % len(screen.games)]
            yield replace(screen, game=following), now_ns
            if screen.starting:
                yield (dealt := _dealt(screen, settings)), 0
                yield from _first_card(dealt)
        case ResultsScreen():
            parts = list(ResultsPart)
            for part in parts[parts.index(screen.part) + 1 :]:
                yield from _through(replace(screen, part=part, span=_FIRST), _FIRST, 3)


def _dealt(screen: JoinScreen, settings: Settings) -> TableScreen:
    joined = [seat for seat in screen.seats if seat.joined]
    rules, count = settings.rules_for(screen.game), max(MIN_SEATS, len(joined))
    deck = cards_to_deal(rules, count)
    seats = tuple(
        replace(seat, cards=len(deck[place::count]), mood=Mood.CALM)
        for place, seat in enumerate(joined)
    )
    return TableScreen(seats, screen.game, rules, countdown=_FIRST)


def _first_card(dealt: TableScreen) -> Moments:
    """A practice round and a game of robots come straight to this, with no countdown."""
    table = replace(dealt, countdown=None, time_left=TimeLeft(SECOND, SECOND))
    yield replace(table, coach=Coach.WAIT), 0
    yield from _through(replace(table, laying=Laying(table.seats[0].seat, _FIRST)), _FIRST, 16)


def _with_next_card(screen: TableScreen, coming: Card) -> TableScreen:
    """With every seat's numbers as a card or a pile would leave them."""
    laid = (*(() if screen.taking else screen.laid), coming)
    seats = tuple(
        replace(seat, cards=seat.cards and seat.cards - 1, stars=seat.stars + 1)
        for seat in screen.seats
    )
    called = screen.called and called_rank(len(laid))
    then = replace(screen, seats=seats, laid=laid, called=called, taking=None, countdown=None)
    if screen.rules.own_piles:
        then = replace(then, tops=(Top(seats[0].seat, coming),))
    return then


def game_key(screen: Screen) -> object:
    """`likely_in_game` has something new to offer when this changes."""
    if isinstance(screen, TableScreen):
        return screen.rules, tuple(seat.seat for seat in screen.seats)
    return None


def likely_in_game(screen: Screen) -> Moments:
    """What can happen to each seat, the most urgent first."""
    if not isinstance(screen, TableScreen) or not screen.seats:
        return
    table = replace(screen, countdown=None, taking=None, laying=None, paying=(), time_left=None)
    rules, numbers = table.rules, [seat.seat for seat in table.seats]
    for seat in numbers:
        debt = Debt(seat, seat, 1, 2) if rules.challenges else None
        laid = (screen.coming,) if screen.coming else screen.laid
        yield replace(table, laid=laid, laid_by=seat, debt=debt), 0
    slapped = [Taken.SLOWEST, Taken.WRONG_SLAP] if rules.goal is Goal.SHED else [Taken.FASTEST]
    whys = slapped if rules.slap else []
    whys += [Taken.CHALLENGE] if rules.challenges else []
    verdicts = [
        replace(table, taking=Taking(seat, why, 12, _FIRST, _SECOND))
        for why in whys
        for seat in numbers
    ]
    yield from ((verdict, 0) for verdict in verdicts)
    for mood in (Mood.CALM, Mood.HAPPY, Mood.OOPS):
        for pressed_ns in (0, None):
            seats = tuple(replace(seat, mood=mood, pressed_ns=pressed_ns) for seat in table.seats)
            yield replace(table, seats=seats), 0
    for verdict in verdicts:
        yield from _through(verdict, Span(0, 2 * SECOND), 10)
    for pattern in examples_of(rules):
        cards = (*pattern.cards, Card(1, "S"))
        tops = tuple(Top(seat, card) for seat, card in zip(numbers, cards, strict=False))
        counting = _FIRST if pattern.pattern == "five" else None
        taking = Taking(numbers[0], whys[0], 1, _FIRST, _SECOND, pattern, counting=counting)
        verdict = replace(table, laid=pattern.cards, tops=tops, taking=taking)
        yield from _through(verdict, _FIRST, 6)
    for note in Note:
        yield replace(table, seats=tuple(replace(seat, note=note) for seat in table.seats)), 0
    for seat in numbers:
        yield from _through(replace(table, laying=Laying(seat, _FIRST)), _FIRST, 16)
    paying = (Paying(numbers[0], numbers[0], _FIRST), Paying(numbers[0], None, _FIRST))
    yield from _through(replace(table, paying=paying), _FIRST, 6)
    yield PauseScreen(table.seats, table.game, rules), 0
    results = ResultsScreen(table.seats, rules.goal, (), ResultsPart.CARDS, _FIRST)
    yield from _through(results, _FIRST, 3)


def _through(screen: Screen, span: Span, moments: int) -> Moments:
    return ((screen, span.at(moment / moments)) for moment in range(moments))
