"""What a reopened or amended Main Match does to the steps that followed it."""

import pytest

from bot.game import Entry
from bot.main_match import Handover, Standing
from bot.season import mending
from bot.season.episode import Stage
from bot.season.events import Voided
from tests.season.desk import (
    ALPHA,
    BRAVO,
    CAST,
    CHARLIE,
    DELTA,
    ECHO,
    FOXTROT,
    GARNETS,
    TO_THE_WINNER,
    Desk,
    after_result,
    has,
    over,
    picking,
    playing,
    refused,
    result,
)

REOPENED = None


@pytest.mark.parametrize("corrected", [REOPENED, result(tokens=(ALPHA, DELTA)), result(candidate=CHARLIE)])
def test_other_tokens_or_another_candidate_void_every_step(corrected):
    desk = over(**TO_THE_WINNER)
    preview = desk.correct(corrected)
    assert has(preview, "voids Echo's challenge, the pick of Delta and Echo's elimination", "Echo is back", "Echo: +7")
    assert "stands" not in preview
    assert (desk.roster, desk.balances) == (CAST, GARNETS)
    assert (desk.episode.result, desk.episode.opponent, desk.episode.loser) == (corrected, None, None)
    assert has(desk.announced, "The Main Match was corrected", "voids")


def test_each_player_of_a_voided_step_is_told_once():
    desk = over()
    desk.correct(REOPENED)
    assert "voids" in desk.post(ECHO).text
    assert "voids" in desk.post(DELTA).text
    assert desk.told(CHARLIE) == ""


def test_voiding_closes_the_table():
    assert "table closes" in playing().correct(REOPENED)


def test_with_no_step_there_is_nothing_to_void():
    desk = after_result()
    assert desk.correct(REOPENED) == ""
    assert desk.posts == []


def test_earlier_episodes_stand():
    desk = over()
    desk.main_match(candidate=DELTA)
    desk.eliminate(DELTA)
    desk.correct(REOPENED)
    assert desk.roster == (ALPHA, BRAVO, CHARLIE, DELTA)
    assert [each.loser for each in desk.season.episodes] == [ECHO, None]


def test_later_losers_come_back_to_their_places():
    desk = over()
    desk.eliminate(BRAVO, same_episode=True)
    desk.eliminate(CHARLIE)
    desk.correct(REOPENED)
    assert (desk.roster, desk.balances, len(desk.season.episodes)) == (CAST, GARNETS, 1)


def test_a_quit_is_not_voided_and_can_still_be_undone():
    desk = picking()
    desk.eliminate(ECHO, quit=True)
    desk.correct(result(candidate=DELTA))
    assert (desk.roster, desk.holds(ECHO)) == (CAST[:4], [0])
    assert (desk.stage, desk.episode.candidate) == (Stage.RESULT, DELTA)
    desk.undo()
    assert (desk.roster, desk.balances) == (CAST, GARNETS)
    assert (desk.stage, desk.episode.candidate) == (Stage.RESULT, DELTA)


@pytest.mark.parametrize("corrected", [REOPENED, result(candidate=CHARLIE)])
def test_nobody_inherits_from_a_quit_in_a_death_match_that_is_voided(corrected):
    desk = playing(**TO_THE_WINNER)
    desk.eliminate(ECHO, quit=True)
    assert "Delta: -7." in desk.correct(corrected)
    assert (desk.roster, desk.holds(DELTA, ECHO)) == (CAST[:4], [6, 0])
    desk.correct(result(), {ECHO: 2})
    assert desk.holds(DELTA, ECHO) == [6, 0]
    desk.undo()
    assert desk.holds(DELTA, ECHO) == [6, 9]


def test_an_heir_who_was_never_picked_is_told_and_no_private_gift_shows():
    desk = after_result(gifts="private", **TO_THE_WINNER)
    desk.give(ALPHA, ECHO, 2)
    desk.eliminate(ECHO, winner=DELTA, quit=True)
    desk.correct(REOPENED)
    assert "Delta: -7." in desk.post(DELTA).text
    assert desk.holds(DELTA, ECHO) == desk.seems_to_hold(DELTA, ECHO) == [6, 0]


def test_an_heir_who_has_quit_too_is_left_with_no_debt():
    desk = playing(**TO_THE_WINNER)
    desk.eliminate(ECHO, quit=True)
    desk.eliminate(DELTA, quit=True)
    desk.correct(REOPENED)
    assert desk.holds(DELTA, ECHO) == [0, 0]


def test_an_heir_whom_a_stored_voiding_left_alone_gives_back_when_the_quit_is_undone():
    desk = playing(**TO_THE_WINNER)
    desk.eliminate(ECHO, quit=True)
    desk.act(lambda season, moment: [Voided(at=moment.now, id=season.latest.id)])
    assert desk.holds(DELTA, ECHO) == [13, 0]
    desk.undo()
    assert desk.balances == GARNETS


def test_a_quit_in_a_later_episode_that_is_voided_can_still_be_undone():
    desk = over()
    desk.challenge(candidate=ALPHA)
    desk.eliminate(ALPHA, quit=True)
    desk.correct(result(candidate=DELTA))
    desk.undo()
    assert desk.roster == CAST


def test_a_quit_cannot_be_undone_while_the_match_is_open_again():
    desk = after_result()
    desk.eliminate(ECHO, quit=True)
    assert "Whoever quit stays out" in desk.correct(REOPENED)
    with refused("Main Match"):
        desk.undo()


def test_other_payouts_leave_the_steps_standing():
    desk = over()
    assert desk.correct(result(), {ALPHA: 2}) == "The episode's challenge stands."
    assert (desk.episode.loser, desk.posts) == (ECHO, [])


@pytest.mark.parametrize("difference", [2, -2, -7])
def test_the_losers_difference_goes_where_their_other_garnets_went(difference):
    desk = over(**TO_THE_WINNER)
    preview = desk.correct(result(), {ECHO: difference})
    assert desk.holds(DELTA, ECHO) == desk.seems_to_hold(DELTA, ECHO) == [13 + difference, 0]
    assert has(preview, "stands", "Echo has left the season", f"Delta: {difference:+}.")
    assert has(desk.announced, "counted again", f"Delta: {difference:+}.")
    assert [entry.reason for entry in desk.entries] == ["Left the season, corrected", "Won from Echo, corrected"]


def test_a_loser_who_never_had_a_garnet_is_recounted_too():
    desk = after_result(cast=(*CAST, FOXTROT), **TO_THE_WINNER)
    desk.eliminate(FOXTROT, winner=DELTA)
    desk.correct(desk.episode.result, {FOXTROT: 2})
    assert desk.holds(DELTA, FOXTROT) == desk.seems_to_hold(DELTA, FOXTROT) == [8, 0]


def test_undo_gives_back_the_corrected_garnets():
    desk = over(**TO_THE_WINNER)
    desk.correct(result(), {ECHO: 2})
    desk.undo()
    assert desk.holds(DELTA, ECHO) == desk.seems_to_hold(DELTA, ECHO) == [6, 9]


def test_a_correction_can_leave_the_loser_in_debt_which_a_gain_pays_first():
    desk = over(**TO_THE_WINNER)
    for difference, left in [(-8, [6, -1]), (-2, [6, -3]), (1, [6, -2]), (5, [9, 0])]:
        desk.correct(result(), {ECHO: difference})
        assert desk.holds(DELTA, ECHO) == desk.seems_to_hold(DELTA, ECHO) == left


@pytest.mark.parametrize(("forfeit", "since"), [(7, 4), (7, -4), (0, 4)])
def test_what_a_leaver_got_or_lost_since_is_not_recounted(forfeit, since):
    desk = playing(**TO_THE_WINNER)
    desk.balances[ECHO.account] = forfeit
    desk.end_table(DELTA)
    desk.adjust({ECHO: since})
    desk.correct(result(), {ECHO: 2})
    assert desk.holds(DELTA, ECHO) == desk.seems_to_hold(DELTA, ECHO) == [6 + forfeit + 2, since]


def test_the_difference_follows_an_heir_who_has_left_too():
    desk = over(**TO_THE_WINNER)
    desk.eliminate(DELTA, winner=ALPHA)
    desk.correct(result(), {ECHO: 2, DELTA: 1})
    assert desk.holds(ALPHA, DELTA, ECHO) == desk.seems_to_hold(ALPHA, DELTA, ECHO) == [3 + 7 + 9, 0, 0]


def test_an_heir_who_quit_gives_back_what_a_voided_elimination_brought_them():
    desk = after_result(gifts="private", **TO_THE_WINNER)
    desk.give(ALPHA, ECHO, 2)
    desk.eliminate(ECHO, winner=DELTA)
    desk.eliminate(DELTA, quit=True)
    desk.correct(REOPENED)
    assert desk.holds(DELTA, ECHO) == [0, 9]
    assert desk.seems_to_hold(DELTA, ECHO) == [0, 7]


def test_a_recount_gives_no_private_gift_away():
    desk = after_result(gifts="private", **TO_THE_WINNER)
    desk.give(ECHO, ALPHA, 6)
    desk.eliminate(ECHO, winner=DELTA)
    desk.correct(result(), {ECHO: -3})
    assert desk.holds(DELTA, ECHO) == [6, -2]
    assert desk.seems_to_hold(DELTA, ECHO) == [10, 0]
    assert has(desk.announced, "Echo: +3.", "Delta: -3.")
    desk.correct(result(), {ECHO: 1})
    assert desk.holds(DELTA, ECHO) == [6, -1]
    assert desk.seems_to_hold(DELTA, ECHO) == [11, 0]


def test_a_recount_of_private_garnets_alone_is_no_news():
    desk = after_result(gifts="private", **TO_THE_WINNER)
    desk.give(DELTA, ECHO, 6)
    desk.adjust({ECHO: -10})
    desk.eliminate(ECHO, winner=ALPHA)
    desk.correct(result(), {ECHO: 1})
    assert desk.holds(ALPHA, ECHO) == [7, 0]
    assert desk.seems_to_hold(ALPHA, ECHO) == [3, -2]
    assert desk.posts == []


def test_somebody_who_is_seated_again_keeps_their_difference():
    desk = over()
    desk.seat(*CAST)
    desk.correct(result(), {ECHO: 2})
    assert desk.holds(ECHO) == [2]


def test_somebody_who_left_before_the_match_is_not_recounted():
    desk = Desk()
    desk.eliminate(CHARLIE, quit=True)
    desk.eliminate(DELTA)
    desk.main_match(players=CAST)
    desk.correct(result(), {CHARLIE: 1, DELTA: 2})
    assert desk.holds(CHARLIE, DELTA) == [1, 2]


def test_garnets_that_only_go_with_a_seat_are_no_correction():
    moved = [Entry(1, "Alpha", 3, "Amended")]
    handed_over = Standing(handovers=(Handover((ALPHA,), DELTA),))
    assert mending.corrections(Standing(), Standing(), moved) == moved
    assert mending.corrections(Standing(), handed_over, moved) == ()
