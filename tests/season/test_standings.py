"""How a season stands: for everyone, for the hosts' status, and looking back."""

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
    has,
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
        "- Vega (computer)",
        "- Foxtrot · 0 garnets",
        "- Bravo · -1 garnet",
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


def test_the_status_offers_the_challenge_with_words_only_once_eliminations_are_asked_for():
    desk = after_result()
    text, (button,), is_under_way = desk.next_step()
    assert (text, is_under_way) == ("", False)
    assert (button.label, button.id) == ("Start the challenge", f"season.challenge:{desk.episode.id}:ask")
    assert has(after_result(eliminates=True).next_step().text, "/season challenge", "Echo")


def test_the_status_offers_nothing_with_no_candidate_to_ask():
    assert Desk().next_step() is None
    assert over().next_step() is None
    desk = after_result(eliminates=True)
    desk.seat(ALPHA, BRAVO)
    assert desk.next_step() is None
    assert not desk.season.awaits_challenge
    desk.start_main_match()
    assert desk.next_step() is None


def test_the_status_follows_the_death_match():
    text, buttons, is_under_way = playing().next_step()
    assert has(text, "Episode 1: Echo against Delta", "being played")
    assert (buttons, is_under_way) == ((), True)
    assert "paused" not in text
    assert "/season resume" in playing().next_step(is_paused=True).text


def test_the_status_offers_to_draw_lots_once_the_pick_has_lapsed():
    desk = picking()
    desk.wait(2 * DAY)
    text, (button,), _ = desk.next_step()
    assert has(text, "Episode 1: Echo\n", "the hosts have to pick", "Next:", "/season challenge")
    assert (button.label, button.id) == ("Draw an opponent", f"season.challenge:{desk.episode.id}:draw")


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
    assert [looking_back.main_match_of(desk.season, number) for number in (1, 3)] == [first, third]
    assert [looking_back.episode_with(desk.season, match).number for match in (first, third)] == [1, 3]
    assert looking_back.episode_with(desk.season, third + 1) is None
    with refused("Episode 2 had no Main Match here. Delta was eliminated"):
        looking_back.main_match_of(desk.season, 2)


@pytest.mark.parametrize(
    ("reach", "number", "why"),
    [(Desk, 1, "no episode yet"), (after_result, 0, "only 1 episode so"), (after_result, 2, "only 1 episode so")],
)
def test_an_episode_that_has_not_been_is_refused(reach, number, why):
    with refused(why):
        looking_back.main_match_of(reach().season, number)


def test_an_episode_with_neither_a_main_match_nor_a_loser_names_nobody():
    desk = Desk()
    desk.challenge(candidate=ECHO)
    with refused("no Main Match here. `/season standings`"):
        looking_back.main_match_of(desk.season, 1)


def test_the_report_has_a_death_match_once_the_challenge_has_begun():
    assert page(after_result()) is None
    assert page(picking()) == ("Right now the candidate is picking an opponent", [], [])
    assert page(over()) == ("Echo is eliminated in episode 1", ["Echo against Delta."], [])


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
