"""From the Main Match's result to the challenge: tokens, who can be picked, and the hosts' own picks."""

import pytest

from bot.audience import ANNOUNCEMENTS
from bot.season import challenge
from bot.season.challenge import NoChannel
from bot.season.episode import Stage
from bot.text import when
from tests.season.desk import (
    ALPHA,
    ARENA,
    BRAVO,
    CAST,
    CHARLIE,
    DAY,
    DELTA,
    ECHO,
    FOXTROT,
    RIGEL,
    SERVER,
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


def test_a_token_takes_a_player_out_of_the_pick():
    desk = after_result()
    desk.token(CHARLIE)
    assert has(desk.announced, "Charlie", "Token of Life")
    assert desk.episode.tokens == (ALPHA, BRAVO, CHARLIE)
    desk.challenge()
    assert desk.episode.choices == (DELTA,)


def test_a_name_is_found_whatever_its_case():
    desk = after_result()
    desk.token(" charlie ")
    assert desk.episode.given == (CHARLIE,)


@pytest.mark.parametrize(
    ("player", "why"), [(ECHO, "candidate can't"), (ALPHA, "Alpha is safe already"), (FOXTROT, "Nobody with that name")]
)
def test_who_cannot_be_given_a_token(player, why):
    with refused(why):
        after_result().token(player)


@pytest.mark.parametrize("reach", [Desk, picking, over])
def test_a_token_is_given_only_between_the_result_and_the_challenge(reach):
    with refused("between a Main Match's result and its challenge"):
        reach().token(CHARLIE)


def test_the_candidate_is_asked_to_pick_among_those_with_no_token():
    desk = picking()
    deadline = when(desk.now + DAY)
    assert desk.stage is Stage.PICKING
    assert has(desk.announced, "Episode 1: the challenge", "Echo", "Charlie or Delta", "<@5>", deadline)
    assert desk.logged == desk.announced
    assert not desk.hosts_are_called
    assert has(desk.told(ECHO), "Whom do you pick", SERVER, deadline)


def test_the_names_are_under_the_announcement_and_in_the_confessional():
    desk = picking()
    assert labels(desk.post(ANNOUNCEMENTS)) == labels(desk.post(ECHO)) == ["Charlie", "Delta"]
    assert desk.post(ANNOUNCEMENTS).pings == (ECHO.account,)
    assert desk.post(ECHO).follows_announcements


def test_a_long_name_fits_its_button():
    desk = picking(cast=(ALPHA, BRAVO, person(3, "C" * 100), ECHO))
    assert labels(desk.post(ECHO)) == ["C" * 80]


def test_somebody_who_has_quit_is_not_offered():
    desk = after_result()
    desk.eliminate(CHARLIE, quit=True)
    desk.challenge()
    assert desk.episode.choices == (DELTA,)


def test_somebody_who_joined_after_the_main_match_is_not_offered():
    desk = after_result()
    desk.seat(*CAST, FOXTROT)
    desk.challenge()
    assert desk.episode.choices == (CHARLIE, DELTA)


def test_a_stand_in_that_holds_a_seat_is_offered_until_it_has_left():
    desk = Desk()
    desk.main_match(players=(*CAST, VEGA, RIGEL))
    desk.eliminate(RIGEL, quit=True)
    desk.challenge()
    assert desk.episode.choices == (CHARLIE, DELTA, VEGA)


def test_a_host_can_name_everybody_who_played_or_is_seated_once():
    desk = Desk()
    desk.main_match(players=(ECHO, VEGA, ALPHA, BRAVO))
    desk.eliminate(BRAVO, quit=True)
    assert challenge.cast(desk.season) == [ECHO, VEGA, ALPHA, CHARLIE, DELTA]


def test_the_challenge_waits_for_the_result():
    desk = Desk()
    desk.start_main_match()
    with refused("still running"):
        desk.challenge()


def test_a_challenge_needs_a_candidate_who_is_still_in_the_season():
    with refused("no elimination candidate"):
        Desk().challenge()
    desk = after_result()
    desk.seat(ALPHA, BRAVO, CHARLIE, DELTA)
    with refused("no elimination candidate"):
        desk.challenge()


def test_a_challenge_needs_somebody_to_pick():
    desk = after_result()
    desk.token(CHARLIE)
    desk.token(DELTA)
    with refused("Nobody else is without a token"):
        desk.challenge()


def test_the_candidate_is_asked_only_once():
    with refused("Right now the candidate is picking"):
        picking().challenge()


@pytest.mark.parametrize("reach", [picked, playing])
def test_a_pick_is_not_overruled_without_an_undo(reach):
    with refused("The pick is made, and"):
        reach().challenge(opponent=CHARLIE)


def test_the_hosts_pick_for_the_candidate():
    desk = after_result()
    desk.challenge(opponent=CHARLIE)
    assert (desk.stage, desk.episode.duellists) == (Stage.ORDERING, (ECHO, CHARLIE))
    assert has(desk.announced, "The hosts named", "Echo", "Charlie")
    assert has(desk.told(ECHO), "You face **Charlie**", SERVER, f"<#{ARENA}>", "Charlie chooses")


@pytest.mark.parametrize(
    ("options", "why"),
    [
        ({"opponent": ALPHA}, "Alpha has a token"),
        ({"opponent": ECHO}, "two different players"),
        ({"opponent": DELTA, "draw": True}, "Either name"),
    ],
)
def test_picks_that_the_hosts_cannot_make(options, why):
    with refused(why):
        after_result().challenge(**options)


def test_naming_both_players_overrules_tokens():
    desk = after_result()
    desk.challenge(candidate=ALPHA, opponent=BRAVO)
    assert desk.episode.duellists == (ALPHA, BRAVO)


def test_the_hosts_can_name_another_candidate():
    desk = after_result()
    desk.challenge(candidate=CHARLIE)
    assert (desk.episode.chooser, desk.episode.choices) == (CHARLIE, (DELTA, ECHO))


def drawn(seed):
    desk = after_result(seed=seed)
    desk.challenge(draw=True)
    assert has(desk.announced, desk.episode.opponent.name, "was drawn to face", "Echo")
    assert desk.episode.channel == ARENA
    return desk.episode.opponent


def test_lots_can_fall_on_anybody_with_no_token_and_follow_the_seed():
    draws = [drawn(seed) for seed in range(10)]
    assert set(draws) == {CHARLIE, DELTA}
    assert draws == [drawn(seed) for seed in range(10)]


def test_with_no_main_match_the_whole_roster_can_be_picked():
    desk = Desk()
    desk.challenge(candidate=BRAVO)
    assert desk.episode.choices == (ALPHA, CHARLIE, DELTA, ECHO)
    assert "Episode 1:" in desk.announced


def test_a_challenge_after_the_loser_begins_an_episode_in_which_no_token_counts():
    desk = over()
    preview = desk.challenge(candidate=DELTA)
    assert has(preview, "Episode 1 has its loser", "episode 2", "no token counts", "candidate is **Delta**")
    assert (desk.episode.number, desk.episode.main_match) == (2, None)
    assert desk.episode.choices == (ALPHA, BRAVO, CHARLIE)


def test_a_rehearsal_is_announced_as_one():
    desk = Desk()
    desk.main_match(rehearsal=True)
    desk.challenge()
    assert "Episode 1, a rehearsal:" in desk.announced


def test_the_death_match_needs_a_channel():
    with pytest.raises(NoChannel, match="Choose a `channel`"):
        after_result(channel=None).challenge()


def test_a_given_channel_beats_the_settings_and_lasts_through_the_pick():
    desk = after_result(death_match="elsewhere")
    desk.challenge(channel=701)
    desk.challenge(opponent=DELTA)
    assert desk.episode.channel == 701


@pytest.mark.parametrize(("chosen", "options"), [({"death_match": "elsewhere"}, {}), ({}, {"elsewhere": True})])
def test_a_death_match_elsewhere_is_left_to_the_hosts(chosen, options):
    desk = after_result(**chosen)
    desk.challenge(**options)
    desk.pick(DELTA)
    assert (desk.stage, desk.due) == (Stage.HOSTS_RECORD, None)
    assert has(desk.announced, "Echo", "picks", "Delta", "The hosts will say how")
    assert desk.hosts_are_called
    assert "/season eliminate" in desk.logged
    assert has(desk.told(DELTA), "You face **Echo**", SERVER, "The hosts will say how")


def test_a_pick_for_elsewhere_stands_until_a_channel_is_given():
    desk = picked(death_match="elsewhere")
    with refused("Record who lost"):
        desk.challenge()
    desk.challenge(channel=701)
    assert (desk.stage, desk.episode.duellists, desk.episode.channel) == (Stage.ORDERING, (ECHO, DELTA), 701)


def test_once_it_is_the_hosts_turn_they_may_draw_again_but_not_ask_again():
    desk = picked(death_match="elsewhere")
    with refused("Right now the hosts have to record"):
        desk.challenge(candidate=ECHO)
    desk.challenge(draw=True)
    assert "was drawn" in desk.announced


def test_the_challenge_starts_by_itself_if_the_setting_says_so():
    desk = after_result(auto_challenge=True)
    desk.challenge_by_itself()
    assert (desk.episode.chooser, desk.episode.channel) == (ECHO, ARENA)


@pytest.mark.parametrize(("reach", "is_set"), [(after_result, False), (Desk, True), (picking, True), (over, True)])
def test_otherwise_nothing_starts_by_itself(reach, is_set):
    desk = reach(auto_challenge=is_set)
    before = desk.season
    desk.challenge_by_itself()
    assert (desk.season, desk.posts) == (before, [])


@pytest.mark.parametrize("outcome", [{"candidate": None}, {"tokens": (ALPHA, BRAVO, CHARLIE, DELTA)}])
def test_the_hosts_are_called_if_it_cannot_start_by_itself(outcome):
    desk = Desk(auto_challenge=True)
    desk.main_match(**outcome)
    desk.challenge_by_itself()
    assert desk.stage is Stage.RESULT
    assert desk.hosts_are_called
    assert "can't start by itself" in desk.logged
