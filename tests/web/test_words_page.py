"""The page shows the engine's words, and asks before a move that cannot be made good."""

import re

import pytest
from playwright.sync_api import expect

from caverna import scenes as caverna
from trove.boards import board, cards, collapsing, loot
from trove_ai import Game
from web.browsing import PHONE, wait_for_question
from web.staging import staged

PLAYS = {"dragon": {"plays": [{"cards": ["claw", "flame"], "effect": "eat", "amount": 7}]}}
WOOD = {"wood-gathering": {"wood": 1}}


@pytest.fixture(scope="module")
def links(tmp_path_factory):
    scenes = {
        "change": board("E K", knight={"loot": loot(4)}),
        "sprint": board("E K X X .", knight={"hearts": 3, "revive": False}).play("sprint"),
        "tribe": board("E .m . X .", turn="goblins", moon=[1, 3, 3]).play("move moon"),
        "pit": board("E . KP", knight={"hearts": 2, "loot": loot(3)}),
        "ability": board("E K .", knight={"hearts": 8, "level_cards": cards("die", "shield")}),
        "dragon": board("E D", turn="dragon", components=PLAYS),
        "collapse": collapsing(
            ". . . .\nE K P .",
            knight={"bombs": 3},
            cave={"must_place": True, "goblins": loot(2)},
            decision={"kind": "cave-turn"},
        ),
        "feeding": caverna.feeding(food=1, sheep=2, forest="p", boar=2),
        "begging": caverna.feeding(food=1),
        "trade": caverna.scene(gold=2, grain=1, spaces=WOOD),
        "rooms": caverna.adventurers(people=[7, 7], wood=9, stone=9).play("place logging"),
        "cells": caverna.scene().play("place slash-and-burn"),
    }
    games = {name: each.game for name, each in scenes.items()}
    games["cross"] = Game(seats="knight,goblins,cave", seed=1)
    with staged(tmp_path_factory.mktemp("words") / "tables.sqlite", games) as found:
        yield found


@pytest.fixture
def sit(links, visit):
    def sit(name):
        page = visit(links[name], size=PHONE)
        assert wait_for_question(page) is not None
        return page

    return sit


def button(page, action):
    return page.locator(f'.prompt-body > .actions [data-action="{action}"]')


def press(page, name):
    page.locator(".prompt").get_by_role("button", name=name).click()


def in_sight(page, *selectors):
    for selector in selectors:
        expect(page.locator(selector)).to_be_in_viewport(ratio=1)


def test_change_is_shown_and_asked_about_once_and_her_figures_are_in_sight(sit):
    page = sit("change")
    in_sight(page, ".vitals", ".prompt > header")
    expect(page.locator(".vitals .stat .stat")).to_contain_text(["5/5", "4 gold"])
    expect(button(page, "buy step")).to_contain_text("a card worth 4; 3 gold of change, lost")
    button(page, "buy step").click()
    expect(button(page, "end")).to_contain_text("throws away 3 gold")
    asked_at = wait_for_question(page)
    button(page, "end").dblclick()
    expect(page.locator(".prompt h2")).to_have_text("Are you sure?")
    press(page, "Back")
    assert wait_for_question(page) == asked_at
    button(page, "end").click()
    press(page, "Yes: End turn")
    expect(page.locator(".log")).to_contain_text("The Goblins roll")
    log = page.inner_text(".log")
    assert "ends the turn" not in log and "draw a card" not in log


def test_a_sprints_ends_are_priced_and_a_deadly_one_is_asked_about(sit):
    page = sit("sprint")
    expect(page.locator('.price[data-at="2,0"]')).to_have_text("1")
    expect(page.locator('.price.warned[data-at="4,0"]')).to_have_text("⚠2")
    assert page.locator('.price[data-at="0,0"]').count() == 0
    page.click('.cell[data-place="4,0"]')
    expect(page.locator(".prompt .danger")).to_contain_text("This kills you")
    press(page, "Yes")
    expect(page.locator(".prompt")).to_contain_text("The Knight is dead")


def test_a_tribes_ways_are_priced_and_two_seats_pay_to_the_deck(sit):
    page = sit("tribe")
    expect(page.locator('.price[data-at="4,0"] text')).to_have_text(["3", "1"])
    page.click('.cell[data-place="2,0"]')
    expect(page.locator(".prompt")).to_contain_text("goes back to the deck")


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("pit", "until you roll a 6, which slays the dragon"),
        ("dragon", "Claw + flame: eat up to 7 cards of each tribe hit (needs 1 more flame)"),
        ("cross", "This one becomes the Entrance"),
    ],
)
def test_the_question_is_this_positions(sit, name, words):
    expect(sit(name).locator(".prompt")).to_contain_text(words)


def test_the_cave_is_told_what_it_can_do_in_the_collapse(sit):
    page = sit("collapse")
    expect(page.locator(".prompt")).to_contain_text("No tile is left to lay.")
    expect(page.locator(".player.cave .playing-card")).to_have_count(1)
    button(page, "end").click()
    expect(page.locator(".prompt")).to_contain_text("takes 3, and 2 for bombs")


def test_feeding_warns_first_and_then_breeding_explains_the_lack_of_room(sit):
    page = sit("feeding")
    expect(page.locator(".notes")).to_contain_text("3 short")
    button(page, "feed").click()
    expect(page.locator(".prompt .danger")).to_contain_text("beg for 3 food, and lose 9 points")
    press(page, "Yes")
    expect(page.locator(".prompt")).to_contain_text("cannot breed: no place is free")
    expect(page.locator(".notes")).to_have_text("3 begging markers.")
    expect(page.locator(".log")).to_contain_text("cannot feed all their people")


def test_begging_that_cannot_be_avoided_still_waits_for_a_click(sit):
    page = sit("begging")
    expect(button(page, "feed")).to_contain_text("You will beg for 3 food")
    button(page, "feed").click()
    expect(page.locator(".log")).to_contain_text("take 3 begging markers")


def test_a_trade_waits_for_a_pick_and_a_finished_turn_ends_unasked(sit):
    page = sit("trade")
    button(page, "trade").dblclick()
    button(page, "convert gold").click()
    press(page, "Back")
    assert wait_for_question(page) == 0
    for action in ("trade", "convert gold", "spend gold 2"):
        button(page, action).click()
    expect(page.locator(".log li")).to_have_text(["The Dwarves trade 2 gold for 1 food."])

    assert wait_for_question(page) == 3
    page.click('.offer[data-key="wood-gathering"]')
    expect(page.locator(".prompt h2")).to_have_text("Place person 2")
    press(page, "Undo")
    expect(page.locator(".prompt h2")).to_have_text("Place person 1")


def test_loot_and_rooms_are_priced_and_hint_and_undo_stay_in_sight(sit):
    page = sit("rooms")
    expect(page.locator(".listing")).to_contain_text("Strength 8: a stable")
    in_sight(page, ".prompt button:text-is('Hint')", ".prompt button:text-is('Undo')")
    button(page, "loot furnish").click()
    expect(page.locator('.offer[data-key="cooking-cave"]')).to_contain_text("Costs 1 stone.")
    page.locator('.offer[data-key="fodder-chamber"]').scroll_into_view_if_needed()
    in_sight(page, ".purse", ".prompt > header")


def test_a_cells_description_follows_the_board(sit):
    page = sit("cells")
    page.click('.plot[data-key="2,3"]')
    page.click('.plot[data-key="2,2"]')
    expect(page.locator(".about")).to_contain_text(re.compile("2,2: Field|2,3: Meadow"))


def test_an_ability_whose_card_has_no_heart_left_is_struck_out(sit):
    page = sit("ability")
    struck = page.locator(".player.knight .tag:has(s)")
    expect(struck).to_have_count(0)
    button(page, "sprint").click()
    expect(struck).to_have_text([re.compile("needs 8 hearts$")])
