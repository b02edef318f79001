"""docs/api.md is true, and so is the page as the second release had it. Never edit that copy, api-2.md."""

import inspect
import re
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest

from tests.released.test_names import API, outline

ROOT = Path(__file__).parents[2]
PAGE = (ROOT / "docs" / "api.md").read_text("utf-8")
RELEASED_PAGE = Path(__file__).with_name("api-2.md").read_text("utf-8")


def block(page, language):
    (text,) = re.findall(rf"```{language}\n(.*?)```", page, re.DOTALL)
    return text


def listed(page):
    """Each row's module, name and arguments. A row with no module belongs to the one above."""
    _heading, _rule, *rows = [line.split("|") for line in page.splitlines() if line.startswith("|")]
    assert rows
    module = None
    for _, path, call, *_ in rows:
        module = path.strip(" `") or module
        name, _, arguments = call.strip(" `").partition("(")
        yield module, name, re.findall(r"\w+", arguments)


@pytest.mark.parametrize("page", [PAGE, RELEASED_PAGE], ids=["today", "released"])
def test_the_example_prints_what_the_page_says_without_loading_discord(page):
    program = block(page, "python") + "import sys\nassert 'discord' not in sys.modules"
    run = subprocess.run([sys.executable, "-c", program], cwd=ROOT, capture_output=True, text=True)
    assert (run.stderr, run.stdout) == ("", block(page, "text"))


def test_every_listed_name_imports_and_takes_the_listed_arguments():
    for path, name, arguments in listed(PAGE):
        module = import_module(path)
        assert module.__name__ == path, "List a name where it lives now"
        found = getattr(module, name)
        if arguments:
            inspect.signature(found).bind(**dict.fromkeys(arguments))


def test_the_page_still_lists_every_released_name():
    assert {name for _, name, _ in listed(PAGE)} >= {name for _, name, _ in listed(RELEASED_PAGE)}


def test_every_name_on_the_released_page_is_pinned():
    pinned = {
        (module, re.match(r"(?:class )?(\w+)", line)[1]) for module, lines in API.items() for line in outline(lines)
    }
    assert pinned == {(module, name) for module, name, _ in listed(RELEASED_PAGE)}
