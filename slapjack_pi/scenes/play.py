"""A match at the table: presses go to the referee, and its events to the log, voice and robots."""

from collections.abc import Callable, Iterable

from ..edges import Press, Source
from ..engine.events import Paid
from ..referee.match import Match, MatchEvent, MatchOptions, Phase
from ..referee.record import LogEntry, MatchSetup, is_logged
from ..referee.tally import Tally
from ..units import MS
from ..view.common import Span
from ..view.table import Paying, TableScreen
from .commentary import Commentary
from .effects import Appeared
from .lamps import on_the_beat
from .robots import Robots
from .stage import Scene, Stage
from .table import table_screen

COUNTDOWN_NS = 2400 * MS
_PAYING_NS = 600 * MS


class PlayScene(Scene):
    def __init__(
        self,
        stage: Stage,
        now_ns: int,
        setup: MatchSetup,
        options: MatchOptions,
        stopped: Callable[[int], object],
        entries: tuple[LogEntry, ...] = (),
        countdown: bool = False,
        *,
        demo: bool = False,
        silent: bool = False,
    ) -> None:
        """`stopped` is called when the match ends or pauses. A demo is silent and unlogged."""
        super().__init__(stage)
        self.blinks = self.for_children = demo
        self.busy = not demo
        self._countdown = Span(now_ns, now_ns + COUNTDOWN_NS) if countdown else None
        self.match = Match(setup, options, now_ns + COUNTDOWN_NS * countdown, entries)
        self.tally = Tally(setup.state, entries)
        self._stopped = stopped
        self._demo = demo
        self._robots = Robots(setup.robots, stage.rng, setup.state.rules)
        self._commentary = (
            None if demo or silent else Commentary(stage, self.match, self._countdown)
        )
        self._paying: list[Paying] = []
        self._refresh()

    def advance(self, now_ns: int, settled_ns: int, presses: list[Press]) -> None:
        match, commentary = self.match, self._commentary
        presses = [p for p in presses if (p.source is Source.BOT) == (p.seat in match.robots)]
        self.stage.emit(*self._robots.edges_due(now_ns))
        for event in match.advance(now_ns, settled_ns, presses):
            self._take_in(event, now_ns)
            if commentary:
                commentary.on_event(event, now_ns)
        if commentary and now_ns >= commentary.deadline_ns:
            commentary.advance(now_ns)
        self._refresh()
        if match.phase in (Phase.PAUSED, Phase.DONE):
            self._stopped(now_ns)

    def shown(self, now_ns: int) -> None:
        window = self.match.appear(now_ns)
        self._robots.see_card(window.slappable, window.shown_ns)
        if self._commentary:
            self._commentary.card_appeared()
        self.stage.emit(Appeared(window.state.cards, window.slappable, window.shown_ns))
        self._refresh()

    def _take_in(self, event: MatchEvent, now_ns: int) -> None:
        self.tally.count(event, self.match.state)
        if is_logged(event) and not self._demo:
            self.stage.emit(event)
        elif isinstance(event, Paid):
            flying = [paying for paying in self._paying if paying.span.end_ns > now_ns]
            span = Span(now_ns, now_ns + _PAYING_NS)
            self._paying = [*flying, Paying(event.seat, event.to_seat, span)]
        elif event is Phase.TURN:
            self._robots.offer_turn(self.match.state.next_to_lay, now_ns)

    def _refresh(self) -> None:
        self.drawing = self.match.phase is Phase.DRAWING
        timed = (self.match, self._robots, self._commentary)
        self.deadline_ns = min(each.deadline_ns for each in timed if each)

    def screen(self, now_ns: int) -> TableScreen:
        counting = self._countdown if self._countdown and now_ns < self._countdown.end_ns else None
        paying = tuple(paying for paying in self._paying if paying.span.end_ns > now_ns)
        return table_screen(
            self.stage, self.match, self.tally, now_ns, counting, paying, self._demo
        )

    def lamps(self, now_ns: int) -> Iterable[int]:
        """Nothing here reads the card that is showing."""
        match = self.match
        if self._demo:
            return range(1, self.stage.settings.seats + 1) if on_the_beat(now_ns) else ()
        if match.phase in (Phase.TURN, Phase.FLYING):
            return (match.state.next_to_lay,)
        return (match.pickup.took.seat,) if match.pickup else ()
