import json
from pathlib import Path

import pytest

from caverna.scenes import scene
from trove.boards import COMPONENTS, board
from trove_ai import Bot, Game
from trove_ai.frontends.terminal._secrets import plainly_forced
from trove_ai.table import Table

KNIGHT = "play --human knight --bot greedy --seed 3"
KUHN = "play --game kuhn --seed 1"
SAMPLE = Path(__file__).parent / "samples" / "table-1.json"


def steps(path="trove-1.json"):
    return json.loads(Path(path).read_text())["steps"]


@pytest.mark.parametrize(
    "flags", ["--seats knight,goblins,dragon,cave", "--game caverna --seats dwarves", "--game kuhn"]
)
def test_a_game_between_bots_is_told_and_ends_with_its_board(run, flags):
    shown = run(f"play {flags} --bot greedy --seed 7 --save game.json")
    game = Table.load("game.json").game
    assert shown.status == 0
    assert f"{game}\n" in shown.out
    assert f"Result: {game.result}" in shown.out
    assert game.history(None)[-1].text in shown.prose
    assert "\x1b" not in shown.out


def test_bots_get_a_heading_each_round_and_a_board_only_now_and_then(run):
    shown = run("play --bot greedy --seed 7 --board-every 2 --save game.json").out
    rounds = Table.load("game.json").game.view(None).to_json()["round"]
    assert shown.count("── Round ") == rounds > 2
    assert shown.count("Knight   [K]") == (rounds - 1) // 2 + 1
    assert run("play --bot greedy --seed 7 --board-every 2 --save game.json --force").out == shown


@pytest.mark.parametrize(
    "flags", ["--human goblins", "--game caverna --seats dwarves --human dwarves"]
)
def test_a_person_can_finish_by_numbers_and_is_never_asked_a_forced_move(run, flags):
    shown = run(f"play {flags} --bot greedy --seed 2 --save game.json", *["2", "1"] * 1500)
    assert "Result: " in shown.out
    assert "There is no move 2" not in shown.out


def test_words_in_any_case_and_numbers_play_the_same(run):
    run(KNIGHT, "  WALLS  South north", "Step East")
    run(KNIGHT, "1", "1")
    assert steps("trove-1.json") == steps("trove-2.json")
    assert "knight: step east" in steps()


@pytest.mark.parametrize(
    ("line", "answer"),
    [
        ("0", "There is no move 0; choose from 1 to 6"),
        ("9" * 5000, "There is no move 999"),
        ("dance", "'dance' is not a move or a command"),
        ("step north", "Cannot play 'step north'"),
        ("bomb up", "write it as 'bomb north|east|south|west'"),
        ("bomb", "Did you mean one of these? 4 bomb north 5 bomb south Opens that wall"),
        ("\x1b[2J[bold]", r"'\x1b[2J[bold]' is not a move"),
        ("save no/such/folder.json", "must be a file in an existing folder"),
        ("save a\0b", "must be a file in an existing folder"),
        ("HELP", "Go back to your last choice."),
        ("log", "A dark sun tile goes to 0,0."),
    ],
    ids=lambda value: ascii(value[:20]),
)
def test_a_line_that_is_no_move_is_answered_and_changes_nothing(run, line, answer):
    shown = run(KNIGHT, "1", line)
    assert answer in shown.prose
    assert "\x1b" not in shown.out
    assert steps()[-1] == "knight: walls north south"


def test_undo_goes_back_to_the_last_choice(run):
    assert "no choice by knight to undo" in run(KNIGHT, "undo", "1", "end", "undo").out
    assert steps()[-1] == "knight: walls north south"


def test_a_hint_is_from_the_seats_own_view(run, monkeypatch):
    asked, analyse = [], Bot.analyse
    monkeypatch.setattr(
        Bot, "analyse", lambda bot, view, **_: asked.append(view) or analyse(bot, view)
    )
    shown = run(["play", "--resume", str(SAMPLE), "--save", "game.json"], "hint")
    assert "Hint: " in shown.out
    assert asked == [Table.load(SAMPLE).game.view("second")]


def test_a_person_sees_only_their_own_card_until_the_end(run):
    theirs, own = Game("kuhn", seed=1).to_json()["position"]["cards"]
    shown = run(f"{KUHN} --human second", "board", "log", "help").out
    assert f"second: {own}" in shown
    assert f"first: {theirs}" not in shown
    assert f"dealt a {theirs}" not in shown
    assert "Seed" not in shown


def test_a_forced_move_is_skipped_on_a_shared_screen_only_if_no_hand_could_change_it():
    kinds = set()
    for seed in range(12):
        game = Game(seats="knight,goblins,dragon,cave", seed=seed)
        table = Table(game, bot="greedy")
        while table.step() and not game.over:
            if len(game.legal_actions()) == 1:
                public, plain = game.view(None), plainly_forced(game)
                worlds = (public.sample(each) for each in range(50 if plain else 50_000))
                assert plain == all(len(world.legal_actions()) == 1 for world in worlds)
                kinds.add((game.legal_actions()[0].kind, plain))
            else:
                assert not plainly_forced(game)
    assert kinds >= {("end", True), ("end", False), ("lay", False), ("pay", False)}


def test_a_move_that_only_a_rare_hand_would_change_is_not_skipped():
    # This tribe could pay 5 for the Bat only with the deck's one 2 and its one 3.
    deck = [{"count": count, "size": size, "gold": 1} for size, count in ((1, 38), (2, 1), (3, 1))]
    scene = board(
        "E m",
        turn="goblins",
        goblins={"mustering": True},
        moon=[1, 1],
        components={"goblins": {"cards": deck}},
    )
    assert scene.legal() == {"end"}
    assert not plainly_forced(scene.game)


def test_among_people_an_undo_that_showed_something_needs_agreement(run):
    start = "play --human knight,goblins --seed 3"
    run(start, "1", "step east", "undo", "no")
    run(start, "1", "step east", "undo", "yes")
    assert "knight: step east" in steps("trove-1.json")
    assert "knight: step east" not in steps("trove-2.json")


def test_a_resumed_game_goes_on_as_if_never_stopped(run):
    run(f"{KNIGHT} --save whole.json", *["1"] * 12)
    assert "trove-ai play --resume trove-1.json" in run(KNIGHT, *["1"] * 5, "quit").out
    run("play --resume trove-1.json", *["1"] * 7)
    assert Path("trove-1.json").read_text() == Path("whole.json").read_text()


def test_flags_reseat_a_resumed_game(run):
    run(KNIGHT, "1")
    run("play --resume trove-1.json --human goblins --bot knight=beginner")
    table = Table.load("trove-1.json")
    assert (table.humans, table.players["knight"].spec) == (("goblins",), "beginner")


def test_save_takes_any_name_and_asks_before_replacing_a_file(run):
    Path("notes.txt").write_text("mine")
    shown = run(KNIGHT, "save notes.txt", "n", "save [red]My Game.json", "1")
    assert Path("notes.txt").read_text() == "mine"
    assert "--resume '[red]My Game.json'" in shown.out
    assert steps("[red]My Game.json")[-1] == "knight: walls north south"


def test_a_cards_name_is_shown_as_text(run):
    name = "<b>Spring</b> [red]{x}"
    deck = {"cards": [{"name": name, "effect": "light", "count": 54}]}
    game = Game(seats="knight,goblins,cave", components=COMPONENTS | {"cave": deck}, seed=1)
    Table(game, humans=["cave"], bot="greedy").save("game.json")
    assert name in run("play --resume game.json", *["1"] * 10).prose


def test_a_failing_player_does_not_lose_the_game(run):
    Path("cheat.py").write_text("class Cheat:\n    def choose(self, view): return 'deal king'\n")
    shown = run(f"{KUHN} --human first --bot py:cheat.py:Cheat", "bet")
    assert (shown.status, steps("kuhn-1.json")[-1]) == (2, "first: bet")


@pytest.mark.parametrize(
    ("flags", "error"),
    [
        ("--human wizard", "unknown seat 'wizard'"),
        ("--human knight --bot meduim", "did you mean 'medium'"),
        ("--bot dragon=easy", "unknown seat 'dragon'"),
        ("--bot knight=", "SEAT=SPEC"),
        ("--human knight --bot knight=easy", "both to a person and to a bot"),
        ("--bot easy --bot hard", "one --bot or --skill"),
        ("--resume missing.json", "cannot read missing.json"),
        ("--resume notes.txt", "not valid JSON"),
        ("--resume notes.txt --seed 1", "has its own"),
        ("--save notes.txt", "notes.txt exists"),
        ("--save no/folder.json", "existing folder"),
        ("--delay nan", "delay"),
        ("--board-every -1", "0 or more"),
    ],
)
def test_bad_flags_get_one_line_and_status_2(run, flags, error):
    Path("notes.txt").write_text("mine")
    shown = run(f"play {flags}")
    assert (shown.status, shown.out, shown.err.count("\n")) == (2, "", 1)
    assert error in shown.err
    assert [(path.name, path.read_text()) for path in Path().iterdir()] == [("notes.txt", "mine")]


def resumed(run, start, *typed):
    game = Game.from_json(start.game.to_json() | {"chance": "auto"})
    Table(game, humans=[game.to_move], bot="greedy").save("game.json")
    return run("play --resume game.json", *typed).prose, Table.load("game.json").game


def test_the_menu_has_the_engines_question_costs_and_warnings(run):
    shown, _ = resumed(run, board("E K X", knight={"hearts": 1, "revive": False}))
    assert "knight: Your turn, Knight You have 1 step." in shown
    assert "step east Costs 1 heart; 1 step. This kills you, and the Goblins win." in shown


def test_a_trade_spends_nothing_until_it_is_picked(run):
    shown, game = resumed(run, scene(grain=1), "trade", "7", "")
    assert "1 convert grain You get 1 food. Costs 1 grain." in shown
    assert "'7' is not in this list" in shown and game.step_count == 0
    steps = run("play --resume game.json", "trade", "Convert Grain", "log").prose
    assert "The Dwarves trade 1 grain for 1 food." in steps


def test_a_finished_turn_ends_unasked(run):
    start = scene(grain=1, spaces={"wood-gathering": {"wood": 1}})
    _, game = resumed(run, start, "place wood-gathering")
    assert [str(step.action) for step in game.history(None)] == ["place wood-gathering", "end"]
