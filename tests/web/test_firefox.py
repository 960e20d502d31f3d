"""The page in Firefox: from the lobby to a result and its review, and Caverna on a phone."""

import pytest

from web.browsing import DESKTOP, PHONE
from web.serving import new_table

pytestmark = pytest.mark.heavy

QUESTION = """(() => {
    const mode = document.querySelector('.prompt')?.dataset.mode;
    return ['ask', 'over'].includes(mode) && document.querySelector('.stage').dataset.step && mode;
})()"""
NOTHING_AMISS = """document.documentElement.scrollWidth <= innerWidth
    && !/undefined|NaN|\\[object/.test(document.body.innerText)"""
KEEP_LAST_NOTICE = """!!(onpagehide = () => {
    sessionStorage.lastNotice = document.getElementById('notice').textContent || 'none';
})"""


@pytest.fixture(scope="module")
def tab(server, tmp_path_factory):
    from web.firefox import firefox

    with firefox(tmp_path_factory.mktemp("firefox")) as tab:
        tab.goto(server.url, DESKTOP)
        tab.wait_for("document.querySelector('button.start')")
        tab.wait_for("""localStorage['trove-ai:1:pace'] = '"instant"'""")
        yield tab
        assert tab.problems == []


def test_trove_is_played_to_its_end_reviewed_and_listed(client, server, tab):
    table, seats = new_table(client, humans=["knight"], options={"round_limit": 2})
    tab.goto(table["seats"]["knight"]["link"], DESKTOP)
    while tab.wait_for(QUESTION) == "ask":
        assert tab.wait_for(NOTHING_AMISS)
        on_board = tab.wait_for("String(!!document.querySelector('.cell.target'))") == "true"
        buttons = ".prompt-body > .actions .action"
        tab.click(".cell.target" if on_board else f"{buttons}:last-child")
    played = [step["action"]["kind"] for step in seats[None].get()["steps"]]
    assert {"step", "end"} <= set(played)

    tab.click('a[href^="#replay"]')
    tab.wait_for("document.querySelector('.chart[data-done]')")
    tab.click('[aria-label="Last step"]')
    tab.wait_for(f"document.querySelector('.stage').dataset.step === '{len(played) - 1}'")
    tab.goto(server.url, DESKTOP)
    assert tab.wait_for("document.querySelector('.standing')?.textContent") == "Nobody won"


def test_caverna_is_started_from_the_lobby_and_played_at_a_phones_size(server, tab):
    tab.goto(server.url, PHONE)
    tab.click('[name="game"][value="caverna"]')
    tab.wait_for("document.querySelector('select[name=dwarves]')")
    tab.click("button.start")
    assert tab.wait_for(QUESTION) == "ask"
    before = int(tab.wait_for("document.querySelector('.stage').dataset.step"))
    assert tab.wait_for(NOTHING_AMISS)
    tab.click(".offer.open")
    assert tab.wait_for(f"document.querySelector('.stage').dataset.step > {before}")


def test_leaving_a_table_is_not_taken_for_a_lost_server(client, server, tab):
    table, _ = new_table(client, humans=["knight"])
    tab.goto(table["seats"]["knight"]["link"], DESKTOP)
    assert tab.wait_for(QUESTION) == "ask"
    tab.wait_for(KEEP_LAST_NOTICE)
    tab.goto(server.url, DESKTOP)
    assert tab.wait_for("sessionStorage.lastNotice") == "none"
