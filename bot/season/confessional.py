"""What the season says to somebody who writes to the bot after a Main Match."""

import re
from datetime import datetime, timedelta

from bot import helping
from bot.players import seats_named_in
from bot.post import Post
from bot.season import posts
from bot.season.episode import Episode, Stage
from bot.season.events import IN_THE_BOT
from bot.season.phrases import short
from bot.season.record import Record
from bot.text import lines

_JUST_LEFT = timedelta(days=1)
"""For this long, a message from somebody who is out may be their final words."""
ASKS_OF_THE_EPISODE = re.compile(
    r"(?i)^\W*(?:help|commands|deadline)\W*$|^\W*(?:\w+,? )?(?:who|what|when|how)(?:se|s)?\b(?! an? | i | you ).{0,40}"
    rf"\b(?:death ?match|eliminated|{IN_THE_BOT}|play|turn|next|now|deadline)\b"
)
_RULES_OUT = re.compile(r"(?i)\b(?:not|but|except|never|don'?t|won'?t)\b")
_BEFORE_THE_PICK = (Stage.MAIN_MATCH, Stage.RESULT, Stage.PICKING, Stage.HOSTS_PICK)


def reply(
    record: Record, main_match: int, account: int, text: str, sent: datetime, *, is_a_move: bool = False
) -> list[Post] | None:
    """None leaves the answer to the Main Match, which knows only that a pick comes next."""
    answer = answer_to(record, account, text, sent, is_a_move=is_a_move, since=main_match)
    if answer:
        return [answer]
    episode = record.episodes.get(main_match)
    if episode is None or episode.stage in _BEFORE_THE_PICK:
        return None
    return []


def answer_to(
    record: Record, account: int, text: str, sent: datetime, *, is_a_move: bool = False, since: int = 0
) -> Post | None:
    """`is_a_move` says whether the text could be meant for a table. Episodes with ids before `since` are old news."""
    episode = record.under_way
    if episode and episode.chooser and episode.chooser.account == account:
        return _to_chooser(record, episode, text)
    latest = record.episodes.get(max([since, *record.episodes]))
    speak = posts.how_to_speak(record) if _may_be_final_words(record, account, sent) else None
    if latest and latest.stage is not Stage.RESULT and ASKS_OF_THE_EPISODE.search(text):
        return Post(text=how_it_stands(latest, account), rows=speak.rows if speak else ())
    if speak:
        return speak
    if episode and episode.table and is_a_move and any(player.account == account for player in episode.duellists):
        return posts.where_to_play(record)
    return None


def how_it_stands(episode: Episode, account: int) -> str:
    """Once its challenge has begun."""
    is_at_the_table = episode.table and any(player.account == account for player in episode.duellists)
    return lines(
        f"## {episode.at_the_table}",
        f"{short(episode.loser)} lost it." if episode.loser else None,
        f"Right now {episode.now}.",
        f"The board is in <#{episode.channel}>." if episode.table else None,
        helping.TO_CHOOSE if episode.chooser and episode.chooser.account == account else None,
        helping.AT_THE_TABLE if is_at_the_table else None,
    )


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
    if len(named) != 1 or _RULES_OUT.search(text):
        return posts.question(record)
    (choice,) = named
    return posts.confirm_pick(record, episode.choices[choice], choice)


def _may_be_final_words(record: Record, account: int, sent: datetime) -> bool:
    just_left = any(each.player.account == account and sent < each.at + _JUST_LEFT for each in record.eliminations)
    return just_left and account not in record.spoken
