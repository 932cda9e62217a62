import pytest

from slapjack_pi.engine.rules import make_rules
from slapjack_pi.engine.state import deal
from slapjack_pi.referee.handicap import AutoHandicap
from slapjack_pi.referee.record import Call, CardTiming, MatchSetup, PlayedCard, RaceTimes, Slap
from slapjack_pi.units import MS, SECOND, to_ns


def race(*times_ms, taker=9, cards=10, game=""):
    """Seat 1's time first; None for a seat that did not run. By default a robot takes the pile."""
    times_ns = {seat: to_ns(ms) for seat, ms in enumerate(times_ms, start=1) if ms is not None}
    return RaceTimes(times_ns, taker, False, cards, game)


def card(*wrong_slappers):
    slaps = tuple(Slap(seat, 400 * MS, Call.WRONG) for seat in wrong_slappers)
    return PlayedCard(CardTiming(SECOND, {}), slaps, (), 0)


def handicap(earlier=(), seats=2, game="slapjack", time_limit_ns=None):
    children = range(1, seats + 1)
    state = deal(make_rules(game), children, 1, 0)
    return AutoHandicap(
        MatchSetup(game, state, time_limit_ns, {}, frozenset(children), tuple(earlier))
    )


def after(entries, handicap):
    for entry in entries:
        (handicap.race_run if isinstance(entry, RaceTimes) else handicap.card_played)(entry)
    return [ns / MS for _, ns in sorted(handicap.head_starts_ns().items())]


def head_starts(earlier, now=(), **table):
    return after(now, handicap(earlier, **table))


def about(*times_ms, within=15):
    return pytest.approx(times_ms, abs=within)


SETTLED = [race(500, 300)] * 12
EQUALS = [race(400, 400)] * 12
GAP = 247


def test_nobody_has_a_head_start_before_the_first_race():
    assert head_starts([]) == [0, 0]


def test_one_race_gives_the_slower_seat_a_little_more_than_the_gap():
    assert head_starts([], [race(500, 300)]) == head_starts(SETTLED) == [GAP, 0]


def test_head_starts_are_whole_milliseconds_up_to_a_second_and_a_half():
    assert head_starts([race(500.777, 300.123)]) == [248, 0]
    assert head_starts([race(5000, 200)]) == [1500, 0]


@pytest.mark.parametrize("distracted", [race(3000, 300), race(500, 3000), race(None, 300)])
def test_one_distracted_moment_changes_little(distracted):
    assert head_starts([*SETTLED, distracted]) == about(GAP, 0, within=16)


def test_a_child_who_keeps_missing_cards_gets_more():
    assert head_starts([race(500, 300), race(500, 300), race(None, 300)] * 4)[0] > GAP + 40


@pytest.mark.parametrize("guess_ms", [50, 120, 220])
def test_a_lucky_guess_is_not_taken_for_speed(guess_ms):
    assert head_starts([*SETTLED, race(guess_ms, 300)] * 2) == [GAP, 0]


def test_a_guess_in_the_very_first_race_is_not_either():
    assert head_starts([race(120, 300), *SETTLED]) == [GAP, 0]


def test_one_freak_slap_counts_for_far_less_five_races_later():
    assert head_starts([*SETTLED, race(240, 300)]) == about(105, 0)
    assert head_starts([*SETTLED, race(240, 300), *SETTLED[:5]])[0] > 0.8 * GAP


def test_dawdling_for_small_piles_earns_next_to_nothing():
    cheating = [race(500, 600, cards=3), race(500, 600, cards=5), race(500, 300, cards=25)] * 4
    assert head_starts(cheating) == about(GAP, 0, within=5)


def test_a_sprint_at_the_end_of_one_game_is_held_against_dawdling_in_the_next():
    sprinted = [race(500, 600)] * 9 + [race(500, 300)] * 3
    assert head_starts(sprinted, [race(500, 600, taker=s) for s in (1, 2, 2, 1)])[0] > GAP / 2


def test_a_child_who_gets_a_little_quicker_keeps_most_of_the_head_start():
    improved = [race(460, 300, taker=seat) for seat in (1, 2, 2, 1)]
    assert head_starts(SETTLED, improved)[0] > head_starts([], improved)[0] + 20


def test_swapped_seats_are_noticed_in_the_first_race_and_swapping_back_too():
    swapped = [race(300, 500)] * 12
    assert head_starts(SETTLED, swapped[:1]) == [0, GAP]
    assert head_starts(SETTLED + swapped) == about(0, GAP, within=70)
    assert head_starts(SETTLED + swapped, SETTLED[:1]) == [GAP, 0]


@pytest.mark.parametrize(("seats", "recalled"), [(3, 200), (8, 75)])
def test_a_large_table_recalls_fewer_races(seats, recalled):
    quick, usual = race(300, *[400] * (seats - 1)), race(*[400] * seats)
    assert any(head_starts([quick] + [usual] * (recalled - 1), seats=seats))
    assert not any(head_starts([quick] + [usual] * recalled, seats=seats))


def test_one_quick_first_race_does_not_wipe_out_the_evening():
    now = [race(400, 600, taker=1), race(520, 600, taker=2)]
    assert head_starts(SETTLED, now)[0] > 0.75 * GAP


def test_another_game_counts_with_its_times_scaled_to_this_one():
    at_slapjack = [race(550, 330, game="slapjack")] * 12
    assert head_starts(at_slapjack, game="snap") == about(1.235 * (625 - 375), 0, within=1)


def test_this_game_soon_outweighs_another():
    elsewhere, here = race(500, 300, game="snap"), race(600, 264)
    assert (
        head_starts([elsewhere] * 6, [here] * 12)[0]
        > head_starts([race(440, 264)] * 6, [here] * 12)[0] + 50
    )


def test_adding_up_fruit_is_learnt_by_itself():
    assert head_starts([race(500, 300, game="slapjack")], game="five") == [0, 0]
    assert head_starts([race(500, 300, game="five")], game="slapjack") == [0, 0]
    assert head_starts([race(500, 300, game="five")], game="five") == [GAP, 0]


@pytest.mark.parametrize(("game", "trend"), [("slapjack", -1), ("irish-snap", 1)])
def test_each_extra_seat_moves_the_share_of_the_gap_the_same_way(game, trend):
    tables = [([race(900, *[300] * (seats - 1), cards=0)], seats) for seats in range(2, 9)]
    slowest = [head_starts(races, seats=seats, game=game)[0] for races, seats in tables]
    assert slowest == sorted(set(slowest))[::trend]


def test_a_seat_that_was_never_timed_gets_nothing_and_gives_nothing():
    assert head_starts([race(500, 300, None)], seats=3) == [GAP, 0, 0]


def test_a_seat_that_stopped_racing_is_nobodys_yardstick():
    assert head_starts([race(500, 300, 160), *SETTLED[:3]], seats=3) == [GAP, 0, 0]


def test_wandering_off_neither_loses_a_head_start_nor_earns_much():
    assert head_starts(SETTLED + [race(None, 300)] * 50) == about(GAP + 26, 0, within=1)


def test_only_the_seats_that_learn_are_compared():
    assert head_starts([], [race(500, 300, 150, taker=3, cards=30)]) == [GAP, 0]


def test_a_seat_gets_help_for_each_card_that_it_is_behind_up_to_a_limit():
    won_two = race(400, 400, taker=1, cards=2)
    assert head_starts([], [won_two, race(400, 400, taker=2, cards=12)]) == [60, 0]
    assert head_starts([], [won_two, race(400, 400, taker=2, cards=100)]) == [200, 0]


def test_cards_add_up_over_a_game_and_decide_who_won_it():
    races = [race(400, 400, taker=seat, cards=cards) for seat, cards in ((2, 6), (1, 8), (2, 6))]
    assert head_starts([], races) == [24, 0]
    assert head_starts(races) == [40, 0]


def test_in_the_shed_goal_the_seat_that_picked_up_is_behind():
    assert head_starts([], [race(400, 400, taker=2, cards=5)], game="irish-snap") == [0, 80]


def game_won_by(seat, *times_ms, cards=30):
    return [race(*times_ms, taker=seat, cards=cards)._replace(first=True)]


def test_each_game_behind_earns_a_little_up_to_three_however_many_cards_it_was_lost_by():
    lost = game_won_by(2, 400, 400)
    assert head_starts(lost) == head_starts(game_won_by(2, 400, 400, cards=1)) == [40, 0]
    assert head_starts(lost * 5) == [120, 0]
    assert head_starts(lost + game_won_by(1, 400, 400)) == [0, 0]


def test_a_latecomer_is_not_behind_by_games_that_it_did_not_play():
    earlier = (game_won_by(1, 400, 400) + game_won_by(2, 400, 400)) * 2
    assert head_starts(earlier, [race(400, 400, 400)], seats=3) == [0, 0, 0]


def test_help_fades_as_the_game_goes_on():
    races = [race(400, 400, taker=1, cards=2), race(400, 400, taker=2, cards=12)]
    assert head_starts([], [card()] * 55 + races) == [30, 0]
    assert head_starts([], [card()] * 110 + races) == [0, 0]


def test_at_a_big_table_the_last_child_without_a_pile_is_all_but_given_one():
    races = [race(*[400] * 8, taker=2 + number % 7, cards=1) for number in range(14)]
    first, *others = head_starts([], races, seats=8)
    assert first > 400 > 10 > max(others)


def test_a_wrong_slap_gives_the_others_a_head_start_until_the_next_race():
    assert head_starts(EQUALS, [card(2)]) == [28, 0]
    assert head_starts(EQUALS, [card(2)] * 2) == [112, 0]
    assert head_starts(EQUALS, [card(2)] * 9) == [400, 0]
    assert head_starts(EQUALS, [card(2), race(400, 400)]) == [0, 0]


def test_only_a_game_with_no_time_limit_stops_learning():
    long_game = [race(500, 300, taker=1), race(500, 300, taker=2)] + [card()] * 201 + EQUALS
    assert head_starts([], long_game) == [GAP, 0]
    assert head_starts([], long_game, time_limit_ns=600 * SECOND)[0] < GAP / 3


def test_a_newcomer_starts_afresh_and_a_seat_that_left_is_forgotten():
    table = handicap([race(500, 300, 200)] * 12, seats=3)
    table.seat_changed(3, present=False)
    assert after([], table) == [GAP, 0]
    table.seat_changed(1, present=True)
    assert after([], table) == [0, 0]
    assert after([race(600, 300)], table) == about(370.5, 0, within=1)
    table.seat_changed(1, present=True)
    assert after([race(400, 300)], table) == about(123.5, 0, within=2)
