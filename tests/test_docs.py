"""Runs the examples in the README and the docs, and follows every link between them.

A block marked `output` holds what the Python or the `trove-ai` commands just above it print. One
marked `output varies` is a sample of something that depends on the clock or on the bots' play, and
is not compared. To write them all afresh, or those of some pages:

    python tests/test_docs.py [PAGE]...
"""

import contextlib
import io
import os
import re
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
NEED_HEAVY_EXTRAS = ("adapters.md", "training.md")
_LINES = r"(?:(?!```).*\n)*"
# A block marked "python skip" is covered by another test.
EXAMPLE = re.compile(
    rf"^```(?P<language>python|sh)\n(?P<code>{_LINES})```\n"
    rf"(?:\n```output(?P<varies> varies)?\n(?P<output>{_LINES})```\n)?",
    re.MULTILINE,
)


def examples(text):
    found = EXAMPLE.finditer(text)
    return [each for each in found if each["language"] == "python" or each["output"] is not None]


def run_commands(code):
    for line in code.splitlines():
        program, *arguments = shlex.split(line, comments=True)
        assert program == "trove-ai"
        plain = {name: value for name, value in os.environ.items() if name != "FORCE_COLOR"}
        command = [sys.executable, "-P", "-m", "trove_ai", *arguments]
        environment = plain | {"COLUMNS": "100", "PYTHONUTF8": "1"}
        print(subprocess.check_output(command, env=environment, encoding="utf-8"), end="")


def outputs(text, name):
    """Each example of a page, with what it prints. They share a folder and their variables."""
    namespace, found = {"__name__": "__main__"}, []
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        for example in examples(text):
            with contextlib.redirect_stdout(io.StringIO()) as printed:
                if example["language"] == "python":
                    exec(compile(example["code"], name, "exec"), namespace)
                else:
                    run_commands(example["code"])
            lines = printed.getvalue().strip("\n").splitlines()
            found.append((example, "".join(f"{line.rstrip()}\n" for line in lines)))
    return found


def refreshed(text, name, *, samples_too):
    for example, printed in reversed(outputs(text, name)):
        if example["output"] is not None and (samples_too or not (example["varies"] and printed)):
            text = text[: example.start("output")] + printed + text[example.end("output") :]
    return text


@pytest.mark.parametrize(
    "page",
    [
        pytest.param(
            page, id=page.name, marks=[pytest.mark.heavy] * (page.name in NEED_HEAVY_EXTRAS)
        )
        for page in PAGES
        if examples(page.read_text("utf-8"))
    ],
)
def test_the_examples_print_what_the_page_shows(page):
    text = page.read_text("utf-8")
    assert text.count("```output") == sum(each["output"] is not None for each in examples(text))
    assert text == refreshed(text, page.name, samples_too=False), (
        f"If the new output is right, run: python tests/test_docs.py {page.relative_to(ROOT)}"
    )


def test_a_stale_output_is_noticed_and_a_sample_is_left_alone():
    page = "```python\nprint(1 + 1)\n```\n\n```output{}\n{}\n```\n".format
    assert refreshed(page("", 3), "page", samples_too=False) == page("", 2)
    assert refreshed(page(" varies", 3), "page", samples_too=False) == page(" varies", 3)
    assert refreshed(page(" varies", 3), "page", samples_too=True) == page(" varies", 2)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)", page.read_text("utf-8"))
    for path, anchor in links:
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)$", target.read_text("utf-8"), re.MULTILINE)
            anchors = [re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings]
            assert anchor in anchors, f"{path}#{anchor}"


if __name__ == "__main__":
    for page in [Path(name) for name in sys.argv[1:]] or PAGES:
        page.write_text(refreshed(page.read_text("utf-8"), page.name, samples_too=True), "utf-8")
