"""A rehearsal plays through its Death Match, and leaves no mark."""

from bot.season import looking_back
from tests.season.desk import (
    ALPHA,
    CAST,
    CHARLIE,
    DELTA,
    ECHO,
    TO_THE_WINNER,
    Desk,
    after_result,
    has,
    over,
    refused,
    result,
)


def rehearse(desk):
    """Echo loses to Delta."""
    desk.rehearsal()
    desk.challenge()
    assert "Rehearsal: the challenge" in desk.announced
    desk.pick(DELTA)
    desk.tap(DELTA, "I begin")
    desk.end_table(DELTA)
    return desk


def test_the_roster_the_garnets_and_the_numbering_are_as_before():
    def marks(desk):
        return desk.roster, desk.balances, desk.standings(), desk.chart(), desk.season.settings

    desk = rehearse(Desk(**TO_THE_WINNER))
    assert has(desk.announced, "Rehearsal: the elimination", "**Echo** lost the Death Match, but stays on the roster")
    assert marks(desk) == marks(Desk(**TO_THE_WINNER))
    assert (desk.episode.occasion, desk.next_step()) == ("rehearsal", None)
    assert looking_back.death_match(desk.episode, []).headline == "Echo lost the rehearsal"
    assert desk.record(ALPHA).startswith("## 🏁 Episode 1:")


def test_a_rehearsal_between_two_episodes_takes_no_number():
    desk = over()
    desk.seat(*CAST)
    rehearse(desk)
    assert "begins **episode 2**" in desk.eliminate(CHARLIE)
    assert [(episode.number, episode.occasion) for episode in desk.season.episodes] == [(1, "episode"), (2, "episode")]


def test_neither_player_is_told_that_the_loser_leaves():
    for desk, is_real in ((after_result(), True), (Desk(), False)):
        if not is_real:
            desk.rehearsal()
        desk.challenge()
        asked = [desk.told(ECHO)]
        desk.pick(DELTA)
        asked.append(desk.told(DELTA))
        assert ["leaves the season" in text for text in asked] == [is_real, is_real]
        assert ["everyone stays in" in text for text in asked] == [not is_real, not is_real]


def test_its_loser_has_not_left():
    desk = rehearse(Desk())
    desk.seat(ALPHA)
    desk.check_may_join(ECHO)
    with refused("in the season again"):
        desk.check_may_become_spectator(ECHO)


def test_no_step_after_a_rehearsal_warns_of_leaving_it_behind():
    desk = Desk()
    desk.rehearsal()
    assert "⚠️" not in desk.record(ALPHA)
    assert "⚠️" not in rehearse(Desk()).eliminate(CHARLIE)


def test_a_quit_is_real_even_for_the_rehearsals_candidate():
    desk = Desk()
    desk.rehearsal()
    desk.eliminate(ECHO, quit=True)
    assert (desk.roster, desk.holds(ECHO), desk.season.episodes) == (CAST[:4], [0], [])


def test_it_needs_no_second_loser():
    with refused("That was a rehearsal"):
        rehearse(Desk()).eliminate(CHARLIE, same_episode=True)


def test_undo_brings_nobody_back():
    desk = rehearse(Desk())
    assert desk.undo() == "↩️ This takes back Echo's elimination."
    assert (desk.roster, desk.entries) == (CAST, [])


def test_a_correction_counts_nothing_again_for_its_loser():
    desk = rehearse(Desk())
    desk.eliminate(ECHO, quit=True)
    desk.correct(result(rehearsal=True), {ECHO: 2})
    assert [each.garnets for each in desk.season.record.eliminations] == [0, 9]


def test_a_rehearsal_that_an_earlier_version_stored_still_counts():
    desk = Desk()
    desk.main_match(rehearsal=True)
    desk.eliminate(ECHO)
    desk.record(ALPHA)
    assert [episode.title for episode in desk.season.episodes] == ["Episode 1, a rehearsal", "Episode 2"]
    assert desk.roster == CAST[:4]
