"""Whole games on the companion's page, at a phone's size. `pytest -s` prints the counts of taps."""

import contextlib
import statistics
from collections import defaultdict
from urllib.parse import urlsplit

import pytest

from trove_ai.games.trove import DEFAULT_COMPONENTS
from web.browsing import PHONE, _place, expect
from web.real_table import People
from web.serving import FOUR, serving

pytestmark = pytest.mark.heavy

#: The line-up, the bots, and a seed that makes for a short game.
GAMES = {
    "dragon": (FOUR[:3], ["dragon"], 31),
    "cave": ([*FOUR[:2], "cave"], ["cave"], 9),
    "dragon and cave": (FOUR, ["dragon", "cave"], 4),
    "knight": (FOUR[:3], ["knight"], 3),
    "goblins": (FOUR[:3], ["goblins"], 2),
}
#: In case a change to the script makes a game long.
ROUNDS = 6
#: Two steps that are one thing on the table.
HALVES = {
    *(("sprint", "to"), ("move", "to"), ("spawn", "at"), ("place-gem", "at")),
    *(("reveal", "walls"), ("at", "walls"), ("place", "lay")),
}


class Phone:
    """The page, and the last answer that the server gave it."""

    def __init__(self, page, client):
        self.page, self.client = page, client
        #: For each turn, the taps of each thing that happened in it.
        self.turns = defaultdict(list)
        self.last_kind = None

    def start(self, seats, bots, seed):
        # The form offers no seed, and no bot that is as quick and as steady as the script.
        def pin(route):
            body = route.request.post_data_json
            assert (body["seats"], list(body["bots"])) == (seats, bots)
            route.continue_(post_data=body | {"seed": seed, "bots": dict.fromkeys(bots, "greedy")})

        self.page.route("**/api/v1/companions?", pin, times=1)
        for seat in FOUR:
            who = "easy" if seat in bots else "person" if seat in seats else "nobody"
            self.page.select_option(f"select[name={seat}]", who)
        self.page.click("text=House rules")
        self.page.fill("input[name=round_limit]", str(ROUNDS))
        self.page.click("text=Start the game")
        self.page.wait_for_selector(".companion")
        self.path = f"/companions/{self.page.url.partition('#game=')[2]}"
        self.settle(-1)

    def settle(self, revision):
        self.page.wait_for_selector(
            f'.companion[aria-busy=false]:not([data-revision="{revision}"])', state="attached"
        )
        self.state = self.client.get(self.path).json()

    def tap(self, selector):
        revision = self.state["revision"]
        self.page.click(selector)
        self.settle(revision)

    def report(self, option):
        action, view = option["action"], self.state["view"]
        button, taps = f'.prompt [data-action="{action["text"]}"]', []
        if "place" in action or action["kind"] == "step":
            taps = [f'.cell.target[data-place="{_place(action, view)}"]']
            others = [each["action"] for each in self.state["options"] if each is not option]
            taps += [button] * any(each.get("place", 0) == action.get("place") for each in others)
        else:
            folded = option["group"] and not self.page.locator(button).count()
            taps = [f'[data-group="{option["group"]}"]', button] if folded else [button]
        for selector in taps[:-1]:
            self.page.click(selector)
        self.tap(taps[-1])
        things = self.turns[view["round"], view["turn"]]
        second_half = things and (self.last_kind, action["kind"]) in HALVES
        things.append(len(taps) + (things.pop() if second_half else 0))
        self.last_kind = action["kind"]

    def play(self, people, until=lambda state: False):
        while not until(self.state) and (option := people.next_report(self.state)):
            self.report(option)


def has_a_wrong_button(state):
    return (state["view"]["decision"] or {}).get("kind") in ("knight-turn", "assign")


def enter_a_wrong_step_and_undo_it(phone, people):
    right, before = people.next_report(phone.state), phone.state["view"]
    wrong = next(
        each
        for each in phone.state["options"]
        if each is not right and each["action"]["kind"] in ("end", "bomb", "assign")
    )
    phone.tap(f'.prompt [data-action="{wrong["action"]["text"]}"]')
    assert phone.state["view"] != before
    phone.tap("button:text-is('Undo')")
    assert phone.state["view"] == before
    phone.report(right)


def correct_her_bombs(phone, people):
    while option := people.catch_up(phone.state):
        phone.report(option)
    bombs = phone.state["view"]["knight"]["bombs"]
    bombs += -1 if bombs else 1
    revision = phone.state["revision"]
    phone.page.click("button:text-is('Correct')")
    phone.page.select_option("dialog label:has-text('Bombs') select", str(bombs))
    phone.settle(revision)
    phone.page.click("dialog >> text=Close")
    people.correct({"knight": {"bombs": bombs}})
    expect(phone.page.locator(".player.knight")).to_contain_text(f"{bombs} bomb")


@pytest.fixture(scope="module")
def restart(tmp_path_factory):
    """Kills `restart.server`, and starts another in its place."""
    db = tmp_path_factory.mktemp("companion") / "db"
    with contextlib.ExitStack() as stack:

        def again():
            assert again.server.stderr() == ""
            again.server.kill()
            port = urlsplit(again.server.url).port
            again.server = stack.enter_context(serving(db, port=port, name="companion"))
            return again.server

        again.server = stack.enter_context(serving(db, name="companion"))
        yield again


@pytest.mark.parametrize("name", GAMES)
def test_two_people_play_a_whole_game(name, restart, visit, allow_refusals):
    seats, bots, seed = GAMES[name]
    people = People(seats, bots, seed, {"round_limit": ROUNDS})
    page = visit(restart.server.link, size=PHONE)
    phone = Phone(page, restart.server.client)
    phone.start(seats, bots, seed)
    phone.play(people, has_a_wrong_button)
    enter_a_wrong_step_and_undo_it(phone, people)

    shown, phone.client = page.inner_text(".side"), restart().client
    page.reload()
    phone.settle(-1)
    assert page.inner_text(".side") == shown

    correct_her_bombs(phone, people)
    phone.play(people)
    expect(page.locator(".prompt[data-mode=over]")).to_contain_text(people.table.view.prompt)
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    things = [taps for turn in phone.turns.values() for taps in turn]
    worst = max(statistics.mean(turn) for turn in phone.turns.values())
    print(
        f"\nbot as {name}: {len(phone.turns)} turns, {len(things)} things, {sum(things)} taps; "
        f"most for one thing {max(things)}; most a thing in one turn {worst:.2f}"
    )
    assert worst <= 2


def test_a_component_file_a_roll_by_the_app_a_tile_out_of_the_set_and_the_way_back(
    restart, visit, allow_refusals, tmp_path
):
    server = restart.server
    file = tmp_path / "mine.toml"
    file.write_text(DEFAULT_COMPONENTS.read_text().replace('"default"', '"mine"'), "utf-16")
    page = visit(server.link, size=PHONE)
    page.set_input_files("input[type=file]", file)
    phone = Phone(page, server.client)
    phone.start(FOUR[:3], ["dragon"], 1)
    view = phone.state["view"]
    assert (view["components"]["name"], view["options"]["round_limit"]) == ("mine", ROUNDS)

    for _ in range(5):
        phone.tap("text=Draw for us")
        expect(page.locator(".chores")).to_contain_text("face down at")
    for selector in (
        "text=Something else",
        "[data-group=Fire]",
        "[data-action='reveal open fire']",
    ):
        page.click(selector)
    expect(page.locator("dialog")).to_contain_text("component file may be wrong")
    phone.tap("text=Yes, it is there")
    assert phone.state["view"]["tiles"][0]["content"] == "fire"

    page.click("button:text-is('Log')")
    phone.tap("dialog [data-index='2']")
    assert len(phone.state["view"]["tiles"]) == 2
    page.click(".brand")
    page.click(".earlier a")
    expect(page.locator(".cell .back")).to_have_count(2)
