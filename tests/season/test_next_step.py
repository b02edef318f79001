"""The season's part of the hosts' panel, at each stage."""

import pytest

from tests.season.desk import (
    ALPHA,
    BRAVO,
    CAST,
    CHARLIE,
    DAY,
    DELTA,
    ECHO,
    Desk,
    after_result,
    at_the_finals_table,
    crowned,
    has,
    ids,
    in_the_final,
    labels,
    over,
    picked,
    picking,
    playing,
)

NAME_THE_OPPONENT = "season.name:100:opponent:"
UNDO = "season.undo"


def left_with(*players):
    desk = over()
    desk.seat(*players)
    return desk.next_step()


def test_the_challenge_has_words_only_once_eliminations_are_asked_for():
    desk = after_result()
    step = desk.next_step()
    assert (step.text, step.is_under_way) == ("", False)
    assert (labels(step), ids(step)) == (["Start the challenge"], [f"season.challenge:{desk.episode.id}:ask"])
    assert has(after_result(eliminates=True).next_step().text, "/season challenge", "Echo")


def test_a_spare_token_is_offered_to_those_who_could_be_picked():
    desk = after_result(eliminates=True)
    menu = desk.next_step().menu
    assert (menu.id, menu.options) == (
        f"season.name:{desk.episode.id}:token:",
        {"Charlie": "Charlie", "Delta": "Delta"},
    )
    desk.eliminate(CHARLIE, quit=True)
    assert list(desk.next_step().menu.options) == ["Delta"]
    desk.token(DELTA)
    assert ids(desk.next_step()) == [NAME_THE_OPPONENT, "season.final:1", UNDO]


def test_nothing_is_offered_before_the_season_has_begun_or_with_nobody_left():
    assert Desk().next_step() is None
    desk = Desk(cast=(ALPHA, BRAVO))
    desk.main_match(tokens=(), candidate=None)
    assert desk.next_step() is None
    assert left_with() is None


def test_a_candidate_who_has_gone_is_not_asked():
    desk = after_result(eliminates=True)
    desk.seat(ALPHA, BRAVO, CHARLIE)
    assert labels(desk.next_step()) == ["Name the champion"]
    assert not desk.season.awaits_challenge


def test_the_final_is_the_next_step_with_two_left_or_one():
    two, one, three = left_with(ALPHA, BRAVO), left_with(ALPHA), left_with(ALPHA, BRAVO, CHARLIE)
    assert labels(two) == ["Final: best of 1", "Final: best of 3", "Final: best of 5", "Undo"]
    assert ids(two) == ["season.final:1", "season.final:3", "season.final:5", UNDO]
    assert ids(one) == ids(three) == ["season.final:1", UNDO]
    assert ["/season final" in step.text for step in (one, two, three)] == [True, True, False]
    assert not two.is_under_way


@pytest.mark.parametrize("reach", [picking, picked, playing, at_the_finals_table])
def test_a_running_clock_can_be_paused(reach):
    step = reach().next_step()
    assert (labels(step), ids(step), step.is_under_way) == (["Pause", "Undo"], ["season.clock:pause", UNDO], True)
    assert "paused" not in step.text


def test_a_paused_pick_or_table_can_be_resumed():
    desk = picking()
    desk.pause()
    for step in (desk.next_step(), playing().next_step(is_paused=True)):
        assert (labels(step), ids(step)) == (["Resume", "Undo"], ["season.clock:resume", UNDO])
        assert "/season resume" in step.text


def test_the_status_follows_the_death_match():
    assert has(playing().next_step().text, "## ⚔️ Episode 1: Echo against Delta\nRight now", "being played")


def test_lots_are_offered_once_the_pick_has_lapsed():
    desk = picking()
    desk.wait(2 * DAY)
    step = desk.next_step()
    assert has(step.text, "Episode 1: Echo\n", "the hosts have to pick", "Next:", "/season challenge")
    assert "Draw an opponent" in labels(step)
    assert ids(step) == [NAME_THE_OPPONENT, "season.challenge:100:draw", UNDO]


def test_the_loser_of_a_death_match_elsewhere_is_chosen_from_its_two():
    desk = picked(death_match="elsewhere")
    step = desk.next_step()
    assert ids(step) == [f"season.name:{desk.episode.id}:loser:", UNDO]
    assert (step.menu.prompt, list(step.menu.options)) == ("Who lost the Death Match?", [ECHO.name, DELTA.name])


def test_a_game_of_the_final_is_seated_or_has_its_winner_named():
    desk = in_the_final()
    desk.record(BRAVO)
    step = desk.next_step()
    assert has(step.text, "## 🏆 The final: Alpha against Bravo", "Alpha 0, Bravo 1", "Next:", "/season result")
    assert ids(step) == [f"season.name:{desk.episode.id}:winner:", f"season.challenge:{desk.episode.id}:ask", UNDO]
    assert (step.menu.prompt, list(step.menu.options)) == ("Who won game 2, played elsewhere?", ["Alpha", "Bravo"])
    assert labels(step) == ["Play it at Saturn", "Undo"]
    assert labels(in_the_final(cast=CAST).next_step()) == ["Undo"]


def test_after_the_champion_comes_the_next_season():
    step = crowned().next_step()
    assert step.text == "## 👑 Alpha is the champion of season 1"
    assert (ids(step), step.is_under_way) == (["season.next", UNDO], True)


def test_the_step_forward_stands_out():
    for step in (after_result().next_step(), left_with(ALPHA, BRAVO), crowned().next_step()):
        assert step.buttons[0].style == "primary"
