"""Changing a season's settings."""

import pytest

from bot.season import looking_back, settings
from bot.season.events import Settings
from tests.season.desk import (
    ARENA,
    DELTA,
    ECHO,
    Desk,
    after_result,
    has,
    picked,
    refused,
)


def test_the_defaults():
    text = settings.described(Settings())
    assert has(text, "settings", "with `/season challenge`", "24 hours to pick", "yet to be chosen", "24 hours a turn")
    assert has(text, "garnets leave the game", "can't give", "not announced")


@pytest.mark.parametrize(
    ("name", "typed", "stored", "described"),
    [
        ("pick_time", "90m", 5400, "1 hour 30 minutes to pick"),
        ("clock", "5m", 300, "5 minutes a turn"),
        ("clock", "none", None, "no clock"),
        ("channel", 701, 701, "<#701>"),
        ("death_match", "elsewhere", "elsewhere", "outside the bot"),
        ("auto_challenge", True, True, "by itself"),
        ("losers_garnets", "go to the winner", "go to the winner", "garnets go to the winner"),
        ("at_risk_may_give", True, True, "can give"),
        ("marks", False, False, "holes are not marked"),
        ("mode", "open", "open", "mode is open, and holes are marked"),
    ],
)
def test_a_setting_changes_alone_and_asks_for_eliminations(name, typed, stored, described):
    desk = Desk(gifts="announced")
    desk.configure(**{name: typed})
    assert desk.season.settings == Settings(**{"channel": ARENA, "gifts": "announced", name: stored}, eliminates=True)
    assert has(desk.answered, "Saved", described)
    assert has(desk.logged, "Host changed", described)


def test_gifts_alone_ask_for_no_eliminations():
    desk = Desk()
    desk.configure(gifts="private")
    assert not desk.season.in_use
    assert "stay between the two players and the hosts" in desk.answered
    desk.configure(gifts="announced", clock="1h")
    assert desk.season.in_use


def test_a_challenge_that_starts_by_itself_needs_somewhere_to_play():
    desk = Desk(channel=None)
    desk.configure(clock="1h")
    with refused("needs a `channel`"):
        desk.configure(auto_challenge=True)
    desk.configure(auto_challenge=True, death_match="elsewhere")
    assert desk.season.settings.auto_challenge


@pytest.mark.parametrize("name", ["pick_time", "clock"])
def test_a_length_that_cannot_be_read_is_refused(name):
    with refused("can't read that length"):
        Desk().configure(**{name: "soon"})


@pytest.mark.parametrize(
    ("changes", "game", "place"),
    [
        ({"game": " Indian  Poker "}, "Indian Poker", "elsewhere"),
        ({"game": "None"}, None, "elsewhere"),
        ({"game": " "}, None, "elsewhere"),
        ({"game": "SATURN"}, None, "saturn"),
        ({"game": "Saturn", "death_match": "elsewhere"}, "Saturn", "elsewhere"),
        ({"game": "Go", "death_match": "saturn"}, "Go", "saturn"),
    ],
)
def test_a_games_name_says_where_it_is_played_unless_the_host_does(changes, game, place):
    desk = Desk()
    desk.configure(game="*Chess*")
    assert "is \\*Chess\\*, played outside the bot." in desk.answered
    desk.configure(**changes)
    assert (desk.season.settings.game, desk.season.settings.death_match) == (game, place)


def test_a_death_match_elsewhere_keeps_the_name_that_it_had_at_the_pick():
    desk = after_result(game="Indian Poker", death_match="elsewhere")
    desk.challenge(opponent=DELTA)
    for text in (desk.announced, desk.told(DELTA), desk.told(ECHO)):
        assert "It is **Indian Poker**. The hosts will say" in text
    desk.configure(game="Chess")
    assert "Echo, against Delta, at Indian Poker\n" in desk.standings()
    assert "The game was Indian Poker." in looking_back.death_match(desk.episode, []).notes


def test_a_death_match_in_the_bot_takes_no_other_games_name():
    assert "Echo, against Delta\n" in picked(game="Indian Poker").standings()
