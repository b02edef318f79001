"""Taking back the last step."""

import pytest

from bot.audience import ANNOUNCEMENTS
from bot.season.episode import Stage
from tests.season.desk import (
    ALPHA,
    BRAVO,
    CAST,
    CHARLIE,
    DAY,
    DELTA,
    ECHO,
    GARNETS,
    HOUR,
    SERVER,
    TO_THE_WINNER,
    VEGA,
    Desk,
    after_result,
    has,
    labels,
    over,
    person,
    picked,
    picking,
    playing,
    refused,
)


def test_with_no_step_there_is_nothing_to_undo():
    with refused("no result, token, pick or elimination"):
        after_result().undo()


def test_tokens_are_taken_back_one_at_a_time():
    desk = after_result()
    before = desk.episode
    desk.token(CHARLIE)
    desk.token(DELTA)
    assert "takes back Delta's token." in desk.undo()
    assert desk.episode.given == (CHARLIE,)
    assert has(desk.told(DELTA), SERVER, "made a correction", "Delta's token")
    assert has(desk.announced, "made a correction", "Delta's token")
    assert desk.told(CHARLIE) == ""
    assert not desk.hosts_are_called
    desk.undo()
    assert desk.episode == before


def test_a_challenge_is_taken_back():
    desk = picking()
    assert "Echo's challenge" in desk.undo()
    assert (desk.stage, desk.due) == (Stage.RESULT, None)
    assert "Echo's challenge" in desk.told(ECHO)


def test_taking_back_a_pick_gives_the_candidate_their_whole_time_again():
    desk = picked()
    desk.wait(HOUR)
    preview = desk.undo()
    assert "the pick of Delta" in preview
    assert "table closes" not in preview
    assert (desk.stage, desk.episode.opponent, desk.episode.deadline) == (Stage.PICKING, None, desk.now + DAY)
    assert has(desk.announced, "made a correction", "the pick of Delta", "Charlie or Delta")
    assert labels(desk.post(ANNOUNCEMENTS)) == ["Charlie", "Delta"]
    assert "the pick of Delta" in desk.told(DELTA)
    desk.pick(CHARLIE)
    assert desk.episode.opponent == CHARLIE


def test_taking_back_the_pick_closes_the_table():
    desk = playing()
    assert "table closes" in desk.undo()
    assert desk.episode.table is None


def test_a_stand_ins_pick_that_is_taken_back_falls_to_the_hosts():
    desk = Desk()
    desk.main_match(players=(*CAST, VEGA), candidate=VEGA)
    desk.challenge()
    desk.wake()
    desk.undo()
    assert (desk.stage, desk.due) == (Stage.HOSTS_PICK, None)
    assert desk.hosts_are_called


def test_taking_back_a_second_seating_leaves_the_pick():
    desk = playing()
    desk.end_table()
    desk.challenge()
    assert "takes back the seating" in desk.undo()
    assert (desk.stage, desk.episode.duellists) == (Stage.HOSTS_RECORD, (ECHO, DELTA))


def test_an_elimination_is_taken_back_with_its_garnets_and_its_place():
    desk = playing(**TO_THE_WINNER)
    desk.end_table(ECHO)
    preview = desk.undo()
    assert has(preview, "Delta's elimination", "Delta is back", "Delta: +6, leaving 6", "Echo: -6, leaving 7")
    assert (desk.roster, desk.balances) == (CAST, GARNETS)
    assert {entry.reason for entry in desk.entries} == {"Elimination taken back"}
    assert has(desk.announced, "Delta: +6.", "Echo: -6.")
    assert "Delta's elimination" in desk.told(DELTA)
    assert "Delta's elimination" in desk.told(ECHO)


@pytest.mark.parametrize("reach", [picked, playing])
def test_a_death_match_whose_loser_is_taken_back_falls_to_the_hosts(reach):
    desk = reach()
    desk.eliminate(ECHO)
    desk.undo()
    assert (desk.stage, desk.episode.loser, desk.episode.table, desk.due) == (Stage.HOSTS_RECORD, None, None, None)
    assert desk.hosts_are_called
    assert "/season eliminate" in desk.logged


def test_only_the_hosts_preview_counts_private_gifts():
    desk = after_result(gifts="private")
    desk.give(ALPHA, ECHO, 2)
    desk.eliminate(ECHO)
    assert "Echo: +9, leaving 9" in desk.undo()
    assert "Echo: +7." in desk.announced
    assert (desk.holds(ECHO), desk.seems_to_hold(ECHO)) == ([9], [7])


def test_a_quit_is_taken_back_and_the_death_match_goes_on():
    desk = playing()
    before = desk.episode
    desk.eliminate(ALPHA, quit=True)
    preview = desk.undo()
    assert "Alpha's leaving" in preview
    assert "table closes" not in preview
    assert (desk.roster, desk.episode) == (CAST, before)


def test_taking_back_an_episodes_only_step_takes_back_the_episode():
    desk = over()
    desk.eliminate(ALPHA)
    desk.undo()
    assert [each.loser for each in desk.season.episodes] == [ECHO]


def test_a_season_with_no_main_match_is_undone_to_its_start():
    desk = Desk()
    desk.eliminate(ALPHA, quit=True)
    desk.eliminate(BRAVO)
    desk.undo()
    desk.undo()
    assert (desk.roster, desk.balances, desk.season.episodes) == (CAST, GARNETS, [])


@pytest.mark.parametrize("go_on", [Desk.start_main_match, Desk.main_match])
def test_undo_reaches_back_only_as_far_as_the_latest_main_match(go_on):
    desk = over()
    go_on(desk)
    with refused("A newer Main Match"):
        desk.undo()


@pytest.mark.parametrize("host", [DELTA, ECHO])
def test_a_host_in_the_death_match_cannot_undo_it(host):
    with refused("another host"):
        playing().undo(by=host)


def test_nobody_is_brought_back_to_a_full_roster():
    desk = over()
    desk.seat(*desk.roster, *(person(account, f"Player {account}") for account in range(10, 26)))
    with refused("full roster of 20"):
        desk.undo()
    with refused("full roster of 20"):
        desk.correct(None)
    desk.seat(*desk.roster[:-1])
    desk.undo()
    assert len(desk.roster) == 20
