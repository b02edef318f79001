"""Who plays the next Main Match."""

import pytest

from bot.audience import HOST_LOG
from bot.erasing import ERASED, PLACEHOLDERS
from bot.season import posts
from tests.season.desk import (
    ALPHA,
    BRAVO,
    CAST,
    CHARLIE,
    DELTA,
    ECHO,
    FOXTROT,
    VEGA,
    Desk,
    after_result,
    has,
    over,
    person,
    playing,
)

NOBODY = person(PLACEHOLDERS + 1, ERASED)


def test_a_person_who_takes_over_a_seat_takes_its_place():
    desk = Desk()
    assert desk.hand_over((BRAVO, FOXTROT)) == [FOXTROT]
    assert desk.roster == (ALPHA, FOXTROT, CHARLIE, DELTA, ECHO)


@pytest.mark.parametrize("substitute", [VEGA, NOBODY, ALPHA])
def test_a_stand_in_an_erased_person_or_a_seated_one_takes_no_place(substitute):
    desk = Desk()
    assert desk.hand_over((BRAVO, substitute), (DELTA, FOXTROT)) == [FOXTROT]
    assert desk.roster == (ALPHA, BRAVO, CHARLIE, FOXTROT, ECHO)


def test_a_seat_that_changed_hands_twice_keeps_one_place():
    desk = Desk()
    desk.hand_over((DELTA, BRAVO, FOXTROT))
    assert desk.roster == (ALPHA, FOXTROT, CHARLIE, ECHO)


def test_a_substitute_for_somebody_with_no_place_comes_last():
    desk = Desk()
    desk.hand_over((VEGA, FOXTROT))
    assert desk.roster == (*CAST, FOXTROT)


@pytest.mark.parametrize(("name", "seated_as"), [("Alpha", "Alpha (user6)"), ("Bravo", "Bravo")])
def test_a_substitute_is_named_apart_from_those_who_stay(name, seated_as):
    desk = Desk()
    desk.hand_over((BRAVO, person(6, name)))
    assert desk.roster[1].name == seated_as


def test_the_hosts_are_told_of_a_new_place():
    post = posts.new_place(FOXTROT)
    assert post.to == HOST_LOG
    assert has(post.text, "Foxtrot", "roster", "/host remove")


def test_a_loser_who_has_changed_their_name_still_leaves():
    desk = playing()
    desk.seat(ALPHA, person(5, "Encore"), DELTA)
    desk.end_table(DELTA)
    assert desk.roster == (ALPHA, DELTA)


def test_undo_does_not_seat_anybody_twice():
    desk = over()
    desk.seat(ECHO, ALPHA)
    desk.undo()
    assert desk.roster == (ECHO, ALPHA)


def test_undo_names_whoever_comes_back_apart():
    desk = over()
    desk.seat(person(6, "Echo"))
    desk.undo()
    assert [player.name for player in desk.roster] == ["Echo", "Echo (user5)"]


def test_undo_does_not_seat_somebody_who_had_no_place():
    desk = Desk()
    desk.main_match(players=(*CAST, VEGA))
    desk.eliminate(VEGA)
    desk.undo()
    assert desk.roster == CAST


def test_an_erased_loser_does_not_come_back():
    desk = after_result(cast=(*CAST, NOBODY))
    desk.eliminate(NOBODY)
    desk.correct(None)
    assert desk.roster == CAST
