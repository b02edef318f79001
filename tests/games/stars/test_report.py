"""The report tells the truth in every state of a match."""

import html
import json
import re
from dataclasses import replace
from functools import partial

import pytest

from bot.game import Player
from bot.games.stars import picture, report, visibility
from bot.games.stars.report import charts, standings
from bot.games.stars.rules import closing, finale, orders
from bot.games.stars.rules.bids import Slip
from bot.games.stars.rules.phase import Phase
from bot.games.stars.rules.settings import Settings
from bot.games.stars.sheets.bid_sheet import read_sheet
from bot.games.stars.sheets.map_file import standard_map
from bot.players import stand_in
from bot.rehearsal.transcript import Message
from tests.games.stars.desk import HOST, SHORT, TIED_SLIPS, Desk
from tests.server import CASES

ZED = Player(account=50, name="Zed")


@pytest.fixture(autouse=True)
def without_drawing(monkeypatch):
    monkeypatch.setattr(picture, "draw", lambda proof: b"")


def page(desk):
    return report.page(visibility.public(desk.match))


def sheet(text):
    return report.page(read_sheet(text.encode(), standard_map(), Settings()))


def words(page, start='<section id="verdict">', end="</section>"):
    """The text of one part of the page."""
    part = page.partition(start)[2].partition(end)[0]
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", part)).split())


def players(page):
    return words(page, '<section id="players">', "</table>")


def round_of(page, number):
    return words(page, f"<h2>Round {number}</h2>", "</details>")


def ended(*slips, seats=5, **rules):
    desk = Desk(seats, **SHORT, **rules)
    desk.play(*slips)
    desk.play()
    return desk


def revote():
    desk = ended(*TIED_SLIPS)
    desk.vote(0, "Charlie")
    desk.vote(1, "Delta")
    desk.wait(120)
    return desk


def test_a_running_match_has_no_result():
    desk = Desk()
    assert words(page(desk)).startswith("Round 1 is open Nothing is won yet")
    desk.play("A5 B5", "C5 D5")
    desk.play("", "A5", "B5 H5 C5")
    assert "Round 3 is open" in words(page(desk))
    assert "A tie on B shuts out Alpha and Charlie, and Alpha lost it." in round_of(page(desk), 2)
    assert "Alpha none discarded 10 − B 100" in round_of(page(desk), 2)
    desk.play("B1")
    assert "Alpha B1 discarded 9 + B 90" in round_of(page(desk), 3)
    desk.play("", "", "B2")
    assert "Charlie took B from Alpha." in round_of(page(desk), 4)


def test_the_story_names_an_owner_who_lost_a_star_to_the_tie_of_others():
    desk = Desk()
    desk.play("B1")
    desk.play("", "B5", "B5")
    assert "A tie on B shuts out Bravo and Charlie, and Alpha lost it." in round_of(page(desk), 2)


def test_an_old_tie_is_told_again_when_it_rises_past_an_owner():
    desk = Desk(4)
    desk.play("A3", "A1", "A1", "A1")
    desk.play("", "A4", "A4", "A4")
    assert "A tie on A shuts out Bravo, Charlie and Delta, and Alpha lost it." in round_of(page(desk), 2)
    desk.play()
    assert "No star was taken from anyone." in round_of(page(desk), 3)


def test_every_star_shows_its_size_as_a_digit():
    sky = words(page(Desk()), "</defs>", "</svg>")
    assert sky == " ".join(f"{letter} {star.size}" for letter, star in standard_map().stars.items())


def test_a_proof_says_whether_it_is_tied():
    proofs = sheet("player,A,B,H\nAlpha,1,0,1\nBravo,1,0,1\nCharlie,0,1,0")
    assert "2 stars, by Alpha , tied with Bravo, so it wins no token" in words(proofs, '<section id="proofs">')
    assert "tied" not in words(sheet("player,A,H\nAlpha,1,1\nBravo,0,0"), '<section id="proofs">')


def test_a_stand_in_is_marked_once():
    desk = Desk()
    desk.play("A5 B5")
    view = visibility.public(desk.match)
    written = report.page(replace(view, players=(stand_in(view.players), *view.players[1:])))
    assert written.count("computer") == 1 and "The computer plays Vega." in words(written)
    assert "Vega A5 B5" in round_of(written, 1)


def test_a_round_that_is_held_for_review_stays_sealed():
    desk = Desk(review_rounds=True)
    desk.play("A5 B5")
    assert "Round 1 is closed, and waits for the host's reveal" in words(page(desk))
    assert "A5 B5" not in page(desk)


def test_no_step_of_the_finale_is_given_away():
    desk = ended(*TIED_SLIPS, review_finale=True)
    step = partial(closing.reveal, by=HOST, one_step=True)
    desk.act(step)
    assert desk.match.phase is Phase.FINALE
    while desk.match.phase is Phase.FINALE:
        assert words(page(desk)) == (
            "The result is being revealed The bidding is over. The final measures are still a secret."
        )
        assert players(page(desk)).count("?") == 5 * 5
        assert not re.search("★|danger|candidate|tied", players(page(desk)))
        assert 'id="proofs"' not in page(desk)
        view = visibility.public(desk.match)
        assert len(charts.drawn(view, standings.results(view))[0].lines[0].split()) == view.last.round
        desk.act(step)


def test_the_fewest_connections_are_the_reason():
    told = words(page(ended("A1 B1 C1 I1 H1", "G1 N1", "", seats=3)))
    assert told.startswith(
        "Charlie is the elimination candidate Of the players without a token, "
        "Charlie has the fewest connections: 0. Next came Bravo, with 1. Alpha wins a Token of Life"
    )
    assert "Garnets earned Alpha 9 for 3 conditions" in told


def test_an_open_vote_shows_no_votes_and_no_payouts():
    desk = ended(*TIED_SLIPS)
    before = page(desk)
    desk.vote(0, "Charlie")
    assert page(desk) == before
    assert "Charlie, Delta and Echo are tied for elimination" in words(before)
    assert "The token holders are voting." in words(before) and "Garnets earned" not in before


def test_a_revote_leaves_out_whoever_is_safe():
    desk = revote()
    assert words(page(desk)).startswith("Charlie and Delta are tied for elimination")
    assert "vote: Charlie 1, Delta 1, Echo 0. A revote between Charlie and Delta is open." in words(page(desk))
    assert players(page(desk)).count("tied for elimination") == 2
    assert "Tied for elimination: Charlie and Delta" in report.outcome(visibility.public(desk.match))


def test_a_vote_is_told_with_its_totals():
    desk = revote()
    desk.vote(0, "Delta")
    desk.vote(1, "Delta")
    assert words(page(desk)).startswith("Delta is the elimination candidate")
    assert "The revote: Delta 2, Charlie 0. The vote chose Delta." in words(page(desk))


@pytest.mark.parametrize(("choice", "how"), [(2, "The host picked"), (None, "The host drew lots, and the lot fell on")])
def test_the_host_settles_what_the_votes_did_not(choice, how):
    desk = revote()
    desk.close()
    assert "The revote closed with no votes cast. The host will pick" in words(page(desk))
    desk.act(partial(finale.decide, by=HOST, candidate=choice))
    assert f"{how} {desk.match.players[desk.match.ended.candidate].name}." in words(page(desk))


def test_without_tokens_there_is_no_vote():
    assert "Nobody holds a token, so there is no vote. The host will pick" in words(page(ended()))


def test_there_may_be_no_candidate():
    told = words(page(ended(*TIED_SLIPS, seats=2)))
    assert told.startswith("There is no elimination candidate Every player won a Token of Life.")


def test_a_cancelled_match_has_no_result_even_if_one_was_shown():
    running = Desk()
    running.play(*TIED_SLIPS)
    for desk in (running, ended(*TIED_SLIPS)):
        desk.order(orders.Cancel)
        assert words(page(desk)).startswith("The match was cancelled")
        assert "Token" not in words(page(desk)) and 'id="proofs"' not in page(desk)
        assert not re.search("won|leads|danger|tied", players(page(desk)))


def test_reopening_takes_the_result_back():
    desk = revote()
    desk.order(orders.Reopen)
    assert words(page(desk)).startswith("Round 2 is open") and "vote" not in words(page(desk))
    desk.play()
    assert "A host reopened this round" in round_of(page(desk), 2)
    assert "Charlie 1" not in words(page(desk))


def test_an_amended_slip_is_marked():
    desk = Desk()
    desk.play("A5 B5", "C5 D5")
    desk.order(orders.Amend, round=1, seat=0, slip=Slip(bids={"A": 5, "H": 5}))
    assert "Alpha A5 H5 amended by a host: A5 B5 became A5 H5 + A H 110 Bravo C5 D5 +" in round_of(page(desk), 1)
    assert "A host amended round 1." in words(page(desk))


def test_a_substitute_is_not_credited_with_earlier_bids():
    desk = Desk()
    desk.play("A5 B5")
    desk.order(orders.Substitute, seat=0, player=ZED)
    desk.play()
    desk.play()
    assert "Alpha A5 B5" in round_of(page(desk), 1) and "Zed" not in round_of(page(desk), 1)
    assert "Alpha, then Zed none" in round_of(page(desk), 2)
    assert "Alpha" not in round_of(page(desk), 3)
    assert "Zed took Alpha's seat during round 2." in words(page(desk))


def test_a_substitute_shares_a_closed_round_only_if_it_is_reopened():
    desk = ended(*TIED_SLIPS)
    desk.order(orders.Substitute, seat=0, player=ZED)
    assert "Zed" not in round_of(page(desk), 2) and "seat after round 2." in words(page(desk))
    desk.order(orders.Reopen)
    desk.play()
    assert "Alpha, then Zed" in round_of(page(desk), 2)


def test_a_rehearsal_says_that_it_pays_nothing():
    view = visibility.public(ended(*TIED_SLIPS, seats=3).match)
    assert "no garnets are really paid" in words(report.page(replace(view, rehearsal=True)))
    assert "rehearsal" not in report.page(view)


def test_a_finished_log_has_a_result_and_is_small():
    whole = sheet((CASES / "match-1.csv").read_text())
    assert "Tokens of Life" in words(whole) and "Garnets earned" in words(whole)
    assert len(whole.encode()) < 200_000


def test_an_unfinished_log_has_won_nothing():
    unfinished = sheet("round,player,bids\n1,Alpha,A5 H5\n1,Bravo,C5")
    assert words(unfinished).startswith("Not finished: the log stops after round 1 Nothing is won yet.")
    assert "Alpha would win a token" in words(unfinished) and "Garnets" not in words(unfinished)
    assert "Proofs, had it ended here" in unfinished and "won" not in players(unfinished)


def test_a_totals_sheet_shows_its_stakes():
    totals = sheet("player,A,B,H\nAlpha,7,2,1\nBravo,3,2,0\nCharlie,1,0,0")
    assert "A 2 Alpha 7 Bravo 3 Charlie 1 B 1 Alpha 2 (tied out) Bravo 2 (tied out)" in words(
        totals, '<details id="stakes" open>', "</details>"
    )
    assert "The sheet does not say how the tie was settled." in words(totals)
    assert "sparks" not in players(totals)


def test_names_stay_text_in_elements_attributes_and_the_script():
    name = "'\"><u></script><!--"
    desk = Desk([name, "Bravo"], **SHORT)
    desk.play(*TIED_SLIPS)
    desk.order(orders.Substitute, seat=0, player=Player(account=50, name=f"{name}2"))
    desk.play()
    written = page(desk)
    assert "<u>" not in written and "<!--" not in written and written.count("</script>") == 1
    assert json.loads(re.search("data-texts='([^']*)'", written)[1]) == [[0, name], [2, f"{name}2"]]


def test_a_name_that_runs_right_to_left_keeps_its_own_votes():
    desk = ended(*TIED_SLIPS, seats=["Alpha", "Bravo", "דן", "גל"])
    desk.vote(0, "דן")
    desk.vote(1, "דן")
    assert "\u2068דן\u2069 2, \u2068גל\u2069 0." in words(page(desk))


def test_channels_can_be_added_to_the_page():
    view = visibility.public(Desk().match)
    written = report.page(view, {"#general": [Message("Alpha", "Hello", [], [])]})
    assert words(written, '<details class="channel">', "</details>") == "#general Alpha Hello"
