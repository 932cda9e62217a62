import os
from types import SimpleNamespace

import pytest

from slapjack_pi.panel import gpiod_chip
from slapjack_pi.settings import file
from slapjack_pi.system.power import on_the_box, shut_down, watch_power_button


@pytest.mark.parametrize(
    "group", ["", "0::/user.slice/session-3.scope", "0::/user.slice/app.slice/slapjack.service"]
)
def test_a_pc_is_never_switched_off(computer, group):
    computer.write("proc/self/cgroup", group)
    assert not on_the_box()
    assert shut_down() is None
    assert computer.ran == []


def test_the_box_asks_logind_and_reports_a_refusal(computer):
    computer.write("proc/self/cgroup", "0::/system.slice/slapjack.service\n")
    assert shut_down() is None
    assert computer.ran == ["systemctl --no-ask-password poweroff"]
    computer.answers["poweroff"] = (1, "Access\ndenied\n")
    assert shut_down() == "Access denied"


@pytest.mark.parametrize(("pin", "watched"), [("4", ["4"]), ("none", [])])
def test_the_image_watches_the_power_pin_of_the_settings(computer, monkeypatch, pin, watched):
    computer.write("etc/systemd/system/slapjack-state.service", "[Unit]")
    computer.write("slapjack.toml", f"pins.power = {pin}")
    monkeypatch.setattr(file, "default_path", lambda: computer.root / "slapjack.toml")
    monkeypatch.setattr(gpiod_chip, "GpiodChip", lambda: SimpleNamespace(device="/dev/gpiochip1"))
    commands = []
    monkeypatch.setattr(os, "execvp", lambda _, command: commands.append(command))
    watch_power_button()
    assert [command[-2:] for command in commands] == [["/dev/gpiochip1", bcm] for bcm in watched]
