"""What the season says to somebody who writes to the bot after a Main Match."""

from datetime import datetime, timedelta

from bot.players import seats_named_in
from bot.post import Post
from bot.season import posts
from bot.season.episode import Episode, Stage
from bot.season.record import Record

_JUST_LEFT = timedelta(days=1)
"""For this long, a message from somebody who is out may be their final words."""
_BEFORE_THE_PICK = (Stage.MAIN_MATCH, Stage.RESULT, Stage.PICKING, Stage.HOSTS_PICK)


def reply(
    record: Record, main_match: int, account: int, text: str, sent: datetime, *, is_a_move: bool = False
) -> list[Post] | None:
    """None leaves the answer to the Main Match, which knows only that a pick comes next."""
    answer = answer_to(record, account, text, sent, is_a_move=is_a_move)
    if answer:
        return [answer]
    episode = record.episodes.get(main_match)
    if episode is None or episode.stage in _BEFORE_THE_PICK:
        return None
    return []


def answer_to(record: Record, account: int, text: str, sent: datetime, *, is_a_move: bool = False) -> Post | None:
    """`is_a_move` says whether the text could be meant for the Death Match's table."""
    if _may_be_final_words(record, account, sent):
        return posts.how_to_speak(record)
    episode = record.under_way
    if episode is None:
        return None
    if episode.table and is_a_move and any(player.account == account for player in episode.duellists):
        return posts.where_to_play(record)
    if episode.chooser and episode.chooser.account == account:
        return _to_chooser(record, episode, text)
    return None


def correspondents(record: Record) -> list[int]:
    """The players of the latest Death Match. Their messages must find the season, even with no Main Match."""
    if not record.episodes:
        return []
    episode = record.episodes[max(record.episodes)]
    players = (episode.candidate, episode.opponent, episode.loser, *episode.finalists)
    return sorted({player.account for player in players if player and player.account})


def _to_chooser(record: Record, episode: Episode, text: str) -> Post:
    """Only a tap chooses, so somebody who types their choice is given its button."""
    named = seats_named_in(episode.choices, text) if episode.stage is Stage.PICKING else set()
    if len(named) != 1:
        return posts.question(record)
    (choice,) = named
    return posts.confirm_pick(record, episode.choices[choice], choice)


def _may_be_final_words(record: Record, account: int, sent: datetime) -> bool:
    just_left = any(each.player.account == account and sent < each.at + _JUST_LEFT for each in record.eliminations)
    return just_left and account not in record.spoken
