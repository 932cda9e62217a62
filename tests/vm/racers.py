"""Runs in the emulated machine: two seats race for every slappable card, until the game ends.

It touches only the pins, and follows the cards in the match log with the public `Game`.
"""

import json
import os
import time
from pathlib import Path

from slapjack_pi import Game

GAP_NS = 1_000_000
PULLS = {
    seat: os.open(f"/run/pins/sim_gpio{bcm}/pull", os.O_WRONLY) for seat, bcm in ((1, 10), (2, 9))
}
[LOG] = Path("/var/lib/slapjack/matches").glob("*.jsonl")


def set_button(seat, down):
    os.pwrite(PULLS[seat], b"pull-down" if down else b"pull-up", 0)


def race(first, second):
    # The first write is slower, while the emulator translates the code.
    set_button(first, False)
    due_ns = time.monotonic_ns() + GAP_NS
    set_button(first, True)
    while time.monotonic_ns() < due_ns:
        pass
    set_button(second, True)
    # The winner bounces, so that a stamp taken after the bounce would make it lose.
    set_button(first, False)
    set_button(first, True)
    time.sleep(0.15)
    set_button(first, False)
    set_button(second, False)


def records():
    return [json.loads(line) for line in LOG.read_text().split("\n")[:-1]]


def await_card(number, meanwhile):
    """The record of that card once it is played out, or None if the game is over."""
    while True:
        for _ in range(6):
            found = records()
            if len(cards := [each["card"] for each in found if "card" in each]) >= number:
                return cards[number - 1]
            if any("time_up" in each for each in found):
                time.sleep(0.25)
                meanwhile = list
                if time.time() - LOG.stat().st_mtime > 10:
                    return None
            time.sleep(0.25)
        meanwhile()


def main():
    # Ahead of the game, but behind the kernel's interrupt threads.
    os.sched_setscheduler(0, os.SCHED_FIFO, os.sched_param(10))
    header = records()[0]
    seats = sorted(PULLS, key=lambda seat: seat != header["first"])
    rules = {name: header["rules"][name] for name in ("slap", "penalty", "lead", "out_on")}
    game = Game(header["game"], hands=[header["hands"][str(seat)] for seat in seats], rules=rules)
    races = []
    while not game.over:
        game.lay()
        first, second = (1, 2) if len(races) % 2 else (2, 1)
        slap = (lambda: race(first, second)) if game.slappable else list  # noqa: B023
        if not (card := await_card(game.result().cards, slap)):
            break
        ran = {seat: ns for seat, ns, call in card["slaps"] if call in ("ran", "after")}
        if ran and len(ran) == len(card["slaps"]):
            # A card is logged at its verdict, which the second press may just miss.
            gap_ns = ran[second] - ran[first] if len(ran) == 2 else None
            races.append([first, card["deciders"], gap_ns])
            print("race", json.dumps(races[-1]), flush=True)
        game.play_out({seats.index(seat) + 1: 300 for seat in card["deciders"]})


main()
