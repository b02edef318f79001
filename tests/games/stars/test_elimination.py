"""Who is the candidate, who settles a tie, and what each player is paid."""

from datetime import timedelta
from functools import partial

import pytest

from bot.game import Refusal
from bot.games.stars.game import STARS
from bot.games.stars.rules import closing, finale
from bot.games.stars.rules.bids import Slip
from bot.games.stars.rules.events import BallotClosed, Shown
from bot.games.stars.rules.orders import Amend, MoveDeadline, Pause, Reopen
from bot.games.stars.rules.phase import Phase
from bot.games.stars.rules.scoring import highest, measure, score, under_other_rulings
from bot.games.stars.rules.settings import Settings
from bot.games.stars.sheets.map_file import standard_map
from tests.games.stars.desk import HOST, SHORT, Desk
from tests.server import DAY

SKY = standard_map()
RING = "ACDGHIJNORSTUVWXYZ"
"""The rulebook's constellation, which encloses P and Q."""


def result_of(*holdings, sparks=None, **rules):
    owners = {star: tuple(seat for seat, stars in enumerate(holdings) if star in stars) for star in SKY.stars}
    return score(SKY, Settings(**rules), owners, sparks or [0] * len(holdings))


def played(*slips, **rules):
    desk = Desk(len(slips), **SHORT, **rules)
    desk.play(*slips)
    desk.play()
    return desk


def tied(**rules):
    """Seats 0 and 1 hold tokens, and seats 2, 3 and 4 tie with no connections."""
    return played("A1 B1 C1 I1 H1", "G1 N1 V1 U1", "", "", "", **rules)


def vote(desk, seat, candidate, ballot=None, sent=None):
    desk.act(lambda match, moment: finale.vote(match, seat, candidate, moment, ballot), seat + 1, sent)


def test_conditions_and_whole_fives_of_sparks_are_paid():
    result = result_of(RING, "", "", "", sparks=[14, 4, 5, None])
    assert result.garnets == (4 * 3 + 2, 0, 1, 0)
    assert (result.tokens, result.winner("enclosed")) == ((0,), 0)


def test_a_measure_of_nothing_leads_nothing():
    assert (highest([0, 0]), highest([]), highest([0, 1]), highest([2, 1, 2])) == ((), (), (1,), (0, 2))
    lone = measure(SKY, "A", Settings())
    assert (lone.largest, lone.path, lone.distance, lone.enclosed, lone.route, lone.ends) == (1, 0, 0, 0, (), ())


def test_equal_measures_share_a_place():
    result = result_of("AB", "ABC", "AB", "")
    assert [result.rank(seat, "largest") for seat in range(4)] == [(2, True), (1, False), (2, True), (4, False)]


def test_own_stars_count_as_enclosed_unless_the_house_rules_otherwise():
    assert measure(SKY, RING + "P", Settings()).inside == ("P", "Q")
    assert measure(SKY, RING + "P", Settings(own_stars_excluded=True)).inside == ("Q",)
    assert under_other_rulings(SKY, Settings(), result_of(RING, "")) == {}
    assert list(under_other_rulings(SKY, Settings(), result_of(RING + "PQ", RING))) == [
        "own_stars_excluded",
        "ties_earn_garnets",
    ]


def test_the_fewest_connections_name_the_candidate_without_a_vote():
    ended = played("A1 B1 C1 I1 H1", "D1 E1", "").match.ended
    assert (ended.candidate, ended.how) == (2, "connections")


def test_nobody_goes_when_everybody_holds_a_token():
    ended = played("A1 B1 C1 I1 H1", "G1 N1 V1 U1").match.ended
    assert (ended.candidate, ended.how) == (None, "nobody")


def test_with_no_token_holders_the_host_picks_among_the_tied():
    desk = played("", "")
    assert (desk.match.phase, desk.match.candidates) == (Phase.DECIDING, (0, 1))
    with pytest.raises(Refusal, match="one of the tied"):
        desk.act(partial(finale.decide, by=HOST, candidate=2))
    with pytest.raises(Refusal, match="You are one of the tied"):
        desk.act(partial(finale.decide, by=HOST.model_copy(update={"account": 1}), candidate=1))
    desk.act(partial(finale.decide, by=HOST, candidate=1))
    assert (desk.match.ended.candidate, desk.match.ended.how, desk.match.ended.by) == (1, "pick", HOST)


def test_a_draw_is_the_same_each_time_it_is_previewed():
    desk = played(*[""] * 7)
    draws = {finale.decide(desk.match, desk.moment(), HOST, None)[0] for _ in range(10)}
    assert [(draw.how, draw.by) for draw in draws] == [("draw", HOST)]


def test_the_host_cannot_settle_a_tie_that_is_being_voted_on():
    with pytest.raises(Refusal, match="no tie for you"):
        tied().act(partial(finale.decide, by=HOST, candidate=2))


def test_a_ballot_takes_no_vote_meant_for_an_earlier_one():
    desk = tied()
    vote(desk, 0, 2, ballot=1)
    vote(desk, 1, 3, ballot=1)
    with pytest.raises(Refusal, match="ballot has closed"):
        vote(desk, 0, 2, ballot=1)
    vote(desk, 0, 2, ballot=2)
    vote(desk, 1, 3, ballot=2)
    assert (desk.match.phase, desk.match.candidates, desk.match.deadline) == (Phase.DECIDING, (2, 3), None)
    with pytest.raises(Refusal, match="no vote to cast"):
        finale.check_voter(desk.match, 0)


def test_a_vote_at_the_deadline_is_too_late_unless_the_match_is_paused():
    desk = tied()
    deadline = desk.match.deadline
    with pytest.raises(Refusal, match="ballot has closed"):
        vote(desk, 0, 2, sent=deadline)
    desk.order(Pause)
    vote(desk, 0, 2, sent=deadline)
    vote(desk, 1, 2, sent=deadline)
    assert (desk.match.ended.candidate, desk.match.paused) == (2, None)


def test_a_ballot_that_nobody_votes_in_is_held_again_among_all():
    desk = tied()
    desk.wait(DAY + 5)
    assert (desk.match.ballot.revote, desk.match.candidates) == (True, (2, 3, 4))


def test_a_host_closes_only_the_ballot_that_they_saw():
    desk = tied()
    vote(desk, 0, 3)
    with pytest.raises(Refusal, match="had just closed"):
        desk.act(partial(closing.close, by=HOST), sent=desk.match.ballot.at - timedelta(seconds=1))
    with pytest.raises(Refusal, match="No rounds are left"):
        desk.order(MoveDeadline, when="every 2h")
    desk.act(partial(closing.close, by=HOST))
    assert desk.events[-2] == BallotClosed(at=desk.now, tally={2: 0, 3: 1, 4: 0}, by=HOST)
    assert desk.match.ended.candidate == 3


def test_a_held_finale_goes_out_whole_unless_the_host_steps_through_it():
    whole = tied(review_finale=True)
    whole.act(partial(closing.reveal, by=HOST))
    assert (whole.match.shown, whole.match.phase) == (finale.STEPS, Phase.VOTING)
    stepped = tied(review_finale=True)
    stepped.act(partial(closing.reveal, by=HOST, one_step=True))
    assert (stepped.match.shown, stepped.match.deadline) == ((), None)
    stepped.act(partial(closing.reveal, by=HOST))
    assert [event.by for event in stepped.events if isinstance(event, Shown)] == [HOST] + [None] * 5


def test_an_amendment_in_the_finale_shows_no_step_early():
    desk = tied(review_finale=True)
    for _ in range(3):
        desk.act(partial(closing.reveal, by=HOST, one_step=True))
    desk.order(Amend, round=1, seat=4, slip=Slip(bids={"D": 1, "E": 1}))
    assert (desk.match.phase, desk.match.shown) == (Phase.FINALE, finale.STEPS[:2])
    assert desk.match.result.candidates == (2, 3)


def test_an_amendment_that_changes_the_tie_starts_a_new_ballot():
    desk = tied()
    vote(desk, 0, 4)
    desk.order(Pause)
    desk.order(Amend, round=1, seat=4, slip=Slip(bids={"D": 1, "E": 1}))
    assert (desk.match.ballot.number, desk.match.ballot.revote, desk.match.paused) == (2, False, None)
    assert (desk.match.candidates, desk.match.votes) == ((2, 3), {})


def test_an_amendment_that_leaves_the_tie_alone_keeps_its_outcome():
    desk = tied()
    vote(desk, 0, 3)
    vote(desk, 1, 3)
    desk.order(Amend, round=1, seat=4, slip=Slip(bids={"Z": 1}))
    assert (desk.match.phase, desk.match.ended.candidate, desk.match.shown) == (Phase.FINISHED, 3, finale.STEPS)


def test_reopening_the_final_round_takes_back_the_result_and_its_payouts():
    desk = tied()
    vote(desk, 0, 3)
    vote(desk, 1, 3)
    desk.order(Reopen)
    match = desk.match
    assert (match.round, match.result, match.ended, match.closed) == (2, None, None, None)
    assert (match.shown, match.votes, match.candidates) == ((), {}, ())
    assert set(desk.balances.values()) == {3}


@pytest.mark.parametrize(
    ("kind", "part", "change", "difference"),
    [
        ("placed", "slip", {"buy": True}, "round 1: a slip by Alpha would be refused"),
        ("revealed", "reveal", {"discards": (0,) * 5}, "round 1: discards was"),
        ("scored", "result", {"tokens": ()}, "result: tokens was"),
    ],
)
def test_the_audit_finds_an_outcome_that_the_rules_would_not_give(kind, part, change, difference):
    events = tied().events
    place = [event.kind for event in events].index(kind)
    altered = getattr(events[place], part).model_copy(update=change)
    events[place] = events[place].model_copy(update={part: altered})
    assert STARS.verify(events)[0].startswith(difference)


def test_no_sparks_pay_nothing_at_any_rate():
    assert result_of("", "", "", sparks=[None, 0, 2], sparks_per_garnet=1).garnets == (0, 0, 2)


def test_nobody_whom_a_ballot_made_safe_is_still_named_as_the_candidate():
    desk = tied()
    vote(desk, 0, 2)
    vote(desk, 1, 3)
    for question in ("standings", "who won?"):
        assert "Elimination candidate: Charlie or Delta" in desk.say(4, question)
