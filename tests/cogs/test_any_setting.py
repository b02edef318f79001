"""A setting is declared once, and everything else follows from that or is held to it."""

import re
from pathlib import Path

import pytest

from bot.game import Refusal
from bot.games.stars.rules.settings import DECLARED, Settings, as_typed, with_named_change
from tests.released.freeze_commands import slash_commands


def rows_of_the_manual():
    page = (Path(__file__).parents[2] / "docs" / "rulings.md").read_text("utf-8")
    for names, defaults in re.findall(r"(?m)^\| (`\w+`(?:, `\w+`)*) \| (.*?) \|", page):
        names = re.findall(r"\w+", names)
        defaults = defaults.replace("`", "").split(", ")
        yield from zip(names, defaults if len(defaults) > 1 else defaults * len(names), strict=True)


def test_the_manual_gives_every_setting_with_its_default():
    listed = dict(row for row in rows_of_the_manual() if row[0] in DECLARED)
    assert listed.keys() == DECLARED.keys()
    assert Settings().changed(listed) == Settings()


@pytest.mark.parametrize("name", DECLARED)
def test_a_suggested_value_can_be_typed_back(name):
    assert Settings().changed(with_named_change({}, name, as_typed(Settings(), name))) == Settings()


@pytest.mark.parametrize(
    "typed", ["buy_price", " Buy Price ", "`buy-price`", "buy_price: Garnets that a purchase costs"]
)
def test_a_name_is_read_as_people_type_it(typed):
    assert with_named_change({}, typed, " 2 ") == {"buy_price": "2"}


@pytest.mark.parametrize(
    ("setting", "value", "refusal"),
    [
        ("buy_price", None, "both `setting` and `value`"),
        (None, "2", "both `setting` and `value`"),
        ("buy_prize", "2", "Did you mean buy_price"),
        ("buy_price", "two", "whole number"),
        ("buy_price", "1000", "from 0 to 999"),
        ("reminders", "maybe", "true or false"),
        ("star_maximum", "4", "twice"),
    ],
)
def test_a_bad_change_says_what_is_wrong(setting, value, refusal):
    with pytest.raises(Refusal, match=refusal):
        Settings().changed(with_named_change({"star_maximum": 3}, setting, value))


async def test_setting_and_value_reach_the_next_match_and_the_running_one(server):
    assert len(slash_commands(server.world)["host rules"]) == 25
    await server.command("setup")
    assert "Saved" in await server.command("rules", setting="replace_slips", value="on", buy_price=1)
    await server.start(setting="schedule", value="90m")
    assert "Saved for this match" in await server.command("rules", setting="finale_pace", value="45")
    assert "fixed" in await server.command("rules", setting="buy_price", value="2")
    settings = (await server.match()).settings
    assert (settings.replace_slips, settings.buy_price, settings.schedule.seconds) == (True, 1, 5400)
    assert settings.finale_pace == 45


async def test_settings_and_their_values_are_suggested(server):
    async def suggested(option, typed, **others):
        choices = await server.host.autocomplete(server.general, "host rules", option, typed, **others)
        return [choice["value"] for choice in choices]

    assert await suggested("setting", "review") == ["review_rounds", "review_finale"]
    assert await suggested("value", "", setting="reminders") == ["on", "off"]
    assert await suggested("value", "", setting="buy_rounds") == ["3 6 9"]
