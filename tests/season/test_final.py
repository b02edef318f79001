"""The final's series, its champion, and what is said of them."""

import pytest

from bot.audience import ANNOUNCEMENTS
from bot.season import confessional
from bot.season.episode import Stage
from tests.season.desk import (
    ALPHA,
    ARENA,
    BRAVO,
    CAST,
    CHARLIE,
    ECHO,
    VEGA,
    Desk,
    after_result,
    at_the_finals_table,
    crowned,
    has,
    in_the_final,
    picking,
    refused,
)


@pytest.mark.parametrize(
    ("games", "needed", "words"),
    [(1, 1, "Whoever wins one game"), (3, 2, "The first to win 2 games"), (5, 3, "The first to win 3 games")],
)
def test_the_first_to_win_most_of_the_series_is_champion(games, needed, words):
    desk = in_the_final(games)
    assert desk.announced == f"## 🏆 The final\nThe finalists are **Alpha** and **Bravo**. {words} is champion."
    for winner in (ALPHA, BRAVO) * (needed - 1):
        assert "champion" not in desk.record(winner)
        assert (desk.stage, desk.season.champion) == (Stage.FINAL, None)
    assert desk.record(BRAVO).endswith("That makes **Bravo** the champion, and ends the season.")
    assert (desk.stage, desk.season.champion) == (Stage.OVER, BRAVO)
    assert (desk.roster, desk.holds(ALPHA, BRAVO)) == ((ALPHA, BRAVO), [3, 4])


def test_a_final_needs_a_series_finalists_and_nothing_else_running():
    running = Desk()
    running.start_main_match()
    for desk, games, why in (
        (Desk(), 2, "1, 3 or 5"),
        (Desk(cast=()), 1, "Nobody is in the season"),
        (running, 1, "A Main Match is running"),
        (picking(), 1, "has no loser yet"),
        (in_the_final(), 1, "The final has no winner yet"),
        (crowned(), 1, "has its champion"),
    ):
        with refused(why):
            desk.final(games)


def test_the_preview_warns_that_it_ends_an_episode_with_no_loser():
    assert has(after_result().final(), "Episode 1 has no loser", "The finalists are")


def test_the_score_is_told_after_each_game():
    desk = in_the_final()
    preview = desk.record(BRAVO)
    assert desk.announced == preview == "🏆 **Bravo** wins game 1 of the final.\nThe score: Alpha 0, Bravo 1."
    assert has(desk.logged, preview, "`/host status` starts the next game")
    for finalist in (ALPHA, BRAVO):
        assert has(desk.told(finalist), preview, "In **Observatory**")
        assert desk.post(finalist).follows_announcements
    assert not desk.hosts_are_called


def test_lots_decide_who_begins_and_then_they_take_turns():
    assert {at_the_finals_table(seed=seed).episode.order for seed in range(10)} == {(ALPHA, BRAVO), (BRAVO, ALPHA)}
    desk = at_the_finals_table(games=5)
    for game in (2, 3, 4):
        first, second = desk.episode.order
        desk.end_table(first)
        desk.challenge()
        assert (desk.episode.order, desk.episode.occasion) == ((second, first), "final")
        assert desk.announced == desk.logged == f"🪐 Game {game} is Saturn, in <#{ARENA}>. **{second.name}** begins."
        assert not desk.hosts_are_called


def test_a_channel_is_asked_for_once_and_can_be_changed():
    desk = in_the_final(games=5, channel=None)
    with refused("Choose a `channel`"):
        desk.challenge()
    for given, used in ((701, 701), (None, 701), (702, 702)):
        desk.challenge(channel=given)
        assert desk.episode.channel == used
        desk.end_table()


def test_a_win_at_the_table_counts_and_calls_the_hosts_for_the_next_game():
    desk = at_the_finals_table()
    desk.end_table(BRAVO, score="9 to 4")
    assert has(desk.announced, "**Bravo** wins game 1 of the final, 9 to 4.", "Alpha 0, Bravo 1")
    assert (desk.stage, desk.episode.table, desk.hosts_are_called) == (Stage.FINAL, None, True)
    assert desk.roster == (ALPHA, BRAVO)


def test_a_shared_win_is_replayed_and_a_closed_table_falls_to_the_hosts():
    desk = at_the_finals_table()
    first, second = desk.episode.order
    desk.end_table(first, second)
    assert has(desk.announced, "The final has started", "replayed", f"**{second.name}** begins")
    desk.end_table()
    assert has(desk.logged, "The final ended with no result", "/season result")
    assert (desk.stage, desk.episode.wins, desk.hosts_are_called) == (Stage.FINAL, (), True)


def test_a_recorded_winner_stops_the_game_at_the_table():
    desk = at_the_finals_table()
    assert desk.record(ALPHA).endswith("The game at the table is stopped.")
    assert (desk.episode.table, desk.episode.wins) == (None, (ALPHA,))


def test_a_table_is_for_two_finalists_and_one_game_at_a_time():
    with refused("game 1 of the final is being played"):
        at_the_finals_table().challenge()
    with refused("is for two"):
        in_the_final(cast=CAST).challenge()


@pytest.mark.parametrize("option", [{"candidate": ALPHA}, {"opponent": BRAVO}, {"draw": True}, {"elsewhere": True}])
def test_the_final_has_no_pick(option):
    with refused("The final has its players"):
        in_the_final().challenge(**option)


@pytest.mark.parametrize(
    ("typed", "mistake"),
    [
        (("",), "Name the one finalist"),
        (("Alpha, Bravo",), "Name the one finalist"),
        (("Charlie",), "No seated player is called “Charlie”"),
        (("Alpha", "Bravo"), "A game of the final has no `candidate`"),
        (("Alpha", "", "Alpha 1"), "A game of the final has no `candidate` and pays no `garnets`"),
    ],
)
def test_a_game_has_one_winner_and_nothing_else(typed, mistake):
    with refused(f"Nothing was recorded.\n- {mistake}.*\n\nThe players are Alpha and Bravo"):
        in_the_final().record(*typed)


def test_nobody_is_eliminated_in_the_final_or_after_it():
    with refused("The final is being played"):
        in_the_final().eliminate(ALPHA)
    with refused("has its champion"):
        crowned().eliminate(BRAVO)


def test_the_champion_is_announced_with_the_chart_and_each_finalist_is_told():
    desk = at_the_finals_table(games=1)
    desk.end_table(BRAVO)
    post = desk.post(ANNOUNCEMENTS)
    assert has(post.text, "# 👑 Bravo is the champion of season 1", "wins game 1", "Alpha 0, Bravo 1")
    assert (post.picture, post.pings_cast) == (desk.chart(), True)
    assert "You are the champion of season 1 in Observatory" in desk.post(BRAVO).text
    assert "**Bravo** has won the final in Observatory" in desk.post(ALPHA).text
    assert desk.post(ALPHA).follows_announcements
    assert has(desk.logged, "wins game 1", "**Bravo** is the champion", "next season")
    assert "next game" not in desk.logged
    assert not desk.hosts_are_called


def test_more_finalists_end_with_a_named_winner_and_no_stand_in_is_written_to():
    desk = in_the_final(games=1, cast=(ALPHA, VEGA, CHARLIE))
    assert len(desk.posts) == 4
    assert confessional.correspondents(desk.season.record) == [1, 3]
    desk.record(VEGA)
    assert has(desk.announced, "Vega is the champion", "Alpha 0, Vega 1, Charlie 0")
    assert len(desk.posts) == 5


def test_the_last_one_left_is_crowned_and_not_eliminated():
    desk = Desk(cast=(ALPHA, ECHO))
    desk.eliminate(ECHO)
    with refused("Alpha is the last one left"):
        desk.eliminate(ALPHA)
    assert has(desk.final(games=5), "**Alpha** is the last one left", "the champion")
    assert desk.announced == "# 👑 Alpha is the champion of season 1\n**Alpha** is the last one left."
    assert "finalists" not in desk.logged


def test_the_last_one_left_may_still_quit():
    desk = Desk(cast=(ALPHA,))
    desk.eliminate(ALPHA, quit=True)
    assert desk.roster == ()


def test_undo_steps_back_through_the_whole_final():
    desk = in_the_final()
    desk.record(ALPHA)
    desk.challenge()
    desk.end_table(ALPHA)
    assert "takes back Alpha's win in the final" in desk.undo()
    assert (desk.season.champion, desk.stage, desk.episode.wins) == (None, Stage.FINAL, (ALPHA,))
    assert "correction" in desk.told(ALPHA)
    assert "the seating at Saturn" in desk.undo()
    desk.undo()
    assert desk.episode.wins == ()
    assert "the start of the final" in desk.undo()
    assert all("correction" in desk.told(finalist) for finalist in (ALPHA, BRAVO))
    assert (desk.season.episodes, desk.roster) == ([], (ALPHA, BRAVO))


def test_both_finalists_hear_in_private_that_a_crowning_is_taken_back():
    desk = crowned()
    desk.undo()
    assert desk.posts[0].to == ANNOUNCEMENTS
    for finalist in (ALPHA, BRAVO):
        assert desk.told(finalist).endswith("This takes back Alpha's win in the final, and their crowning.")


def test_one_undo_takes_back_the_crowning_of_the_last_one_left():
    desk = Desk(cast=(ALPHA, ECHO))
    desk.eliminate(ECHO)
    before = desk.standings(), desk.next_step()
    desk.final()
    assert desk.undo() == "↩️ This takes back Alpha's crowning."
    assert desk.logged == "The hosts have made a correction.\n↩️ This takes back Alpha's crowning."
    assert "Alpha's crowning" in desk.post(ALPHA).text
    assert (desk.standings(), desk.next_step()) == before


def test_every_mistake_in_a_game_is_listed_at_once():
    with refused("called “Zulu”.\n- Name the one finalist.*\n- A game of the final has no `candidate`"):
        in_the_final().record("Alpha, Bravo, Zulu", "Bravo")


def test_undo_closes_the_finals_table():
    desk = at_the_finals_table()
    assert has(desk.undo(), "the seating at Saturn", "table closes")
    assert (desk.stage, desk.episode.table) == (Stage.FINAL, None)
