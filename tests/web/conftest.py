import pytest

from web.browsing import launch, open_page
from web.serving import serving


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    db = tmp_path_factory.mktemp("web") / "tables.sqlite"
    with serving(db, "--allow-origin", "https://app.example", "--allow-host", "Games.Example") as s:
        yield s
        assert s.stderr() == ""


@pytest.fixture
def client(server):
    return server.client


# Not for the whole session: Playwright's event loop would stop other modules from running theirs.
@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=90_000)
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture
def problems():
    """Console errors and warnings, and requests to other sites."""
    return []


@pytest.fixture
def visit(browser, problems):
    yield lambda link, **options: open_page(browser, link, problems, **options)
    for context in browser.contexts:
        context.close()
    assert problems == []


@pytest.fixture
def allow_refusals(visit, problems):
    yield
    problems[:] = [each for each in problems if "Failed to load resource" not in each]
