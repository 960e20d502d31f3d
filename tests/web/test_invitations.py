"""A seat's link is an invitation, and only the person who takes it up sees the hand."""

import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest

from web.browsing import PHONE, expect, wait_for_question
from web.serving import SAMPLES, Seat, new_table, refused, serving

POKER = {"game": "kuhn", "humans": ["first", "second"], "seed": None}
USED = "already been used"


def exchange(caller, **body):
    return caller.request("POST", "/token", body or None)


def test_an_exchanged_invitation_opens_nothing_even_after_a_restart(tmp_path):
    with serving(tmp_path / "db") as server:
        table, seats = new_table(server.client, **POKER)
        own = exchange(seats["first"]).json()
        assert (own["seat"], own["used_before"]) == ("first", False)
        seats["second"].get()
    assert own["token"].encode() not in (tmp_path / "db").read_bytes()
    with serving(tmp_path / "db") as server:
        invited = Seat(server.client, table, table["seats"]["first"]["token"])
        for response in (
            invited.request("GET"),
            invited.request("GET", "/frames"),
            invited.move("bet", 2),
            invited.request("POST", "/undo", {"at": 2}),
            invited.request("PUT", "/seats/first", {"bot": "easy"}),
            exchange(invited),
        ):
            refused(response, 401, USED)
        refused(exchange(Seat(server.client, table, table["host_token"])), 401, "a seat's token")
        assert Seat(server.client, table, own["token"]).move("bet", 2).status_code == 200
        second = Seat(server.client, table, table["seats"]["second"]["token"])
        assert exchange(second).json()["used_before"] is True


@pytest.mark.parametrize(
    "use",
    [
        lambda seat: seat.get(),
        lambda seat: seat.get("/frames"),
        # The refusal lists the legal actions.
        lambda seat: seat.move("dance", 2),
    ],
)
def test_any_use_of_an_invitation_is_told(client, use):
    _, seats = new_table(client, **POKER)
    use(seats["first"])
    assert exchange(seats["first"]).json()["used_before"] is True
    assert exchange(seats["second"]).json()["used_before"] is False


def test_a_token_that_was_exchanged_and_then_passed_on_is_told(client):
    table, seats = new_table(client, **POKER)
    passed_on = Seat(client, table, exchange(seats["first"]).json()["token"])
    assert exchange(passed_on).json()["used_before"] is True
    refused(passed_on.request("GET"), 401, USED)


def test_a_reader_who_waits_with_the_invitation_is_cut_off(client):
    _, seats = new_table(client, **POKER)
    with ThreadPoolExecutor(1) as pool:
        waiting = pool.submit(seats["first"].request, "GET", revision=0, wait=60)
        seats[None].get(revision=0, wait=0.2)
        exchange(seats["first"]).raise_for_status()
        refused(waiting.result(30), 401, USED)


def test_an_exchange_can_be_repeated_only_by_whoever_made_it(client):
    table, seats = new_table(client, **POKER)
    for known in (table["host_token"], table["seats"]["second"]["token"]):
        refused(exchange(seats["first"], token=known), 422, "never had")
    refused(exchange(seats["first"], token="short"), 422, "token")
    answers = [exchange(seats["first"], token="a" * 22).json() for _ in range(2)]
    assert answers == [{"seat": "first", "token": "a" * 22, "used_before": False}] * 2
    refused(exchange(seats["first"], token="b" * 22), 401, USED)


def test_the_page_takes_the_seat_for_itself(client, server, visit, allow_refusals):
    table, seats = new_table(client, **POKER)
    link = table["seats"]["first"]["link"]
    page = visit(link)
    wait_for_question(page)
    refused(seats["first"].request("GET"), 401, USED)
    assert page.locator(".warning").count() == 0

    address = page.url
    assert "token" not in address
    expect(visit(address).locator("main")).to_contain_text("only in the browser that holds it")
    latecomer = visit(link)
    expect(latecomer.get_by_role("alert")).to_contain_text(USED)
    latecomer.click("text=Watch instead")
    expect(latecomer.locator("h1")).to_have_text("You are watching")

    for again in (address, link):
        tab = page.context.new_page()
        tab.goto(again)
        assert wait_for_question(tab) == 2
        tab.close()
    page.goto(server.url)
    page.click("text=Kuhn as First")
    page.click('[data-action="bet"]')
    assert seats["second"].wait_for_turn()["view"]["moves"] == ["bet"]


def test_the_page_tells_of_an_earlier_look_and_of_a_seed_until_that_is_read(client, visit):
    table, seats = new_table(client, **POKER | {"seed": 1})
    seats["first"].get()
    page = visit(table["seats"]["first"]["link"])
    expect(page.locator(".warning")).to_contain_text("was opened before")
    page.reload()
    expect(page.locator(".warning")).to_contain_text("chose its seed")
    page.click("text=Got it")
    page.reload()
    wait_for_question(page)
    assert page.locator(".warning").count() == 0


def test_a_person_moves_to_another_device_and_back(client, visit, allow_refusals):
    def link_from(page):
        page.get_by_role("button", name="Seats").click()
        page.click("text=Move to another device")
        return page.get_by_label("Link for Your seat").input_value()

    table, _ = new_table(client, **POKER)
    desk = visit(table["seats"]["first"]["link"])
    phone = visit(link_from(desk), size=PHONE)
    wait_for_question(phone)
    expect(desk.get_by_role("alert")).to_have_text("This seat has been moved to another browser.")
    desk.goto(link_from(phone))
    desk.click('[data-action="bet"]')
    expect(desk.locator(".plain-drawing")).to_contain_text("moves: bet")
    expect(phone.locator("main")).to_contain_text("has been moved")


def test_a_lost_answer_does_not_lose_the_seat(client, server, visit, allow_refusals):
    table, seats = new_table(client, **POKER)
    page = visit(server.url)
    page.route("**/token?*", lambda route: (route.fetch(), route.abort()), times=1)
    page.goto(table["seats"]["first"]["link"])
    expect(page.locator("main")).to_contain_text("cannot be reached")
    refused(seats["first"].request("GET"), 401, USED)
    page.reload()
    assert wait_for_question(page) == 2
    assert page.locator(".warning").count() == 0


def test_a_browser_without_storage_keeps_its_seat_over_a_reload(client, visit):
    table, seats = new_table(client, **POKER)
    off = "Storage.prototype.setItem = () => { throw new Error('off'); }"
    page = visit(table["seats"]["first"]["link"], script=off)
    wait_for_question(page)
    refused(seats["first"].request("GET"), 401, USED)
    page.reload()
    assert wait_for_question(page) == 2


def test_a_link_to_a_table_of_format_1_opens_and_promises_nothing(tmp_path, visit):
    with serving(shutil.copy(SAMPLES / "tables-1.sqlite", tmp_path)) as server:
        page = visit(f"{server.url}#table=sample&token=first-token")
        expect(page.locator(".warning")).to_contain_text("too old to tell")
        assert wait_for_question(page) == 4
        page.context.close()


def test_the_page_makes_links_from_the_address_that_it_was_opened_at(server, visit, problems):
    public = "https://games.example/play/"

    def proxy(route):
        sent = route.request
        answer = server.client.request(
            sent.method,
            sent.url.replace(public, server.url),
            content=sent.post_data,
            headers={"Content-Type": "application/json"},
        )
        route.fulfill(status=answer.status_code, headers=dict(answer.headers), body=answer.content)

    page = visit(server.url)
    page.wait_for_selector("text=Start the game")
    page.route(f"{public}**", proxy)
    page.goto(public)
    page.select_option("select[name=goblins]", "person")
    page.click("text=Start the game")
    for name in ("Knight", "Spectators"):
        assert page.get_by_label(f"Link for {name}").input_value().startswith(f"{public}#table=")
    problems[:] = [each for each in problems if not each.startswith(public)]
