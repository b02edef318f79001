"""How a season stands: for everyone, and looking back."""

import pytest

from bot.season import looking_back, standings
from bot.text import when
from tests.season.desk import (
    ALPHA,
    ARENA,
    BRAVO,
    CHARLIE,
    DAY,
    DELTA,
    ECHO,
    FOXTROT,
    VEGA,
    Desk,
    after_result,
    at_the_finals_table,
    crowned,
    has,
    in_the_final,
    over,
    picking,
    playing,
    refused,
)


def page(desk):
    return looking_back.death_match(desk.episode, [])


def test_the_standings_list_who_is_left_with_the_richest_first():
    desk = Desk(cast=(BRAVO, VEGA, FOXTROT, ALPHA, CHARLIE, ECHO))
    desk.adjust({ALPHA: -2, BRAVO: -5})
    assert desk.standings().splitlines() == [
        "## Season 1: 6 players left",
        "- Echo · 7 garnets",
        "- Charlie · 5 garnets",
        "- Alpha · 1 garnet",
        "- Foxtrot · 0 garnets",
        "- Bravo · -1 garnet",
        "- Vega (computer)",
    ]


def test_an_empty_roster_says_how_to_fill_it():
    assert "/host add" in Desk(cast=()).standings()


def test_the_standings_say_when_they_may_leave_private_gifts_out():
    assert "Private gifts are not counted" in Desk(gifts="private").standings()
    assert "Private gifts are not counted" in Desk().standings(has_private_gifts=True)


def test_the_standings_tell_each_episode():
    desk = over()
    desk.eliminate(CHARLIE, same_episode=True)
    desk.eliminate(BRAVO, quit=True)
    desk.eliminate(DELTA, winner=ALPHA)
    left, first, second = (part.strip().splitlines() for part in desk.standings().split("###"))
    assert left[-1] == "Quit: Bravo"
    assert first == [
        "Episode 1",
        "- Tokens: Alpha and Bravo",
        "- Candidate: Echo, against Delta",
        "- Eliminated: Echo and Charlie",
    ]
    assert second == ["Episode 2", "- Eliminated: Delta", "- Death Match won by Alpha"]


def test_an_episode_with_only_a_result():
    desk = Desk()
    desk.main_match(tokens=(), rehearsal=True)
    assert has(desk.standings(), "Episode 1, a rehearsal", "Tokens: nobody", "Candidate: Echo\n", "No Death Match")


def test_an_episode_that_is_running_says_what_it_waits_for():
    desk = picking()
    assert desk.standings().endswith(f"Right now the candidate is picking an opponent, until {when(desk.now + DAY)}.")
    assert playing().standings().endswith(f"Right now the Death Match is being played in <#{ARENA}>.")
    desk = Desk()
    desk.start_main_match()
    assert desk.standings().endswith("Episode 1\n- Right now the Main Match is running.")


def test_the_standings_name_a_match_that_the_hosts_score_from_its_start():
    desk = Desk()
    desk.main_match()
    desk.start_main_match(scored_by_hosts="Open *Pass*")
    assert has(desk.standings(), "### Episode 1\n", "### Episode 2: Open \\*Pass\\*\n- Right now")
    desk.record(ALPHA)
    desk.start_main_match()
    assert has(desk.standings(), "### Episode 2: Open \\*Pass\\*\n- Tokens: Alpha", "### Episode 3\n")


def test_the_standings_end_with_the_final():
    assert at_the_finals_table().standings().endswith(f"game 1 of the final is being played in <#{ARENA}>.")
    assert crowned().standings().endswith("### The final\n- The score: Alpha 1, Bravo 0.\n- 👑 Champion: Alpha")


def test_the_season_in_one_line():
    assert standings.in_brief(Desk().season) == "-# Season 1 has no episode yet."
    assert standings.in_brief(over().season) == "-# Season 1 · Episode 1 · 4 players left"


def test_the_next_match_asks_before_it_skips_a_real_challenge():
    desk = after_result(eliminates=True)
    assert desk.season.awaits_challenge
    assert has(standings.skipping(desk.season), "Episode 1 has no loser", "Echo")
    desk.main_match(rehearsal=True)
    assert not desk.season.awaits_challenge


def test_episodes_are_found_by_their_number():
    desk = Desk()
    first = desk.main_match()
    desk.eliminate(ECHO)
    desk.eliminate(DELTA)
    third = desk.start_main_match()
    assert [looking_back.numbered(desk.season, number).main_match for number in (1, 3)] == [first, third]
    with refused("Episode 2 had no Main Match here. Delta was eliminated"):
        looking_back.numbered(desk.season, 2)


def test_a_result_a_table_or_a_final_is_enough_to_look_back_on():
    desk = Desk()
    desk.record(ALPHA)
    desk.eliminate(ECHO)
    desk.challenge(candidate=CHARLIE, opponent=DELTA)
    desk.tap(DELTA, "I begin")
    desk.end_table(DELTA)
    desk.final()
    titles = [looking_back.numbered(desk.season, number).title for number in (1, 2, 3)]
    assert titles == ["Episode 1", "Episode 2", "The final"]


@pytest.mark.parametrize(
    ("winners", "candidate", "told"),
    [("Alpha, Bravo", "", ("Alpha and Bravo", "nobody")), ("", "Echo", ("nobody", "Echo"))],
)
def test_the_report_tells_a_recorded_result(winners, candidate, told):
    desk = Desk()
    desk.start_main_match(scored_by_hosts="Open Pass")
    assert looking_back.result(desk.episode) == []
    desk.record(winners, candidate)
    assert looking_back.result(desk.episode) == [f"Tokens of Life: {told[0]}.", f"Elimination candidate: {told[1]}."]


def test_the_report_tells_each_game_of_the_final():
    desk = in_the_final()
    for winner in (ALPHA, BRAVO, BRAVO):
        desk.record(winner)
    assert page(desk).headline == "Bravo is the champion"
    assert page(desk).notes == ["Alpha won game 1.", "Bravo won game 2.", "Bravo won game 3."]


@pytest.mark.parametrize(
    ("reach", "number", "why"),
    [(Desk, 1, "no episode yet"), (after_result, 0, "only 1 episode so"), (after_result, 2, "only 1 episode so")],
)
def test_an_episode_that_has_not_been_is_refused(reach, number, why):
    with refused(why):
        looking_back.numbered(reach().season, number)


def test_an_episode_with_neither_a_main_match_nor_a_loser_names_nobody():
    desk = Desk()
    desk.challenge(candidate=ECHO)
    with refused("no Main Match here. `/season standings`"):
        looking_back.numbered(desk.season, 1)


def test_the_report_has_a_death_match_once_the_challenge_has_begun():
    assert page(after_result()) is None
    assert page(picking()) == ("Right now the candidate is picking an opponent", [], [], [])
    assert page(over()) == ("Echo is eliminated in episode 1", ["Echo against Delta."], [], [])


def test_the_report_tells_what_the_hosts_did():
    desk = after_result()
    desk.token(CHARLIE)
    desk.eliminate(ECHO, winner=DELTA)
    token, pair, recorded = page(desk).notes
    assert has(token, "Token of Life", "Charlie")
    assert pair == "Delta against Echo."
    assert "the hosts recorded the result" in recorded
    desk.undo()
    desk.eliminate(ECHO)
    assert page(desk).notes == [token, recorded]
