import json
import random
import re

from playwright.sync_api import expect

from trove_ai import Game
from trove_ai.table import Table
from web.browsing import PHONE, share_token, wait_for_question
from web.serving import new_table

# Playwright's own click waits two frames for the element to settle, which a whole game cannot
# afford. This waits for the step's question, and gives a point only if nothing covers it.
POINT_AT = """async ([step, selector]) => {
    const asked = () => document.querySelector(
        `.stage[data-step="${step}"] .prompt[data-mode="ask"]`);
    for (const deadline = Date.now() + 30000; !asked() && Date.now() < deadline; )
        await new Promise((resolve) => setTimeout(resolve, 2));
    const element = asked() && document.querySelector(selector);
    if (!element) throw new Error(`no ${selector} at step ${step}`);
    element.scrollIntoView({ block: "nearest" });
    const { x, y, width, height } = element.getBoundingClientRect();
    const point = [x + width / 2, y + height / 2];
    if (!element.contains(document.elementFromPoint(...point)))
        throw new Error(`${selector} is covered`);
    return point;
}"""


def rehearse(seed):
    """A solo game that tries each kind of action once and otherwise hurries, and its choices."""
    table = Table(Game("caverna", seats=["adventurers"], seed=seed), humans=["adventurers"])
    luck, tried, choices = random.Random(seed), set(), []
    accepted, menu_opened_at = set(), None
    while table.advance():
        legal = [each.to_json() for each in table.game.legal_actions()]
        untried = [each for each in legal if each["kind"] not in tried]
        quick = [each for each in legal if each["kind"] in ("place", "end", "done", "feed")]
        action = luck.choice(untried or quick or legal)
        view = table.game.view("adventurers")
        moves = {str(each): view.describe(each) for each in view.legal_actions()}
        formality = next((each for each in moves.values() if each.formality), None)
        action = formality.action.to_json() if formality else action
        move = moves[action["text"]]
        fresh = set(move.warnings) - accepted
        if menu_opened_at is not None or fresh or (len(legal) > 1 and not formality):
            tried.add(action["kind"])
            step = table.game.step_count if menu_opened_at is None else menu_opened_at
            asks = any(fresh - set(each.warnings) for each in moves.values())
            choices.append((step, action, clicks_for(action, legal) + [".confirm"] * asks))
            menu_opened_at = step if move.menu else None
            accepted = accepted if move.menu else set(move.warnings)
        table.play("adventurers", action["text"])
    return seed, table.game, choices


def covers_the_board(choices):
    kinds = {action["kind"] for _, action, _ in choices}
    twins = any("other_terrain" in action for _, action, _ in choices)
    return twins and kinds >= {"place", "fence", "stable", "sow", "furnish", "loot", "trade"}


def job_of(action):
    if action["kind"] == "fence":
        return "Large pasture" if "other_cell" in action else "Small pasture"
    pieces = [action[key] for key in ("terrain", "other_terrain", "crop") if key in action]
    return (" + ".join(pieces) or action["kind"]).replace("-", " ").capitalize()


def clicks_for(action, legal):
    if action["kind"] in ("place", "imitate", "furnish"):
        return [f'.offer.open[data-key="{action.get("space") or action["tile"]}"]']
    if "cell" not in action:
        return [f'.prompt-body > .actions [data-action="{action["text"]}"]']
    several_jobs = len({job_of(each) for each in legal if "cell" in each}) > 1
    job = [f'.jobs [data-key="{job_of(action)}"]'] if several_jobs else []
    cells = [action[key] for key in ("cell", "other_cell") if key in action]
    return job + ['.plot.open[data-key="{x},{y}"]'.format(**cell) for cell in cells]


def sit(client, visit, seats, seed=1, **look):
    table, callers = new_table(client, game="caverna", seats=seats, humans=seats[:1], seed=seed)
    page = visit(table["seats"][seats[0]]["link"], **look)
    return share_token(page, callers[seats[0]]), callers[seats[0]]


def test_a_solo_game_as_the_adventurers_is_played_by_clicking(client, visit):
    varied = [each for each in map(rehearse, range(12)) if covers_the_board(each[2])]
    seed, game, choices = min(varied, key=lambda each: len(each[2]))
    page, seat = sit(client, visit, ["adventurers"], seed, size=PHONE)
    for step, _, selectors in choices:
        for selector in selectors:
            page.mouse.click(*page.evaluate(POINT_AT, [step, selector]))
    expect(page.locator(".prompt")).to_have_attribute("data-mode", "over")

    result = seat.get()["result"]
    assert seat.get()["step_count"] == game.step_count
    expect(page.locator(".prompt h2")).to_have_text(
        f"You scored {result['scores']['adventurers']} points"
    )
    expect(page.locator(".prompt li small")).not_to_contain_text(re.compile(r"\w-\w"))
    points = {**result["breakdown"]["adventurers"], "total": result["scores"]["adventurers"]}
    assert page.locator(".score-pad tbody tr").all_inner_texts() == [
        f"{name.replace('-', ' ').capitalize()}\t{each:g}" for name, each in points.items() if each
    ]


def test_a_full_table_fits_a_phone_and_works_by_keyboard(client, visit):
    seats = [f"dwarves-{number}" for number in range(1, 8)]
    page, seat = sit(client, visit, seats, size=PHONE)
    wait_for_question(page)
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    expect(page.locator(".seats button")).to_have_count(7)
    score = seat.get()["view"]["tallies"][seats[0]]["score"]
    expect(page.locator(".seats button small").first).to_have_text(f"{score} pt")

    page.press('.offer.open[data-key="slash-and-burn"]', "Enter")
    page.wait_for_selector(".plot.open")
    best = seat.get()["actions"][0]
    advice = {"best": best, "line": [best], "line_labels": ["Lay"], "win_chances": {seats[0]: 0.5}}
    page.route("**/analyse?*", lambda route: route.fulfill(json=advice))
    page.keyboard.press("h")
    expect(page.locator(".plot.suggested")).to_have_count(1)
    page.press('.plot.open[data-key="2,3"]', "Enter")
    expect(page.locator(".plot.pending")).to_have_count(1)
    page.keyboard.press("Escape")
    expect(page.locator(".plot.pending")).to_have_count(0)
    for key in ("Enter", "ArrowUp", "Enter"):
        page.keyboard.press(key)
    expect(page.locator('.plot.field[data-key="2,2"]')).to_be_visible()
    assert {"x": 2, "y": 3, "terrain": "meadow"} in seat.get()["view"]["players"][seats[0]]["cells"]


def test_the_lobby_offers_solo_play_and_every_action_has_its_picture_drawn(server, visit):
    samples = {}
    for seed, rivals in enumerate([0, 1, 2, 4, 6] * 4):
        game = Game("caverna", seats=["adventurers", *["dwarves"] * rivals], seed=seed)
        luck = random.Random(seed)
        while not game.over:
            legal = game.legal_actions()
            for action in legal:
                shape = re.sub(r"-?\d+", "", str(action))
                if shape not in samples:
                    samples[shape] = [action.to_json(), game.view(game.to_move).to_json()]
            game.play(luck.choice(legal))

    page = visit(server.url)
    page.get_by_role("radio", name="Caverna", exact=True).check()
    page.click("text=Solo, as the Dwarves")
    expect(page.locator("select[name=dwarves]")).to_have_value("person")
    texts = page.evaluate(
        """async (samples) => {
            const { default: game } = await import("./static/games/caverna/index.js");
            return JSON.parse(samples).map(([action, view]) => {
                const icon = game.actionIcon(action, view);
                const drawn = !icon || document.querySelector(icon.firstChild.href.baseVal);
                return drawn ? "" : action.text;
            });
        }""",
        json.dumps(list(samples.values())),
    )
    assert set(texts) == {""}
