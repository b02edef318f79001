"""Released names that now live elsewhere. Nothing in the bot uses them: they are for programs built on a release."""

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property, partial
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pkgutil import resolve_name as _at
from types import ModuleType, new_class
from typing import Any

_TO_THE_SEASON = ("buttons", "loading", "ordering", "roles", "transaction", "venue")
_TO_THE_SERVER = ("balances", "health", "making", "replying", "seating", "setup", "sight")
_TO_TALK = ("Wrote", "Withdrew", "Asked", "Called", "Answered", "ToldWhatIsNext")
_TO_ELIMINATION = ("ballot", "ballot_buttons", "ballot_question", "ended", "host_asked", "tally")
_TO_AUDIENCE = ("ANNOUNCEMENTS", "HOST_LOG", "REPLY", "channel", "confessional", "size_channel")
MODULES = {
    "bot.chat.health": "bot.cogs.server.health",
    "bot.chat.seating": "bot.cogs.stars.finding",
    "bot.cli.common": "bot.cli.user_files",
    "bot.cogs.confessional": "bot.cogs.inbox",
    "bot.cogs.garnets": "bot.cogs.season.garnets",
    "bot.cogs.host.corrections": "bot.cogs.stars.host.orders",
    "bot.cogs.host.lobby": "bot.cogs.stars.host.lobby",
    "bot.cogs.host.orders": "bot.cogs.stars.host.orders",
    "bot.cogs.host.running": "bot.cogs.stars.host.running",
    "bot.cogs.host.season": "bot.cogs.server.balances",
    "bot.cogs.host.setup": "bot.cogs.server.setup",
    "bot.cogs.player": "bot.cogs.stars.playing",
    "bot.games.stars.desk": "bot.games.stars.previews",
    "bot.games.stars.posts.common": "bot.games.stars.posts.phrases",
    "bot.games.stars.rules.garnets": "bot.games.stars.rules.payments",
    "bot.games.stars.scanner": "bot.games.stars.reading.scanner",
    "bot.games.stars.slips": "bot.games.stars.reading.slips",
    "bot.games.saturn.advice": "bot.games.saturn.picking",
    "bot.games.stars.pictures.names": "bot.games.stars.pictures.scene",
    "bot.games.stars.sheets.bid_cells": "bot.games.stars.sheets.labels",
    "bot.games.stars.sheets.formatting": "bot.games.stars.sheets.workbook",
    "bot.games.stars.sheets.odd_players": "bot.games.stars.sheets.players",
    "bot.cogs.stars.host.editing": "bot.cogs.server.seating",
    "bot.garnets": "bot.season.garnets",
    "bot.store.garnets": "bot.store.ledger",
    "bot.cogs.archive": "bot.cogs.season.archive",
    "bot.cogs.episode": "bot.cogs.season",
    "bot.cogs.episode.clock": "bot.cogs.season.ordering",
    "bot.cogs.stars.confessional": "bot.cogs.hearing",
    "bot.cogs.stars.host.pasting": "bot.cogs.server.balances",
    "bot.cogs.stars.declining": "bot.cogs.season.declining",
    "bot.games.stars.posts.declining": "bot.season.declining",
    "bot.games.stars.rules.talk": "bot.talk.state",
    "bot.games.stars.talk": "bot.games.stars.confessional",
    "bot.games.stars.posts.messages": "bot.games.stars.confessional",
    "bot.games.stars.posts.conversation": "bot.games.stars.posts.elimination",
    "bot.games.stars.posts.payouts": "bot.games.stars.posts.elimination",
    "bot.games.stars.posts.seating": "bot.season.seating",
    "bot.chat.failures": "bot.cogs.controls",
    "bot.games.stars.rules.between_matches": "bot.games.stars.rules.settings",
    "bot.games.stars.stand_in.blocking": "bot.games.stars.stand_in.rivals",
    "bot.chat.probes": "bot.chat.self_test",
    "bot.cogs.stars.host.backlog": "bot.cogs.server.health",
    "bot.cogs.episode.joining": "bot.cogs.season.transaction",
    "bot.cogs.stars.host.starting": "bot.cogs.stars.host.running",
    "bot.cogs.stars.requests": "bot.cogs.stars.playing",
    "bot.cogs.stars.host.corrections": "bot.cogs.stars.host.orders",
    "bot.cogs.saturn.buttons": "bot.cogs.saturn",
    "bot.cogs.stars.host.overwrites": "bot.cogs.server.sight",
    **{f"bot.cogs.episode.{name}": f"bot.cogs.season.{name}" for name in _TO_THE_SEASON},
    **{f"bot.cogs.stars.host.{name}": f"bot.cogs.server.{name}" for name in _TO_THE_SERVER},
}
"""Where each whole module went."""

NAMES = {
    "bot.cogs.stars": {"Stars": "bot.cogs.stars.looking_up:Stars", "Text": "bot.cogs.stars.looking_up:Text"},
    "bot.cogs.inbox": {"Confessional": "bot.cogs.inbox:Inbox"},
    "bot.cogs.season": {"Episodes": "bot.cogs.host:Episodes", "Garnets": "bot.cogs.season.garnets:Garnets"},
    "bot.cogs.stars.finding": {
        "perform": "bot._moved:_perform",
        "route": "bot._moved:_route",
        **{name: f"bot.chat.whereabouts:{name}" for name in ("chosen", "NO_MATCH", "NO_SEAT")},
    },
    "bot.cogs.stars.playing": {"HELP": "bot.helping:FOR_ANYONE"},
    "bot.cogs.stars.host": {"Host": "bot.cogs.host:Host"},
    "bot.cogs.stars.host.orders": {"Corrections": "bot.cogs.stars.host.orders:Correcting bot.cogs.server.panel:Panel"},
    "bot.cogs.stars.host.lobby": {"Lobby": "bot.cogs.stars.host.lobby:Preparing bot.cogs.server.seating:Seating"},
    "bot.cogs.stars.host.running": {"Running": "bot.cogs.stars.host.running:Revealing bot.cogs.server.panel:Panel"},
    "bot.games.stars.posts.host": {"roster": "bot._moved:_roster", "lobby_status": "bot._moved:_lobby_status"},
    "bot.games.stars.posts.finale": {name: f"bot.games.stars.posts.elimination:{name}" for name in _TO_ELIMINATION},
    "bot.games.stars.rules.events": {name: f"bot.talk.events:{name}" for name in _TO_TALK},
    "bot.games.saturn.posts": {"picker": "bot.games.saturn.picking:picker", "trial": "bot.games.saturn.picking:trial"},
    "bot.games.stars.posts.phrases": {"secret": "bot._moved:_secret", "to_seats": "bot._moved:_to_seats"},
    "bot.post": {name: f"bot.audience:{name}" for name in _TO_AUDIENCE},
}
"""By the module that lost it, where each name went. A class that was split has a place for each part."""


def _secret(text: str) -> Any:
    return _at("bot.post:Post")(to="host-log", text=text, secret=True)


def _to_seats(view: Any, seats: Iterable[int], text: str, **extras: Any) -> Iterator[Any]:
    for post in _at("bot.games.stars.posts.addresses:to_seats")(view, seats, _at("bot.post:SealedPost")(text=text)):
        yield _at("bot.post:Post")(to=post.to, text=text, **extras)


def _roster(lobby: Any) -> Any:
    return _at("bot.season.panel:roster")(lobby)


def _lobby_status(lobby: Any, stuck: list[str]) -> Any:
    games = [_at("bot.games.stars.posts.host:next_match")(lobby)]
    return _at("bot.season.panel:status")(lobby, games, stuck, _at("bot.season.panel:Readiness")(), None)


def _request(bot: Any, verb: str, arguments: dict[str, Any]) -> Any:
    return bot.requests[verb].model_validate(arguments)


async def _perform(interaction: Any, verb: str, **arguments: Any) -> Any:
    found = await _at("bot.cogs.stars.finding:matches_for")(interaction)
    if not found:
        return await _at("bot.cogs.stars.finding:ask")(interaction, None)  # for its refusal
    return await _route(interaction.client, _at("bot.chat.replies:action_of")(interaction), found, verb, arguments)


async def _route(bot: Any, action: Any, found: list[Any], verb: str, arguments: dict[str, Any]) -> Any:
    if len(found) == 1:
        return await bot.verbs[verb](action, found[0], **arguments)
    several = _at("bot.chat.whereabouts:Whereabouts")(found)
    return await _at("bot.chat.whereabouts:send")(bot, action, several, _request(bot, verb, arguments))


def _verbs(bot: Any) -> dict[str, Any]:
    async def run(verb: str, action: Any, hosted: Any, **arguments: Any) -> Any:
        return await _request(bot, verb, arguments).run(bot, action, hosted)

    return {verb: partial(run, verb) for verb in ("hear", "build", "status", "done", "vote", "look", "garnets")}


ATTRIBUTES: dict[str, dict[str, Callable[[Any], object]]] = {
    "bot.chat.core": {"Bot.verbs": _verbs, "Bot.before_close": lambda bot: bot.hosting.before_close},
}
"""By module, the attributes that its classes lost, each with a function that works it out."""


def install() -> None:
    sys.meta_path.insert(0, _Finder())


class _Finder(MetaPathFinder):
    """Imports nothing until it is asked for, so that scoring a sheet never loads discord.py."""

    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        if name in MODULES:
            return ModuleSpec(name, _Alias())
        if name not in NAMES and name not in ATTRIBUTES:
            return None
        spec = PathFinder.find_spec(name, path)
        if spec and spec.origin and isinstance(spec.loader, SourceFileLoader):
            spec.loader = _WithOldNames(name, spec.origin)
        return spec


class _Alias(Loader):
    def exec_module(self, module: ModuleType) -> None:
        sys.modules[module.__name__] = import_module(MODULES[module.__name__])


class _WithOldNames(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        vars(module)["__getattr__"] = partial(_old_name, module)
        for place, work_out in ATTRIBUTES.get(module.__name__, {}).items():
            owner, name = place.split(".")
            attribute = cached_property(work_out)
            attribute.__set_name__(vars(module)[owner], name)
            setattr(vars(module)[owner], name, attribute)


def _old_name(module: ModuleType, name: str) -> object:
    places = NAMES.get(module.__name__, {}).get(name)
    if places is None:
        raise AttributeError(f"module {module.__name__!r} has no attribute {name!r}")
    parts = tuple(map(_at, places.split()))
    setattr(module, name, parts[0] if len(parts) == 1 else new_class(name, parts))
    return getattr(module, name)
