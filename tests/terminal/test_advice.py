"""The dial, the turn's clock, and what hints and reviews say that their figures are."""

import re

import pytest

from trove_ai import Bot, Game
from trove_ai.table import Table


def test_the_dial_and_the_turns_time_are_saved_and_can_be_changed(run):
    def saved():
        table = Table.load("game.json").to_json()["table"]
        return {seat: bot["spec"] for seat, bot in table["bots"].items()}, table["turn_time"]

    flags = "--human knight --skill 0.4 --skill Dragon=0.1 --turn-time 2 --save game.json"
    run(f"play --seats knight,goblins,dragon {flags}", "quit")
    specs = {"goblins": "expert:skill=0.4", "dragon": "expert:skill=0.1"}
    assert "up to 2 s a turn" in run("play --resume game.json", "quit").out
    assert saved() == (specs, 2)
    run("play --resume game.json --turn-time 0.5 --skill goblins=1", "quit")
    assert saved() == (specs | {"goblins": "expert:skill=1"}, 0.5)


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ("--skill 40", "from 0 to 1"),
        ("--skill 0,4", "--skill 0.4"),
        ("--skill =0.4", "seat is missing"),
        ("--skill first=0 --bot first=hard", "two bots"),
        ("--turn-time -1", "turn_time must be"),
    ],
)
def test_a_wrong_skill_or_time_is_explained(run, flags, words):
    shown = run(f"play --game kuhn {flags}")
    assert shown.status != 0
    assert words in shown.err


def test_a_hint_gives_its_reason_and_its_plan_in_words_and_a_lone_seat_no_chance(run, monkeypatch):
    found, analyse = [], Bot.analyse

    def quickly(bot, view, **_):
        found.append(analyse(bot, view, iterations=20, among=["place excavation", "place logging"]))
        return found[0]

    monkeypatch.setattr(Bot, "analyse", quickly)
    shown = run("play --game caverna --seats dwarves --human dwarves --seed 1", "hint").prose
    view = Game("caverna", seats="dwarves", seed=1).view("dwarves")
    assert found[0].reason in shown
    assert f"The plan: {view.describe(found[0].best).label}; " in shown
    assert "grows with the final score" in shown
    assert not re.search("to win|chance of winning", shown)


@pytest.mark.parametrize("command", ["analyse", "analyse --at 1", "replay --print"])
def test_a_lone_seats_review_shows_its_value_and_no_chances(run, command):
    game = Game("caverna", seats="dwarves", seed=1)
    game.play("place logging")
    game.save("game.json")
    shown = run(f"{command} game.json --seat all --bot expert:iterations=20")
    assert shown.status == 0, shown.err
    assert "value" in shown.out.lower()
    assert not re.search(r"(?i)chances|100%", shown.out)
