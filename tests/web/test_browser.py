import itertools
import json
import random
import re
import tomllib
from pathlib import Path

import httpx
import pytest
from playwright.sync_api import expect

from trove.cases import HOUSE_RULES
from trove_ai import Bot, Game, View
from trove_ai.games.trove.beliefs import tile_odds
from trove_ai.games.trove.collapse import protected_paths
from trove_ai.table import Table
from web.browsing import DESKTOP, PHONE, click_move, log_lines, share_token, wait_for_question
from web.serving import FOUR, new_table, replaying, serving, unfinished_game

#: Each seat's screen, and some decisions that its game must include.
GAMES = {
    "knight": (DESKTOP, {"knight-turn", "defeat", "level-card"}),
    "goblins": (PHONE, {"assign", "spawn", "move", "pay", "retreat"}),
    "dragon": (PHONE, {"dragon-turn", "gem-offer"}),
    "cave": (DESKTOP, {"rotate", "call-tile", "cave-turn"}),
}


def rehearsals(seat, line_up):
    """For each of some seeds, the game that a table will play, and the person's decisions in it."""
    for seed in range(60):
        table, decisions = Table(Game(seats=line_up, seed=seed), humans=[seat], bot="greedy"), []
        while table.advance():
            view = table.game.view(seat)
            decisions.append(view)
            table.play(seat, Bot("greedy", seed=0).choose(view))
        yield seed, table.game, decisions


def kinds_of_choice(views):
    return {view.to_json()["decision"]["kind"] for view in views if len(view.legal_actions()) > 1}


def sit(client, visit, seat="knight", *, look=None, **wanted):
    table, seats = new_table(client, humans=[seat], **wanted)
    page = visit(table["seats"][seat]["link"], **(look or {}))
    return share_token(page, seats[seat]), seats[seat]


def places(page, selector):
    return set(page.locator(selector).evaluate_all("all => all.map(one => one.dataset.place)"))


def reach_first_step(page, knight):
    while wait_for_question(page) and knight.get()["view"]["decision"]["kind"] != "knight-turn":
        click_move(page, knight.get())
    return knight.get()


@pytest.mark.parametrize("seat", FOUR)
def test_a_whole_game_by_clicking(client, visit, seat):
    size, expected = GAMES[seat]
    by_length = sorted(rehearsals(seat, FOUR), key=lambda each: len(each[2]))
    seed = next(
        seed
        for seed, game, views in by_length
        if game.winners and kinds_of_choice(views) >= expected
    )
    page, person = sit(client, visit, seat, look={"size": size}, seats=FOUR, seed=seed)
    asked = set()
    while (step := wait_for_question(page)) is not None:
        state = person.get(start=step)
        kind = state["view"]["decision"]["kind"]
        if kind not in asked:
            check_question(page, kind, state)
        asked.add(kind)
        click_move(page, state)
    assert asked >= expected
    state = person.get()
    (winner,) = state["result"]["winners"]
    expect(page.locator(".prompt h2")).to_have_text(
        "You win!" if winner == seat else f"Won by {winner.title()}"
    )
    assert page.locator(".log li").all_text_contents() == log_lines(state["steps"])


def check_question(page, kind, state):
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert page.inner_text(".prompt h2") != "Your move"
    assert not any(word in page.inner_text(".stage") for word in ("undefined", "NaN", "[object"))
    if kind == "defeat":
        assert page.locator(".strip.fight .die").count() == state["view"]["knight"]["dice"]


def test_the_collapse_shows_what_may_go_and_why_the_rest_stays(client, visit):
    seed, first = min(
        (
            (seed, number)
            for seed, _, views in rehearsals("dragon", FOUR[:3])
            for number, view in enumerate(views)
            if len(actions := view.legal_actions()) > 1 and actions[0].kind == "remove"
        ),
        key=lambda each: each[1],
    )
    table, seats = new_table(client, seats=FOUR[:3], humans=["dragon"], seed=seed)
    for _ in range(first):
        seats["dragon"].play_once()
    state = seats["dragon"].wait_for_turn()
    page = visit(table["seats"]["dragon"]["link"], size=PHONE)
    expect(page.locator(".doomed")).to_have_count(len(state["actions"]))
    removable = {action["text"].removeprefix("remove ") for action in state["actions"]}
    assert places(page, ".cell.target") == removable
    paths = protected_paths(View.from_json(state["view"])).values()
    legs = {frozenset(leg) for path in paths for leg in itertools.pairwise(path)}
    assert page.locator(".protected").count() == len(legs)
    page.click('[data-place="0,0"]')
    expect(page.locator(".inspector")).to_contain_text("It must stay: it is the tile of")
    page.click(f'[data-place="{min(removable)}"]')
    expect(page.locator(".log")).to_contain_text(
        f"The Dragon removes the tile at {min(removable)}."
    )


def test_two_browsers_meet_through_the_lobby_and_play(server, visit):
    lobby = visit(server.url, size=PHONE)
    lobby.select_option("select[name=goblins]", "person")
    lobby.click("text=Start the game")
    links = [lobby.get_by_label(f"Link for {seat}").input_value() for seat in ("Knight", "Goblins")]
    assert links[0] != links[1]
    knight, goblins = visit(links[0]), visit(links[1], size=PHONE)
    expect(goblins.locator(".prompt h2")).to_have_text("Waiting for Knight (person)…")
    while wait_for_question(knight) and not knight.locator('[data-action="end"]').count():
        knight.locator(".action").first.click()
    knight.click('[data-action="end"]')
    wait_for_question(goblins)
    expect(knight.locator(".prompt h2")).to_have_text("Waiting for Goblins (person)…")
    lobby.goto(server.url)
    lobby.on("dialog", lambda dialog: dialog.accept())
    lobby.click(".table-row summary")
    assert lobby.get_by_label("Link for Knight").input_value() == links[0]
    for page in (knight, goblins):
        page.close()
    lobby.click("text=Delete this table")
    expect(lobby.locator(".table-row")).to_have_count(0)


def test_the_lobby_sets_every_house_rule(server, visit):
    lobby = visit(server.url, size=PHONE)
    lobby.click("text=House rules and options")
    for name in ("sprints_per_turn", "bombs_per_step", "pillars_per_turn"):
        lobby.fill(f"[name={name}]", str(HOUSE_RULES[name]))
    lobby.select_option("[name=cave_pays]", label="A whole card")
    lobby.check("[name=summons_pass]")
    with lobby.expect_request("**/tables/*/**") as asked:
        lobby.click("text=Start the game")
    table = asked.value.url.split("/tables/")[1].split("/")[0]
    view = server.client.get(f"/tables/{table}").json()["view"]
    assert view["options"] == {"round_limit": 60, **HOUSE_RULES}


def test_a_cards_name_is_shown_as_text(client, visit):
    name = "<img src=x><b>Spring</b>"
    sample = Path(__file__).parents[1] / "samples" / "components-2-trove.toml"
    components = tomllib.loads(sample.read_text("utf-8"))
    components["cave"]["cards"] = [{"name": name, "effect": "light", "count": 54}]
    page, cave = sit(client, visit, "cave", seats=FOUR, components=components)
    while wait_for_question(page) and not cave.get()["view"]["cave"]["cards"]:
        click_move(page, cave.get())
    expect(page.locator(".log")).to_contain_text(name)
    assert name in page.inner_text(".panels")
    assert page.locator("img[src=x], b:text-is('Spring')").count() == 0


def test_two_browsers_play_a_whole_game_and_keep_their_secrets(client, visit):
    table, seats = new_table(client, humans=["knight", "goblins"], options={"round_limit": 2})
    pages = {
        seat: share_token(visit(each["link"]), seats[seat]) for seat, each in table["seats"].items()
    }
    clicked = set()
    while not (public := seats[None].get())["result"]:
        mover = public["to_move"]
        state = seats[mover].get()
        if state["revision"] != public["revision"]:
            continue
        # The page makes a forced move itself, but only where that gives nothing away.
        if len(state["actions"]) > 1 or mover == "goblins":
            expect(pages[mover].locator(".stage")).to_have_attribute(
                "data-step", str(state["step_count"])
            )
            click_move(pages[mover], state)
            clicked.add(mover)
        seats[None].get(revision=state["revision"])
    assert clicked == set(pages)
    for page in pages.values():
        expect(page.locator(".prompt h2")).to_have_text("Nobody wins")
    assert "The Goblins draw a card of" in pages["goblins"].inner_text(".log")
    assert "The Goblins draw a card of" not in pages["knight"].inner_text(".log")
    assert pages["knight"].locator(".player.goblins .face-down").count() > 0
    assert pages["goblins"].locator(".player.goblins .face-down").count() == 0


def test_the_hint_the_odds_the_guide_and_the_keyboard(client, visit):
    page, knight = sit(client, visit)
    state = reach_first_step(page, knight)

    page.keyboard.press("h")
    expect(page.locator(".advice")).to_contain_text("Hint:")
    assert page.locator(".action.hinted").count() == 1

    page.get_by_label("Odds on dark tiles").select_option("wild")
    odds = tile_odds(View.from_json(state["view"]))
    shown = [f"{each['wild']:.0%}" for each in odds.values()]
    expect(page.locator(".odds text")).to_have_text(shown)

    page.click("text=How to play")
    expect(page.locator("dialog")).to_contain_text("roll a 6")
    expect(page.locator("dialog")).to_contain_text("David Somerville")
    page.keyboard.press("Escape")

    way = next(each["direction"] for each in state["actions"] if each["kind"] == "step")
    arrow = {"north": "Up", "east": "Right", "south": "Down", "west": "Left"}[way]
    page.focus('[data-place="0,0"]')
    page.keyboard.press(f"Arrow{arrow}")
    page.keyboard.press("Enter")
    expect(page.locator(".log")).to_contain_text(f"The Knight steps {way}.")

    wait_for_question(page)
    page.click("text=Undo")
    expect(page.locator(".log")).not_to_contain_text("The Knight steps")
    assert wait_for_question(page) == state["step_count"]
    assert len(places(page, ".cell")) == len(state["view"]["tiles"])


def test_the_bots_steps_are_shown_one_at_a_time(client, visit):
    page, knight = sit(client, visit, look={"pace": "fast"})
    before = reach_first_step(page, knight)["step_count"]
    page.evaluate(
        """() => {
            const caption = document.querySelector('.caption');
            window.captions = [];
            new MutationObserver(() => captions.push(caption.textContent))
                .observe(caption, { childList: true });
        }"""
    )
    page.dblclick('[data-action="end"]')
    wait_for_question(page)
    first, *others = knight.get(start=before)["steps"]
    assert first["action"]["text"] == "end"
    assert {step["mover"] for step in others} == {"chance", "goblins"}
    captions = iter(page.evaluate("captions"))
    assert all(step["text"] in captions for step in others)


def test_a_game_without_a_module_is_played_on_its_text(server, visit):
    page = visit(server.url)
    page.get_by_role("radio", name="Kuhn").check()
    expect(page.locator("h1")).to_have_text("Kuhn")
    page.click("text=Start the game")
    expect(page.locator(".plain-drawing")).to_contain_text("second: ?")
    page.click('[data-action="bet"]')
    assert wait_for_question(page) is None
    expect(page.locator(".plain-drawing")).to_contain_text("moves: bet")


def test_a_bot_takes_a_seat_from_the_menu(client, visit):
    page, first = sit(client, visit, "first", game="kuhn")
    page.get_by_role("button", name="Seats").click()
    page.select_option("dialog select[name=first]", "easy")
    expect(page.locator(".prompt")).to_have_attribute("data-mode", "over")
    assert first.get()["bots"]["first"] == "easy"


def test_the_page_outlasts_a_restart_and_explains_a_bad_link(tmp_path, visit, problems):
    with serving(tmp_path / "db") as server:
        page, first = sit(server.client, visit, "first", game="kuhn")
        wait_for_question(page)
    expect(page.locator("#notice")).to_contain_text("cannot be reached")
    with serving(tmp_path / "db", port=httpx.URL(server.url).port):
        page.click('[data-action="bet"]')
        assert wait_for_question(page) is None
        page.goto(f"{server.url}#table={first.path.split('/')[-1]}&token=<b>cut")
        expect(page.locator("main")).to_contain_text("This token opens no seat")
    assert all("Failed to load resource" in problem for problem in problems)
    problems.clear()


def test_a_replay_from_any_side_with_its_chart(tmp_path, visit):
    game = unfinished_game()
    with replaying(game, tmp_path, "seat=all") as server:
        page = visit(server.link)
        expect(page.locator(".replay h2")).to_have_text(f"Step 1 of {game.step_count}")
        page.click(".transport .primary")
        expect(page.locator(".stage")).to_have_attribute("data-step", str(game.step_count - 1))
        expect(page.locator(".transport .primary")).to_have_text("Play")
        hand = game.to_json()["position"]["dragon"]["cards"]
        expect(page.locator(".player.dragon .dragon-card")).to_have_count(len(hand))

        page.get_by_label("Point of view").select_option("knight")
        expect(page.locator(".player.dragon .face-down")).to_have_count(len(hand))
        assert page.locator(".dragon-card, .remembered").count() == 0
        page.get_by_label("Previous step").click()
        page.keyboard.press("ArrowLeft")
        expect(page.locator(".caption")).to_have_text(game.history("knight")[-3].text)

        page.wait_for_selector(".chart[data-done]")
        table = server.link.rpartition("=")[2]
        verdicts = server.client.get(f"/tables/{table}/review").json()["verdicts"]
        for seat in FOUR:
            points = page.get_attribute(f'.series[data-seat="{seat}"]', "points").split()
            assert len(points) == len(verdicts) > 5
        page.context.close()
        assert server.stderr() == ""


def test_a_record_from_under_older_rules_opens_at_its_end_with_its_steps_readable(tmp_path, visit):
    game, bot = Game(seats=FOUR, seed=5), Bot("greedy", seed=0)
    while "knight: end" not in game.to_json()["steps"][:-10]:
        game.play(bot.choose(game.view(game.to_move)))
    record = game.to_json() | {"rules": 0}
    record["steps"][record["steps"].index("knight: end")] = "knight: attack"
    old = Game.from_json(record)
    old.play(old.legal_actions()[-1])
    with replaying(old, tmp_path, "seat=all") as server:
        page = visit(server.link)
        counter = page.locator(".replay h2")
        expect(counter).to_have_text(f"Step {game.step_count} of {old.step_count}")
        expect(page.locator(".comment")).to_contain_text("older rules")
        page.get_by_label("First step").click()
        expect(page.locator(".caption")).to_have_text(old.history(None)[0].text)
        page.click(".transport .primary")
        expect(page.locator(".stage")).to_have_attribute("data-step", str(old.step_count - 1))
        expect(page.locator(".comment")).not_to_contain_text("older rules")
        page.get_by_label("Point of view").select_option("goblins")
        page.get_by_label("First step").click()
        expect(page.locator(".log li")).to_have_text([old.history("goblins")[0].text])
        page.context.close()
        assert server.stderr() == ""


def varied_scenes():
    """A scene for each kind of decision and of action that many games bring up."""
    scenes = {}
    for seed in range(80):
        game = Game(seats=FOUR[: 3 + seed % 2], seed=seed, chance="manual")
        bot, dice = Bot("random" if seed % 4 < 2 else "greedy", seed=0), random.Random(seed)
        while not game.over:
            seat, actions = game.to_move, game.legal_actions()
            view = game.view(None if seat == "chance" else seat)
            if seat == "chance":
                move = dice.choices(*zip(*game.outcomes().items(), strict=True))[0]
            else:
                move = bot.choose(view)
            for key in {(seat, each.kind, *each.args) for each in actions} - scenes.keys():
                scenes[key] = {
                    "view": view.to_json(),
                    "actions": [action.to_json() for action in view.legal_actions()],
                    "descriptions": [
                        view.describe(each).to_json() for each in view.legal_actions()
                    ],
                    "steps": [s.to_json() for s in game.history(None, max(game.step_count - 3, 0))],
                }
            game.play(move)
    return list(scenes.values())


def test_every_decision_and_action_is_drawn(server, visit):
    scenes = varied_scenes()
    assert len({scene["view"]["decision"]["kind"] for scene in scenes}) >= 30
    page = visit(server.url)
    pictures = page.wait_for_selector(".art-sheet", state="attached").inner_html()
    drawn = page.evaluate(
        """async (scenes) => {
            const game = (await import("./static/games/trove/index.js")).default;
            const { board, panels, show } = game.createBoard({});
            return JSON.parse(scenes).map((scene) => {
                show({ ...scene, bots: {} });
                const icons = scene.actions.map((it) => game.actionIcon(it, scene.view)?.outerHTML);
                return `${icons} ${board.outerHTML} ${panels.outerHTML}`;
            });
        }""",
        json.dumps(scenes),
    )
    for text in drawn:
        assert not re.search(r"undefined|null|NaN|\[object", text)
        assert all(f'id="{name}"' in pictures for name in re.findall(r'href="#([^"]+)"', text))
