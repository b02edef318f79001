"""The Death Match's end, a host's record of who left, and what becomes of the leaver."""

import pytest

from bot.audience import ANNOUNCEMENTS, HOST_LOG
from bot.post import Post
from bot.season import posts
from bot.season.episode import Stage
from tests.season.desk import (
    ALPHA,
    BRAVO,
    CAST,
    CHARLIE,
    DELTA,
    ECHO,
    FOXTROT,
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


@pytest.mark.parametrize(("winner", "loser"), [(DELTA, ECHO), (ECHO, DELTA)])
def test_the_loser_of_the_death_match_leaves(winner, loser):
    desk = playing()
    desk.end_table(winner, score="9 to 4")
    assert (desk.stage, desk.episode.winner, desk.episode.loser) == (Stage.OVER, winner, loser)
    assert desk.episode.table is None
    assert desk.roster == (ALPHA, BRAVO, CHARLIE, winner)
    assert has(desk.announced, "Episode 1: the elimination", winner.name, "wins", "9 to 4", loser.name, "leaves")
    assert "rehearsal" not in desk.announced
    assert not desk.hosts_are_called


def test_a_shared_win_is_replayed_with_the_seats_swapped():
    desk = playing()
    first_table = desk.episode.table
    desk.end_table(DELTA, ECHO)
    assert (desk.stage, desk.episode.order) == (Stage.PLAYING, (ECHO, DELTA))
    assert desk.episode.tables == (first_table, desk.episode.table)
    assert desk.episode.death_match == desk.episode.table != first_table
    assert has(desk.announced, "replayed", "Echo", "begins")


@pytest.mark.parametrize(("is_gone", "why"), [(False, "no result"), (True, "channel is gone")])
def test_a_table_with_no_result_calls_the_hosts_who_can_seat_the_two_again(is_gone, why):
    desk = playing()
    desk.end_table(channel_is_gone=is_gone)
    assert (desk.stage, desk.episode.table, desk.roster) == (Stage.HOSTS_RECORD, None, CAST)
    assert why in desk.announced
    assert desk.hosts_are_called
    desk.challenge()
    assert (desk.stage, desk.episode.duellists) == (Stage.ORDERING, (ECHO, DELTA))
    assert has(desk.announced, "have seated", "Echo", "Delta")


def test_the_losers_garnets_leave_the_game():
    desk = over()
    assert desk.holds(DELTA, ECHO) == [6, 0]
    assert desk.entries == [(5, "Echo", -7, "Left the season")]
    assert "The game loses Echo's 7 garnets" in desk.announced


def test_the_losers_garnets_can_go_to_the_winner():
    desk = over(**TO_THE_WINNER)
    assert desk.holds(DELTA, ECHO) == [13, 0]
    assert (4, "Delta", 7, "Won from Echo") in desk.entries
    assert "**Delta** takes Echo's 7 garnets" in desk.announced


def test_a_debt_is_not_passed_on():
    desk = playing(**TO_THE_WINNER)
    desk.adjust({ECHO: -9})
    desk.end_table(DELTA)
    assert desk.holds(DELTA, ECHO) == desk.seems_to_hold(DELTA, ECHO) == [6, -2]
    assert "garnet" not in desk.announced


def test_somebody_who_never_had_a_garnet_forfeits_none():
    desk = Desk(cast=(*CAST, FOXTROT))
    desk.eliminate(FOXTROT)
    assert desk.entries == []


@pytest.mark.parametrize(("giver", "taker", "true"), [(ALPHA, ECHO, 9), (ECHO, ALPHA, 5)])
def test_an_elimination_gives_no_private_gift_away(giver, taker, true):
    desk = after_result(gifts="private", **TO_THE_WINNER)
    desk.give(giver, taker, 2)
    preview = desk.eliminate(ECHO, winner=DELTA)
    assert desk.holds(DELTA, ECHO) == [6 + true, 0]
    assert desk.seems_to_hold(DELTA, ECHO) == [13, 0]
    assert "Echo's 7 garnets" in desk.announced
    assert f"With private gifts it is {true} garnets" in preview


def test_a_stand_in_neither_forfeits_nor_inherits():
    desk = Desk(**TO_THE_WINNER)
    desk.main_match(players=(*CAST, VEGA))
    desk.eliminate(VEGA, winner=ECHO)
    assert desk.entries == []
    assert desk.post(ANNOUNCEMENTS).rows == ()
    desk.undo()
    desk.eliminate(ECHO, winner=VEGA)
    assert "The game loses Echo's 7 garnets" in desk.announced


def test_no_garnets_move_in_a_rehearsal():
    desk = Desk(**TO_THE_WINNER)
    desk.main_match(rehearsal=True)
    desk.eliminate(ECHO, winner=DELTA)
    assert desk.entries == []
    assert "no garnets move" in desk.announced
    assert "Your rehearsal" in desk.told(ECHO)


@pytest.mark.parametrize(("loser", "winner"), [(ECHO, DELTA), (DELTA, ECHO)])
def test_a_host_records_the_loser_and_the_other_player_wins(loser, winner):
    desk = picked(death_match="elsewhere")
    preview = desk.eliminate(loser)
    assert (desk.episode.loser, desk.episode.winner) == (loser, winner)
    assert has(preview, "Episode 1", f"**{winner.name}** wins the Death Match. **{loser.name}** leaves")
    assert "⚠️" not in preview
    assert "table closes" not in preview


def test_recording_a_loser_closes_the_table():
    assert "table closes" in playing().eliminate(ECHO, winner=DELTA)


def test_recording_a_loser_ends_the_wait_for_a_choice():
    desk = picking()
    desk.eliminate(ECHO)
    assert (desk.stage, desk.episode.deadline, desk.episode.winner) == (Stage.OVER, None, None)


@pytest.mark.parametrize("reach", [after_result, picked])
def test_nobody_beats_themselves(reach):
    with refused("must be the other player"):
        reach().eliminate(ECHO, winner=ECHO)


def test_only_the_two_who_play_can_win_or_lose():
    with refused("must be the other player"):
        picked().eliminate(ECHO, winner=ALPHA)
    with refused("between Echo and Delta"):
        picked().eliminate(ALPHA)


def test_garnets_that_go_to_the_winner_need_one():
    with refused("name the `winner`"):
        after_result(**TO_THE_WINNER).eliminate(ECHO)
    desk = picked(**TO_THE_WINNER)
    desk.eliminate(ECHO)
    assert desk.holds(DELTA) == [13]


def test_the_preview_warns_of_a_token_unless_its_holder_quits():
    assert "Alpha holds a Token of Life" in after_result().eliminate(ALPHA)
    assert "Alpha holds a Token of Life" in over().eliminate(ALPHA, same_episode=True)
    assert "Token of Life" not in after_result().eliminate(ALPHA, quit=True)
    assert "Token of Life" not in over().eliminate(ALPHA)


def test_a_season_can_be_run_with_no_main_match():
    desk = Desk()
    assert "Episode 1" in desk.eliminate(BRAVO, same_episode=True)
    assert has(desk.announced, "Bravo", "lost the Death Match")
    assert "⚠️" not in desk.eliminate(ALPHA)
    assert [(each.number, each.loser) for each in desk.season.episodes] == [(1, BRAVO), (2, ALPHA)]


def test_the_next_loser_begins_a_new_episode():
    desk = over()
    assert has(desk.eliminate(CHARLIE), "Episode 1 has its loser", "episode 2", "`same_episode`")
    assert [each.loser for each in desk.season.episodes] == [ECHO, CHARLIE]
    assert "Episode 2: the elimination" in desk.announced


def test_a_second_loser_can_share_the_episode():
    desk = over(**TO_THE_WINNER)
    with refused("name the `winner`"):
        desk.eliminate(CHARLIE, same_episode=True)
    with refused("must be the other player"):
        desk.eliminate(CHARLIE, winner=CHARLIE, same_episode=True)
    desk.eliminate(CHARLIE, winner=ALPHA, same_episode=True)
    assert [each.loser for each in desk.season.episodes] == [ECHO]
    assert desk.roster == (ALPHA, BRAVO, DELTA)
    assert desk.holds(ALPHA, CHARLIE) == [8, 0]


def test_the_first_loser_ends_the_episode_even_with_same_episode():
    desk = after_result()
    desk.eliminate(ECHO, same_episode=True)
    assert desk.episode.loser == ECHO


def test_somebody_else_quitting_leaves_the_death_match_alone():
    desk = playing(**TO_THE_WINNER)
    before = desk.episode
    assert "table closes" not in desk.eliminate(ALPHA, quit=True)
    assert desk.episode == before
    assert desk.roster == (BRAVO, CHARLIE, DELTA, ECHO)
    assert desk.holds(*CAST) == [0, 4, 5, 6, 7]
    assert has(desk.announced, "Alpha", "has quit")


def test_nobody_wins_by_the_quitting_of_somebody_in_no_death_match():
    with refused("Leave out `winner`"):
        playing().eliminate(ALPHA, winner=BRAVO, quit=True)


@pytest.mark.parametrize(("quitter", "winner"), [(ECHO, DELTA), (DELTA, ECHO)])
def test_quitting_the_death_match_loses_it(quitter, winner):
    desk = playing(**TO_THE_WINNER)
    desk.eliminate(quitter, quit=True)
    assert (desk.episode.loser, desk.holds(winner)) == (quitter, [13])
    assert "has quit" in desk.announced


def test_a_candidate_who_quits_before_the_pick_needs_no_winner():
    desk = picking(**TO_THE_WINNER)
    desk.eliminate(ECHO, quit=True)
    assert desk.episode.loser == ECHO
    assert "The game loses" in desk.announced


def test_quitting_begins_no_episode():
    desk = Desk()
    desk.eliminate(ALPHA, quit=True)
    assert desk.season.episodes == []


@pytest.mark.parametrize(("host", "rival"), [(DELTA, ECHO), (ECHO, DELTA)])
def test_a_host_in_the_death_match_can_lose_it_but_not_name_its_loser(host, rival):
    desk = playing()
    with refused("another host"):
        desk.eliminate(rival, by=host)
    desk.eliminate(host, by=host)
    assert desk.episode.loser == host


def test_the_loser_is_asked_for_final_words_and_says_them_once():
    desk = over()
    assert has(desk.told(ECHO), "Your season", SERVER, "final words")
    assert labels(desk.post(ECHO)) == labels(desk.post(ANNOUNCEMENTS)) == ["Final words"]
    desk.final_words(ECHO, "Well *played*")
    assert has(desk.announced, "Final words from Echo", "\n> Well \\*played\\*")
    with refused("posted already"):
        desk.final_words(ECHO, "And another thing")


def test_final_words_are_for_a_leaver_with_something_to_say():
    with refused("a player who has left"):
        over().final_words(DELTA, "Goodbye")
    with refused("That was empty"):
        over().final_words(ECHO, " \u200b\n")


def test_somebody_who_comes_back_and_leaves_again_speaks_again_under_their_new_name():
    desk = over()
    desk.final_words(ECHO, "Goodbye")
    desk.seat(ALPHA, BRAVO, person(5, "Encore"))
    desk.main_match(candidate=None)
    desk.eliminate("Encore")
    desk.final_words(ECHO, "Goodbye again")
    assert has(desk.announced, "from Encore", "Goodbye again")


def test_only_a_host_seats_a_leaver_again():
    desk = over()
    desk.check_may_join(FOXTROT)
    with refused("only a host can seat you"):
        desk.check_may_join(ECHO)
    desk.seat(*CAST)
    desk.check_may_join(ECHO)


def test_a_leaver_becomes_a_spectator_only_if_that_shows_them_no_secret():
    desk = over()
    desk.check_may_become_spectator(ECHO)
    with refused("a part in the running match"):
        desk.check_may_become_spectator(ECHO, is_seated=True)
    with refused("could read the host log"):
        desk.check_may_become_spectator(ECHO, opens_host_log=True)


def test_somebody_who_is_in_the_season_does_not_become_a_spectator():
    desk = over()
    with refused("in the season again"):
        desk.check_may_become_spectator(DELTA)
    desk.seat(*CAST)
    with refused("in the season again"):
        desk.check_may_become_spectator(ECHO)


@pytest.mark.parametrize("reach", [picking, picked, playing])
def test_once_a_challenge_has_begun_the_next_match_waits_for_its_loser(reach):
    after_result().check_is_settled()
    desk = reach()
    with refused("Episode 1 has no loser yet"):
        desk.check_is_settled()
    desk.eliminate(ECHO)
    desk.check_is_settled()


@pytest.mark.parametrize("role", ["spectators", "cast"])
def test_the_host_log_is_offered_a_change_of_role(role):
    post = posts.role_offer(ECHO, role)
    ((button,),) = post.rows
    assert (post.to, button.id, button.label) == (HOST_LOG, f"season.role:5:{role}", f"Move to the {role}")
    assert has(post.text, "Echo", role)


@pytest.mark.parametrize("is_paused", [False, True])
def test_the_hosts_are_called_when_a_player_cannot_see_the_channel(is_paused):
    post = posts.shut_out("Echo can't see it.", is_paused=is_paused)
    assert (post.to, post.pings_hosts) == (HOST_LOG, True)
    assert has(post.text, "Echo can't see it.", "Mend that")
    assert ("/season resume" in post.text) == is_paused


def test_only_the_first_post_for_the_host_log_names_the_host():
    said = [Post(to=ANNOUNCEMENTS, text="News"), Post(to=HOST_LOG, text="One"), Post(to=HOST_LOG, text="Two")]
    assert [post.text for post in posts.signed(said, "Sam")] == ["News", "One\n-# By Sam.", "Two"]
    assert posts.signed(said[:1], "Sam") == said[:1]
