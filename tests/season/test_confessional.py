"""What the season answers to somebody who writes to the bot."""

import pytest

from bot.season.episode import Stage
from bot.season.game import SEASON
from tests.season.desk import (
    ALPHA,
    ARENA,
    CAST,
    DELTA,
    ECHO,
    HOUR,
    VEGA,
    Desk,
    after_result,
    has,
    over,
    picked,
    picking,
    playing,
)


@pytest.mark.parametrize("text", ["Delta", "I pick DELTA!", "user4", "<@4>", "De\u200blta"])
def test_a_typed_name_gets_its_confirm_button(text):
    desk = picking()
    assert "Face **Delta**" in desk.write(ECHO, text)
    assert desk.stage is Stage.PICKING
    desk.tap(ECHO, "Confirm")
    assert desk.episode.opponent == DELTA


@pytest.mark.parametrize("text", ["Hello", "Charlie or Delta?", "Alpha", "Deltas", "SubDelta", "anyone but Delta"])
def test_anything_else_gets_the_question_again(text):
    assert "Whom do you pick" in picking().write(ECHO, text)


@pytest.mark.parametrize(
    ("text", "name"),
    [("vega (computer)", "Vega"), ("I pick VEGA.", "Vega"), ("vega 2", "Vega 2"), ("Vega 2 (Computer)", "Vega 2")],
)
def test_a_stand_in_answers_to_its_short_name_and_its_full_one(text, name):
    desk = picking(cast=(*CAST, VEGA, VEGA.model_copy(update={"name": "Vega 2 (computer)"})))
    assert "Whom do you pick" in desk.write(ECHO, "Hm ... ?")
    assert f"Face **{name}**" in desk.write(ECHO, text)
    desk.tap(ECHO, "Confirm")
    assert desk.episode.opponent.name == f"{name} (computer)"


def test_the_opponent_gets_their_question_whatever_they_write():
    assert "Choose who begins" in picked().write(DELTA, "Charlie")


@pytest.mark.parametrize("reach", [after_result, picking])
def test_until_the_pick_the_main_match_answers_the_others(reach):
    assert reach().write(DELTA, "Charlie") is None


@pytest.mark.parametrize("reach", [picked, playing, over])
def test_after_the_pick_the_others_are_answered_only_if_they_ask_how_it_stands(reach):
    for talk in ("Good luck to both", "what a way to play", "when I play next I will win", "Whoever wins, play hard"):
        assert reach().write(ALPHA, talk) == ""
    for question in ("help", "so who is in the death match?", "what happens now"):
        assert has(reach().write(ALPHA, question), "The Death Match", "Right now")


def test_a_question_of_the_loser_keeps_the_button_for_final_words():
    desk = over()
    assert "Echo lost it" in desk.write(ECHO, "what happens now")
    assert desk.button("Final words")


def test_the_last_episodes_death_match_is_no_answer_after_a_new_main_match():
    desk = over()
    desk.main_match(players=CAST[:4], candidate=DELTA)
    assert desk.write(ALPHA, "help") is None


def test_a_player_of_the_death_match_who_asks_about_it_is_shown_where_it_is():
    desk = playing()
    assert has(desk.write(ECHO, "I resign", is_a_move=True), "A message is no move", f"<#{ARENA}>")
    assert desk.write(ECHO, "I feel good about this") == ""
    desk.end_table()
    assert desk.write(ECHO, "I resign", is_a_move=True) == ""


def test_for_a_day_a_leavers_message_gets_the_button_for_final_words():
    desk = over()
    desk.wait(23 * HOUR)
    assert "That was not posted" in desk.write(ECHO, "Goodbye, all")
    desk.wait(HOUR)
    assert desk.write(ECHO, "Goodbye, all") == ""


def test_a_leaver_who_has_spoken_is_not_asked_again():
    desk = over()
    desk.final_words(ECHO, "Goodbye")
    assert desk.write(ECHO, "Goodbye, all") == ""


def test_the_players_of_the_latest_death_match_can_reach_the_season():
    desk = Desk(cast=(*CAST, VEGA))
    assert SEASON.accounts(desk.season.record) == []
    desk.eliminate(ALPHA)
    assert SEASON.accounts(desk.season.record) == [1]
    desk.challenge(candidate=ECHO, opponent=DELTA)
    assert SEASON.accounts(desk.season.record) == [4, 5]
    desk.undo()
    desk.challenge(candidate=ECHO, opponent=VEGA)
    assert SEASON.accounts(desk.season.record) == [5]
