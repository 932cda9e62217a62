"""Which scene follows which.

    lobby -> (practice) -> game -> results -> lobby

An empty lobby takes turns with a demo. A practice or a game can pause, and a pause or the results
can replay close races. An overlay leads back to the pause or the results, or else to the lobby.
"""

import random
from collections.abc import Callable
from dataclasses import replace

from ..edges import MENU, Press, Signal, Source
from ..referee.match import MatchOptions, Phase
from ..referee.record import Abandoned, LogEntry, MatchSetup, StoredMatch
from ..session.evening import Session
from ..session.lineup import Lineup
from ..session.scores import Scores
from ..settings.model import Settings
from ..units import SECOND
from ..view.common import Mood, SeatView
from ..view.cues import SoundEffect
from ..view.evening import RestScreen
from ..view.table import Coach
from .effects import ShutDown
from .game import GameScene
from .lobby import ROBOTS_WAIT_NS, LobbyScene
from .menu.pages import root_page
from .menu.scene import Page
from .overlays import REST_AFTER_NS, OverlayStage
from .pause import PauseScene
from .play import PlayScene
from .practice import PracticeScene
from .replay import CloseRaces
from .results import ResultsScene
from .still import StillScene

_GOODNIGHT_NS = 6 * SECOND
_REMATCH_WAIT_NS = 5 * SECOND
_DEMO_CARDS = 24
_DEMO_SEATS = 4


class Flow(OverlayStage):
    def __init__(
        self,
        settings: Settings,
        rng: random.Random,
        now_ns: int,
        *,
        bots: int = 0,
        scores: Scores | None = None,
        unfinished: StoredMatch | None = None,
    ) -> None:
        """An `unfinished` match may have only its results left to show."""
        super().__init__(settings, rng, now_ns)
        self._stored_scores = scores or Scores()
        self.session = Session(settings.game, self._stored_scores, bots)
        self._game: GameScene | None = None
        self._pause: PauseScene | None = None
        self._results: ResultsScene | None = None
        if unfinished:
            self._resume(unfinished, now_ns)
        else:
            self.session.new_evening()
            self._invite(now_ns)
        self._store_scores()

    def advance(self, now_ns: int, settled_ns: int, signals: list[Signal]) -> None:
        seats = [s.seat for s in signals if isinstance(s, Press) and s.source is not Source.BOT]
        for seat in seats:
            if seat != MENU and isinstance(self.scene, PracticeScene):
                asked = self.scene.screen(now_ns).coach in (Coach.SLAP, Coach.TURN)
                self.session.attendance.practice_press(seat, asked)
            elif seat != MENU and self._robots_are_alone():
                self._give_up()
                self._lobby(now_ns)
        super().advance(now_ns, settled_ns, signals)
        if MENU in seats:
            self._pause_for_parent(now_ns)
        self._store_scores()

    def _store_scores(self) -> None:
        if self.session.scores != self._stored_scores:
            self._stored_scores = self.session.scores
            self.emit(self.session.scores)

    def carry_on(self, now_ns: int) -> None:
        self._rest_ns = now_ns + REST_AFTER_NS
        if self._pause:
            self._pause.stop_countdown()
            self.go(self._pause)
        elif self._results:
            self._results.restart_part(now_ns)
            self.go(self._results)
        elif self._game:
            self.go(self._game)
        else:
            self._invite(now_ns)

    # From the lobby to the results

    def _invite(self, now_ns: int) -> None:
        self.say("join")
        self._lobby(now_ns)

    def _lobby(self, now_ns: int) -> LobbyScene:
        self.go(lobby := LobbyScene(self, now_ns, self.session, self._practise, self._demo))
        return lobby

    def _demo(self, now_ns: int) -> None:
        seats = range(1, min(self.settings.seats, _DEMO_SEATS) + 1)
        lineup = Lineup(self.session.game, robots=dict.fromkeys(seats, "hard"))
        setup = replace(lineup.setup(self.settings, self._seed()), time_limit_ns=None)
        options = MatchOptions(self.rng, live=True, stop_after=_DEMO_CARDS)
        self.go(PlayScene(self, now_ns, setup, options, self._lobby, demo=True))

    def _robots_are_alone(self) -> bool:
        """Then a child's press stops their game, and joins the next."""
        match = self.scene.match if isinstance(self.scene, PlayScene) else None
        return match is not None and match.robots.keys() == match.state.hands.keys()

    def _practise(self, now_ns: int) -> None:
        session = self.session
        rules = self.settings.rules_for(session.game)

        def deal(now_ns: int) -> None:
            setup = session.begin(self.settings, self._seed())
            self.emit(setup)
            self._play(setup, (), now_ns, countdown=bool(session.children))

        def practised(now_ns: int) -> None:
            session.end_practice()
            deal(now_ns)

        if self.settings.practice and session.needs_practice(rules):
            lineup = session.lineup(self.settings.seats)
            self.go(PracticeScene(self, now_ns, lineup, rules, practised))
        else:
            deal(now_ns)

    def _play(
        self, setup: MatchSetup, entries: tuple[LogEntry, ...], now_ns: int, countdown: bool = False
    ) -> GameScene:
        attendance = self.session.attendance
        self._game = GameScene(self, now_ns, setup, entries, attendance, self._stopped, countdown)
        self.go(self._game)
        return self._game

    def _resume(self, stored: StoredMatch, now_ns: int) -> None:
        game = self._play(stored.setup, stored.entries, now_ns)
        self.session.resume(stored.setup, game.match.state, game.tally.stats)
        game.match.pause_asked = True
        game.advance(now_ns, now_ns, [])
        if self._pause:
            self.say("finish_last_game")
            if self.session.robots_play_alone:
                self._pause.deadline_ns = now_ns + ROBOTS_WAIT_NS

    def _stopped(self, now_ns: int) -> None:
        game = self._game
        assert game
        match = game.match
        if match.phase is Phase.DONE:
            self._leave_game(game)
            outcome = self.session.count(match.setup, match.state, game.tally.stats)
            races = game.close_races
            self._results = ResultsScene(self, now_ns, self.session, outcome, races, self._play_on)
            self.go(self._results)
        elif game.lost_its_players:
            self._give_up()
            self._lobby(now_ns).count_down(now_ns, _REMATCH_WAIT_NS)
        else:
            self._pause_over(game, game.close_races, game.paused_by_parent, game.resume, now_ns)

    def _pause_for_parent(self, now_ns: int) -> None:
        if isinstance(self.scene, PracticeScene):
            self._pause_over(self.scene, CloseRaces(), True, self.scene.resume, now_ns)
        elif self.scene is self._game:
            self.scene.menu_button(now_ns)

    def _pause_over(
        self,
        scene: GameScene | PracticeScene,
        races: CloseRaces,
        by_parent: bool,
        resume: Callable[[int], None],
        now_ns: int,
    ) -> None:
        def go_on(now_ns: int) -> None:
            self._pause = None
            resume(now_ns)
            self.go(scene)

        self.say("paused_by_parent" if by_parent else "paused")
        table, attendance = scene.screen(now_ns), self.session.attendance
        self._pause = PauseScene(self, table, attendance, races, by_parent, go_on)
        self.go(self._pause)

    def _play_on(self, pressed: bool, now_ns: int) -> None:
        was_last = self._results and self._results.of_last_game and self.session.last_game
        self._results = None
        if was_last:
            self.goodnight(now_ns)
        elif pressed:
            self._lobby(now_ns).count_down(now_ns, _REMATCH_WAIT_NS)
        else:
            self._lobby(now_ns)

    def _leave_game(self, game: GameScene) -> None:
        self.session.stop(game.match.setup, game.match.state, game.tally.stats, game.match.races)
        self._game = None

    def _give_up(self) -> None:
        self._pause = self._results = None
        if self._game:
            self._leave_game(self._game)
            self.emit(Abandoned())

    def _seed(self) -> int:
        return self.rng.getrandbits(48)

    # The grown-ups' menu

    def _menu_page(self) -> Page:
        return root_page(self, self)

    def _close_menu(self, now_ns: int) -> None:
        super()._close_menu(now_ns)
        if self.session.last_game:
            self.say("last_game")

    def new_game(self, now_ns: int) -> None:
        self._give_up()
        self._invite(now_ns)

    def new_children(self, now_ns: int) -> None:
        self._give_up()
        self.session.new_children()
        self._lobby(now_ns)
        self.say("new_children", "join")

    def goodnight(self, now_ns: int) -> None:
        tucked_in = sorted(self.session.children) or range(1, self.settings.seats + 1)
        screen = RestScreen(tuple(SeatView(seat, mood=Mood.ASLEEP) for seat in tucked_in))
        self.session.last_game = False
        self.emit(SoundEffect.LULLABY)
        self.say("goodnight")
        until_ns = now_ns + _GOODNIGHT_NS
        self.go(StillScene(self, screen, lambda _: self.emit(ShutDown()), until_ns, False))
