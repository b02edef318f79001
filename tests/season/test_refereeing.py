"""A host who has a part in a Death Match does not referee it, and is shown no rival's private gifts."""

import pytest

from bot.season import garnets, mending, refereeing
from tests.season.desk import (
    ALPHA,
    BRAVO,
    CHARLIE,
    DELTA,
    ECHO,
    HOST,
    TO_THE_WINNER,
    Desk,
    after_result,
    at_the_finals_table,
    crowned,
    has,
    in_the_final,
    over,
    picked,
    picking,
    playing,
    refused,
)

OWN = "another host"


@pytest.mark.parametrize("reach", [picked, playing, over])
@pytest.mark.parametrize("host", [ECHO, DELTA])
def test_neither_player_takes_it_back(reach, host):
    desk = reach()
    with refused(OWN):
        desk.undo(by=host)
    voided = mending.after_correction(desk.season, desk.moment(host), desk.episode.id, None, [])
    with refused(OWN):
        refereeing.notices(desk.season, desk.moment(host), voided, host.name)
    assert "everyone will be told" not in desk.undo(by=CHARLIE)
    assert "owner" not in desk.announced


@pytest.mark.parametrize("reach", [after_result, picking, picked, playing, over])
def test_the_candidate_never_eliminates_their_rival(reach):
    with refused(OWN):
        reach().eliminate(DELTA, by=ECHO)


def test_a_player_may_record_their_own_loss_and_a_safe_one_anybodys():
    playing().eliminate(ECHO, by=ECHO)
    playing().eliminate(ECHO, by=ALPHA)
    desk = over()
    desk.eliminate(CHARLIE, by=ECHO)
    assert desk.roster == (ALPHA, BRAVO, DELTA)


def test_a_quit_is_no_death_match():
    desk = after_result()
    desk.eliminate(CHARLIE, quit=True, by=ECHO)
    desk.undo(by=CHARLIE)
    assert CHARLIE in desk.roster
    with refused(OWN):
        playing().eliminate(CHARLIE, quit=True, by=DELTA)


def test_the_candidate_may_start_their_own_challenge_but_names_no_other():
    desk = after_result()
    with refused(OWN):
        desk.challenge(CHARLIE, DELTA, by=ECHO)
    desk.challenge(by=ECHO)
    desk.undo(by=ECHO)
    desk.challenge(opponent=DELTA, elsewhere=True, by=ECHO)
    with refused(OWN):
        desk.challenge(opponent=CHARLIE, by=DELTA)
    desk.challenge(by=DELTA)
    assert desk.episode.duellists == (ECHO, DELTA)


def test_nor_do_they_change_where_its_garnets_go():
    desk = playing()
    desk.configure(by=ECHO, gifts="announced")
    with refused(OWN):
        desk.configure(by=ECHO, **TO_THE_WINNER)
    desk.owner = ECHO
    desk.configure(by=ECHO, **TO_THE_WINNER)
    assert has(desk.announced, "**Echo**", "owner")


def test_the_owner_may_and_everyone_is_told():
    desk = over()
    desk.owner = ECHO
    assert "everyone will be told" in desk.undo(by=ECHO)
    assert has(desk.announced, "**Echo**", "owner has decided this step")
    assert has(desk.logged, "**Echo**", "owner")


def test_a_loser_neither_seats_themselves_nor_removes_the_winner():
    desk = over()
    for notices, own, other, words in (
        (refereeing.notices_of_seating, ECHO, CHARLIE, "return to the season"),
        (refereeing.notices_of_removal, DELTA, CHARLIE, "rival's removal"),
    ):
        desk.owner = None
        assert notices(desk.season, desk.moment(HOST), [own], "Host") == []
        assert notices(desk.season, desk.moment(ECHO), [other], "Echo") == []
        with refused(OWN):
            notices(desk.season, desk.moment(ECHO), [own], "Echo")
        desk.owner = ECHO
        assert has(notices(desk.season, desk.moment(ECHO), [own], "Echo")[0].text, "**Echo**", words)
    assert refereeing.notices_of_seating(desk.season, desk.moment(CHARLIE), [CHARLIE], "Charlie") == []
    with refused(OWN):
        refereeing.notices_of_removal(playing().season, desk.moment(DELTA), [ECHO], "Delta")


def with_a_private_gift():
    """Charlie has 5 in public, and 8 in truth."""
    desk = Desk(gifts="private")
    desk.give(DELTA, CHARLIE, 3)
    return desk


def test_an_adjustment_shows_the_true_balance_only_to_a_host_with_no_stake():
    desk = with_a_private_gift()
    desk.adjust({CHARLIE: 2})
    assert has(desk.answered, "10 garnets", "(+2)")
    assert has(desk.logged, "Charlie", "7 garnets, not counting", "(+2)")
    desk.adjust({CHARLIE: 0}, outright=True, by=ALPHA)
    assert has(desk.answered, "Charlie", "10 garnets, not counting", "(+3)")
    assert (desk.holds(CHARLIE), desk.seems_to_hold(CHARLIE)) == ([10], [10])


def test_a_preview_shows_private_gifts_only_to_a_host_with_no_stake():
    assert "With private gifts it is 8" in with_a_private_gift().eliminate(CHARLIE, quit=True)
    desk = with_a_private_gift()
    assert "8" not in desk.eliminate(CHARLIE, quit=True, by=ALPHA)
    assert "Charlie: +5, leaving 5" in desk.undo(by=ALPHA)
    assert desk.holds(CHARLIE) == [8]


def test_only_a_host_with_no_stake_is_warned_of_a_sealed_purchase():
    desk = Desk()

    def warnings(change, by=HOST, committed=3):
        changes = {(3, "Charlie"): change}
        return [post.text for post in garnets.shortfalls(changes, desk.moment(by), {3: committed})]

    (warning,) = warnings(-3)
    assert has(warning, "Charlie", "will have -1")
    assert warnings(-2) == warnings(-3, by=ALPHA) == warnings(-9, committed=0) == []


@pytest.mark.parametrize("reach", [in_the_final, at_the_finals_table])
def test_a_finalist_may_record_a_rivals_win_but_not_their_own(reach):
    desk = reach()
    with refused(OWN):
        desk.record(ALPHA, by=ALPHA)
    desk.record(BRAVO, by=ALPHA)
    assert desk.episode.wins == (BRAVO,)
    assert "owner" not in desk.announced


def test_the_owner_records_their_own_win_in_front_of_everyone():
    desk = in_the_final()
    desk.owner = ALPHA
    assert "everyone will be told" in desk.record(ALPHA, by=ALPHA)
    assert has(desk.announced, "**Alpha** wins game 1", "as the server's owner")


@pytest.mark.parametrize("reach", [in_the_final, at_the_finals_table, crowned])
@pytest.mark.parametrize("host", [ALPHA, BRAVO])
def test_no_finalist_takes_a_step_of_the_final_back(reach, host):
    desk = reach()
    with refused(OWN):
        desk.undo(by=host)
    assert "everyone will be told" not in desk.undo(by=CHARLIE)


def test_a_finalist_may_begin_the_final_and_seat_its_table():
    desk = Desk(cast=(ALPHA, BRAVO))
    desk.final(by=ALPHA)
    desk.challenge(by=ALPHA)
    assert desk.episode.table


@pytest.mark.parametrize(("reach", "chooser"), [(picking, ECHO), (picked, DELTA)])
def test_nobody_pauses_their_own_choice(reach, chooser):
    desk = reach()
    with refused(OWN):
        desk.pause(by=chooser)
    desk.pause(by=ALPHA)
    assert desk.due is None


@pytest.mark.parametrize(
    "escape",
    [
        lambda desk: desk.final(by=ECHO, games=1),
        lambda desk: desk.record(ECHO, ALPHA, by=ECHO),
        lambda desk: desk.undo(by=ECHO),
    ],
)
def test_a_candidate_who_hosts_cannot_escape_the_death_match(escape):
    desk = Desk()
    desk.record(ALPHA, ECHO)
    with refused(OWN):
        escape(desk)
