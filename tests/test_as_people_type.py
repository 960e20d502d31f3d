"""Files, specs, seat lists and flags as people save, paste and type them."""

import json
import os
import re
from pathlib import Path

import pytest

from trove_ai import Bot, FormatError, Game, Table, UsageError, View, arena
from trove_ai.cli import main

SAMPLES = Path(__file__).parent / "samples"
GAMES = ["trove", "caverna"]
NBSP = "\u00a0"


def everywhere(data, change):
    if isinstance(data, dict):
        return {change(key): everywhere(value, change) for key, value in data.items()}
    return [everywhere(each, change) for each in data] if isinstance(data, list) else change(data)


def as_float(value):
    return float(value) if type(value) is int else value


def shouted(value):
    return f" {value.upper()} " if isinstance(value, str) and value != "default" else value


def reversed_keys(data):
    return json.loads(json.dumps(data), object_pairs_hook=lambda pairs: dict(pairs[::-1]))


@pytest.mark.parametrize("game", [*GAMES, "kuhn"])
@pytest.mark.parametrize("change", [as_float, shouted])
@pytest.mark.parametrize("form", [reversed_keys, json.dumps])
def test_views_and_saved_tables_read_the_same_with_floats_and_in_capitals(game, change, form):
    view = View.from_json((SAMPLES / f"view-1-{game}.json").read_text())
    assert View.from_json(form(everywhere(view.to_json(), change))) == view

    played = Game.load(SAMPLES / f"record-1-{game}.json")
    table = Table(played, humans=played.seats[:1], bot="easy")
    again = Table.from_json(form(everywhere(table.to_json(), change)))
    assert (again.game.to_json(), again.humans) == (played.to_json(), table.humans)


def test_the_default_components_are_known_to_the_network_in_any_order():
    # With components that it does not know, the search would mix rollouts into its values.
    game = Game("caverna", seed=1)
    view = game.view(game.to_move)
    again = View.from_json(reversed_keys(view.to_json()))
    first, second = (Bot("expert", seed=1).analyse(each, iterations=20) for each in (view, again))
    assert first.actions == second.actions


def test_a_finished_record_reads_the_same_in_capitals():
    game = Game("kuhn", seed=1)
    game.play("bet")
    game.play("bet")
    assert Game.from_json(everywhere(game.to_json(), shouted)).result == game.result


@pytest.mark.parametrize("seed", [1.5, 2.0**60])
def test_a_number_that_is_not_whole_or_may_have_been_rounded_is_refused(seed):
    with pytest.raises(FormatError, match="seed: should be a valid integer"):
        Game.from_json(Game("kuhn").to_json() | {"seed": seed})


@pytest.mark.parametrize("game", GAMES)
def test_a_component_file_may_be_pasted_from_a_web_page(game, tmp_path):
    source, pasted = SAMPLES / f"components-1-{game}.toml", tmp_path / "set.toml"
    text = re.sub(r"= (\d+)\b", r"= \1.0", source.read_text("utf-8"))
    pasted.write_text(text.replace(" = ", f"{NBSP}=\u202f").replace("    ", NBSP * 4), "utf-16")
    assert (
        Game(game, components=pasted).to_json()["components"]
        == (Game(game, components=source).to_json()["components"])
    )


@pytest.mark.parametrize("quote", ['"', "'", '"""', "'''"])
def test_a_no_break_space_within_quotes_is_kept(quote, tmp_path):
    file, spec = tmp_path / "t.toml", f"cmd:my{NBSP}bot #{'.' * 99}"
    file.write_text(f"[bots] # it's\na{NBSP}= {quote}{spec}{quote}\nb{NBSP}= 'easy'", "utf-8")
    assert arena.read_tournament(file)["bots"] == {"a": spec, "b": "easy"}


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("game = \u201ckuhn\u201d", r"line 1.*at '\\u201ckuhn"),
        ("```toml\ndeals = 3\n```", "line 1.*at '```toml'"),
        ('components = "C:\\sets\\mine.toml"', r"Unescaped '\\'"),
        ('format = "1"\n[bots]', "without quotes"),
        ('components = "\\u0000"\n[bots]', "no file has such a name"),
    ],
)
def test_toml_that_cannot_be_read_is_refused_with_the_cause(text, words, tmp_path):
    (file := tmp_path / "t.toml").write_text(text, "utf-8")
    with pytest.raises(FormatError, match=words):
        arena.read_tournament(file)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (" \n", "is empty"),
        ('{"format": 1,\n}', "at '}' after '.*1,'|trailing comma"),
        ('// mine\n{"format": 1}', "at '// mine'"),
        ('{"format": 1, "Format": 1}', "'format' is given twice"),
    ],
)
def test_json_that_cannot_be_read_is_refused_with_the_cause(text, words):
    with pytest.raises(FormatError, match=words):
        View.from_json(text)


@pytest.mark.parametrize(
    "change",
    [
        {"goblins": {"tribes": {"moon": {"count": 1}, "Moon": {"count": 2}}}},
        {"decision": {"kind": "knight-turn", "Kind": "sprint"}},
    ],
)
def test_no_key_hides_another_that_differs_in_case(change):
    with pytest.raises(FormatError, match="given twice"):
        View.from_json(Game(seed=1).view("knight").to_json() | change)


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs a named pipe")
def test_a_saved_table_cannot_make_its_reader_wait_on_a_pipe(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    seating = {"format": 1, "bots": {"first": {"spec": "hard", "weights": str(pipe)}}}
    table = Table.from_json(Game("kuhn").to_json() | {"table": seating})
    with pytest.raises(UsageError, match="ordinary file"):
        table.step()


@pytest.mark.parametrize("number", ["20", " 20 ", "2e1", "20.0", "2_0"])
def test_a_spec_takes_a_whole_number_however_it_is_written(number):
    view = Game("kuhn", seed=1).view("first")
    assert Bot(f"{NBSP}ISMCTS: Iterations={number},\r\n").analyse(view).iterations == 20


@pytest.mark.parametrize(
    ("setting", "words"),
    [("iterations=1,000", "a comma"), ("time=0,5", "a comma"), ("iterations=1.000", "ambiguous")],
)
def test_a_spec_with_an_ambiguous_number_is_refused(setting, words):
    with pytest.raises(FormatError, match=words):
        Bot(f"ismcts:{setting}")


@pytest.mark.parametrize(
    "line",
    [
        "MATCH Random GREEDY --Game Kuhn --SEATS First;Second",
        "match random greedy \u2014game kuhn \u2013-seats first,second,",
        "match --seats first, second random greedy --game=kuhn",
        "match --seats=first, second random greedy --game kuhn",
    ],
)
def test_flags_may_be_in_any_case_pasted_with_dashes_or_have_spaces_in_a_list(line, capsys):
    assert main([*line.split(), "--deals", "1", "--workers", "0", "--json"]) == 0
    report = json.loads(capsys.readouterr().out)
    assert (report["game"], report["seats"]) == ("kuhn", ["first", "second"])
