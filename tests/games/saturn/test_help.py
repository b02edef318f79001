"""What `/help` says at a table."""

from bot.games.saturn.game import DEATH_MATCH
from bot.games.saturn.rules import play
from tests.games.saturn.table import ALPHA, BRAVO, CHARLIE, after, at, begun, opened


def help_at(table, player):
    return DEATH_MATCH.help(table, player.account)


def test_a_waiting_table_offers_join_only_to_those_who_can():
    by_invitation = opened(ALPHA, BRAVO)
    assert "Begin now" in help_at(by_invitation, ALPHA)
    assert "Tap Join" in help_at(by_invitation, BRAVO)
    assert "kept for invited players" in help_at(by_invitation, CHARLIE)
    assert "Tap Join" in help_at(opened(ALPHA, None), CHARLIE)


def test_only_those_still_playing_are_told_how_to_move():
    assert "You can watch" in help_at(begun(2), CHARLIE)
    table = begun(3)
    assert all(f"/saturn {verb}" in help_at(table, CHARLIE) for verb in ("place", "pass", "resign", "takeover"))
    resigned = help_at(after(table, play.resign(table, at(0, CHARLIE))), CHARLIE)
    assert "/saturn board" in resigned and "/saturn place" not in resigned


def test_a_death_match_is_left_to_the_season():
    events = DEATH_MATCH.open(at(), id=1, episode=1, channel=8, host=9, players=(ALPHA, BRAVO), clock=None, seed=1)
    assert help_at(DEATH_MATCH.game.fold(events), ALPHA) is None
