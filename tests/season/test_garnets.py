"""Gifts, a host's adjustments, and how balances are shown."""

import pytest

from bot.audience import HOST_LOG
from bot.game import Refusal
from bot.season import garnets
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
    picked,
    picking,
    playing,
    refused,
)


def at_risk(desk):
    """Those whose gift is refused."""
    found = []
    for player in desk.roster:
        try:
            desk.give(player, FOXTROT, 1)
        except Refusal as refusal:
            assert "could still be eliminated" in str(refusal)
            found.append(player)
    return found


def test_a_gift_moves_garnets_and_both_are_told():
    desk = Desk()
    desk.give(ECHO, ALPHA, 2)
    assert desk.entries == [(5, "Echo", -2, "Gift to Alpha"), (1, "Alpha", 2, "Gift from Echo")]
    assert "You gave Alpha 2 garnets, and have 5 left" in desk.answered
    assert "**Echo** gave you 2 garnets" in desk.told(ALPHA)
    assert "**Echo** gave **Alpha** 2 garnets" in desk.logged


@pytest.mark.parametrize(
    ("gifts", "who_knows", "seen"),
    [("unannounced", "/garnets history", [5, 5]), ("announced", "announces", [5, 5]), ("private", "you two", [7, 3])],
)
def test_the_setting_says_who_learns_of_a_gift(gifts, who_knows, seen):
    desk = Desk(gifts=gifts)
    desk.give(ECHO, ALPHA, 2)
    assert desk.seems_to_hold(ECHO, ALPHA) == seen
    assert who_knows in desk.answered
    assert who_knows in desk.told(ALPHA)
    assert has(desk.logged, "Echo", "Alpha", "2 garnets")
    assert desk.announced == (desk.logged if gifts == "announced" else "")
    assert desk.post(HOST_LOG).secret == (gifts == "private")


@pytest.mark.parametrize(("taker", "amount"), [(ECHO, 1), (ALPHA, 0), (ALPHA, -1)])
def test_a_gift_is_at_least_one_garnet_to_somebody_else(taker, amount):
    with refused("at least 1 garnet, to somebody else"):
        Desk().give(ECHO, taker, amount)


@pytest.mark.parametrize(
    ("balance", "committed", "why"),
    [
        (4, 0, "have 4 garnets, so you can give 4 at most"),
        (0, 0, "have 0 garnets, so you can give 0 at most"),
        (7, 3, "3 are committed to a purchase, so you can give 4 at most"),
        (2, 3, "give 0 at most"),
        (-2, 0, "owe 2 garnets"),
    ],
)
def test_nobody_gives_more_than_they_can_spare(balance, committed, why):
    desk = Desk()
    desk.balances[ECHO.account] = balance
    with refused(why):
        desk.give(ECHO, ALPHA, 5, committed)


def test_all_that_is_spare_can_be_given():
    desk = Desk()
    desk.give(ECHO, ALPHA, 5, committed=2)
    assert desk.holds(ECHO, ALPHA) == [2, 8]


@pytest.mark.parametrize(
    ("reach", "players"),
    [
        (Desk, []),
        (after_result, [CHARLIE, DELTA, ECHO]),
        (picking, [CHARLIE, DELTA, ECHO]),
        (picked, [DELTA, ECHO]),
        (playing, [DELTA, ECHO]),
        (over, []),
    ],
)
def test_those_at_risk_cannot_give(reach, players):
    assert at_risk(reach(eliminates=True)) == players


def test_the_risk_begins_when_the_tokens_are_announced():
    desk = Desk(eliminates=True)
    desk.start_main_match(without_a_token=(DELTA, ECHO))
    assert at_risk(desk) == [DELTA, ECHO]


def test_nobody_is_at_risk_until_a_host_takes_a_step():
    desk = after_result()
    assert at_risk(desk) == []
    desk.token(CHARLIE)
    assert at_risk(desk) == [DELTA, ECHO]


@pytest.mark.parametrize("outcome", [{"rehearsal": True}, {"candidate": None}])
def test_nobody_is_at_risk_in_a_rehearsal_or_with_no_candidate(outcome):
    desk = Desk(eliminates=True)
    desk.main_match(**outcome)
    assert at_risk(desk) == []


def test_a_setting_lets_those_at_risk_give():
    assert at_risk(playing(at_risk_may_give=True)) == []


def test_a_gift_to_somebody_who_is_not_on_the_roster_asks_first():
    assert garnets.is_outsider(CAST, FOXTROT.account)
    assert not garnets.is_outsider(CAST, ALPHA.account)
    assert not garnets.is_outsider([VEGA], FOXTROT.account)
    assert has(garnets.outsider_question("Foxtrot", 2), "Foxtrot", "not on this season's roster", "2 garnets")


def test_an_adjustment_is_signed_and_told_to_those_whom_it_changes():
    desk = Desk()
    desk.adjust({ALPHA: -1, BRAVO: 0, FOXTROT: 4}, why="the quiz")
    reason = "Set by Host: the quiz"
    assert desk.entries == [(1, "Alpha", -1, reason), (6, "Foxtrot", 4, reason)]
    assert has(desk.answered, "Alpha", "2 garnets", "(-1)", "Foxtrot", "4 garnets", "(+4)")
    assert desk.logged == f"{desk.answered}\n{reason}"
    assert has(desk.told(ALPHA), "2 garnets", reason)
    assert "Foxtrot" not in desk.told(ALPHA)
    assert desk.told(BRAVO) == ""


def test_an_adjustment_must_change_something():
    with refused("nobody's balance"):
        Desk().adjust({ALPHA: 0})


@pytest.mark.parametrize(("outright", "seen"), [(True, [6, 6, 6]), (False, [4, 6, 8])])
def test_a_balance_that_is_set_outright_loses_its_private_part(outright, seen):
    desk = Desk(gifts="private")
    desk.give(ECHO, ALPHA, 2)
    desk.adjust({ALPHA: 1, BRAVO: 2, ECHO: 1}, outright=outright)
    assert desk.holds(ALPHA, BRAVO, ECHO) == [6, 6, 6]
    assert desk.seems_to_hold(ALPHA, BRAVO, ECHO) == seen
    assert {entry.reason for entry in desk.entries} == {"Set by Host"}


@pytest.mark.parametrize("check", [garnets.check_may_adjust_everyone, garnets.check_may_reset])
def test_balances_do_not_change_all_at_once_during_a_match(check):
    check(match_is_running=False)
    with refused("match is running"):
        check(match_is_running=True)


def test_only_a_balance_below_0_is_a_debt():
    assert has(garnets.balance_text("Alpha", -1), "Alpha", "-1 garnet.", "debt")
    assert "debt" not in garnets.balance_text("Alpha", 0)


def test_a_public_total_below_0_is_not_called_a_debt():
    text = garnets.public_balance_text("Alpha", -2)
    assert has(text, "Alpha", "-2 garnets", "not counting any private gifts")
    assert "debt" not in text


def test_the_table_has_the_richest_first():
    rows = garnets.table({1: -1, 3: 1, 4: 5}, {1: "Alpha", 2: "Bravo", 3: "Charlie", 4: "Delta"})
    assert list(rows) == ["- **5** · Delta", "- **1** · Charlie", "- **0** · Bravo", "- **-1** · Alpha"]


def test_a_history_has_the_balance_and_then_each_line():
    rows = [(2, 1800000000, 3, "A prize")]
    text = garnets.history_text("Alpha", 3, rows)
    assert has(text, "Alpha", "3 garnets", "+3", "A prize", "season 2", "<t:1800000000:d>")
    assert "Nothing" not in text
    assert garnets.history_text("Alpha", 3, rows, "A heading").startswith("A heading\n- ")
    assert "Nothing has been earned" in garnets.history_text("Alpha", 0, [])


@pytest.mark.parametrize("length", [20, 21])
def test_a_history_shows_the_last_20_lines(length):
    text = garnets.history_text("Alpha", 0, [(1, 0, number, "A prize") for number in range(1, length + 1)])
    assert text.count("A prize") == 20
    assert f"+{length}" in text
    assert (f"last 20 of {length}" in text) == (length > 20)


def test_a_candidate_whom_the_hosts_name_is_at_risk_like_those_who_can_be_picked():
    desk = after_result()
    desk.challenge(candidate=ALPHA)
    with refused("could still be eliminated"):
        desk.give(ALPHA, BRAVO, 1)
    desk.give(BRAVO, ALPHA, 1)
    by_hand = Desk()
    by_hand.challenge(candidate=ALPHA)
    for giver in (ALPHA, BRAVO):
        with refused("could still be eliminated"):
            by_hand.give(giver, CHARLIE, 1)


def test_only_a_change_to_a_balance_with_a_history_is_overwriting():
    assert garnets.overwrites([1, 2], 5, {2: 0})
    assert not garnets.overwrites([1, 2], 5, {2: 5, 3: 9})
