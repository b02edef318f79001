"""Changing a season's settings, and saying what they are."""

from collections.abc import Mapping
from datetime import timedelta

from bot.audience import HOST_LOG
from bot.game import Decision, Moment, Refusal
from bot.post import Post
from bot.season import refereeing
from bot.season.events import IN_THE_BOT, TABLE_GAME, Configured, Settings
from bot.season.overview import Season
from bot.text import clean, lines, plain, span
from bot.times import is_by_hand, read_length

_GIFTS = {
    "unannounced": "are not announced, but anyone can read them in a player's history",
    "announced": "are announced",
    "private": "stay between the two players and the hosts",
}


def change(season: Season, moment: Moment, changes: Mapping[str, object], host: str) -> Decision:
    """The lengths of time come as they were typed."""
    fields = {**dict(season.settings), **changes}
    if "pick_time" in changes:
        fields["pick_time"] = _seconds(str(changes["pick_time"]))
    if "clock" in changes:
        clock = str(changes["clock"])
        fields["clock"] = None if is_by_hand(clock) else _seconds(clock)
    if "game" in changes:
        fields |= _game(clean(str(changes["game"])), is_placed="death_match" in changes)
    if changes.keys() != {"gifts"}:
        fields["eliminates"] = True
    settings = Settings.model_validate(fields)
    if settings.auto_challenge and settings.death_match == IN_THE_BOT and settings.channel is None:
        raise Refusal(
            f"To start by itself, the challenge needs a `channel` for {TABLE_GAME}, or `death_match: elsewhere`."
        )
    configured = Configured(at=moment.now, settings=settings)
    return [
        configured,
        *refereeing.notices(season, moment, [configured], host),
        Post(text=lines("Saved.", described(settings))),
        Post(to=HOST_LOG, text=lines(f"⚙️ {plain(host)} changed the season's settings.", described(settings))),
    ]


def _game(name: str, *, is_placed: bool) -> dict[str, object]:
    """Unless the host says where it is played, the name does."""
    if name.casefold() in ("none", ""):
        return {"game": None}
    if name.casefold() == IN_THE_BOT and not is_placed:
        return {"game": None, "death_match": IN_THE_BOT}
    return {"game": name} if is_placed else {"game": name, "death_match": "elsewhere"}


def _seconds(text: str) -> int:
    return int(read_length(text).total_seconds())


def described(settings: Settings) -> str:
    starts = "by itself, after the result" if settings.auto_challenge else "with `/season challenge`"
    may_give = "can" if settings.at_risk_may_give else "can't"
    return lines(
        "### The season's settings",
        f"- The challenge starts {starts}. The candidate has {span(timedelta(seconds=settings.pick_time))} to pick.",
        f"- The Death Match is {_death_match(settings)}.",
        f"- The loser's garnets {settings.losers_garnets}.",
        f"- Those at risk {may_give} give garnets away.",
        f"- Gifts {_GIFTS[settings.gifts]}.",
    )


def _death_match(settings: Settings) -> str:
    if settings.death_match == "elsewhere":
        return f"{plain(settings.game)}, played outside the bot" if settings.game else "played outside the bot"
    where = f"<#{settings.channel}>" if settings.channel else "a channel that is yet to be chosen"
    clock = f"{span(timedelta(seconds=settings.clock))} a turn" if settings.clock else "no clock"
    marks = "marked" if settings.marks else "not marked"
    return f"{TABLE_GAME}, in {where}, with {clock}. Its mode is {settings.mode}, and holes are {marks}"
