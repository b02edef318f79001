"""A costly file for each limit. benchmarks/files.py tries the rest too, and measures what each costs."""

import pytest

from bot.files import MAX_BYTES
from bot.game import Refusal
from bot.games.stars.rules.settings import Settings
from bot.games.stars.sheets.bid_sheet import read_sheet
from bot.games.stars.sheets.map_file import read_map, read_settings, standard_map
from tests.cli import costly

QUICK_SHEETS = [
    "empty cells in one row",
    "one long row",
    "empty rows",
    "far corners",
    "tall merges",
    "one long string, often used",
    "many tabs",
    "one big tab, listed often",
    "deep XML",
    "one huge tag",
    "many names of tags",
    "entities",
    "bzip2, which unpacks all at once",
    "CSV of empty lines",
    "CSV of one wide row",
    "CSV of accents",
    "totals of many players",
    "log of many empty rounds",
    "log of long slips",
]


def check_refused(read, make, refusal):
    data = costly.as_bytes(make())
    assert len(data) <= MAX_BYTES
    with pytest.raises(Refusal, match=refusal):
        read(data)


@pytest.mark.parametrize("name", QUICK_SHEETS)
def test_a_costly_sheet_is_refused(name):
    check_refused(lambda data: read_sheet(data, standard_map(), Settings()), *costly.SHEETS[name])


@pytest.mark.parametrize("name", [name for name, (_, refusal) in costly.MAPS.items() if refusal])
def test_a_costly_map_is_refused(name):
    check_refused(read_map, *costly.MAPS[name])


@pytest.mark.parametrize("name", costly.RULES)
def test_costly_rules_are_refused(name):
    check_refused(read_settings, *costly.RULES[name])
