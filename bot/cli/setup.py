"""`setup`: from no application to a bot in a server, with one paste."""

import asyncio
import os
import sys
import webbrowser
from argparse import ArgumentParser, Namespace
from getpass import getpass
from typing import Any

import discord

from bot import settings
from bot.chat.core import invite_link
from bot.chat.reasons import is_refusal, reason
from bot.cli import autostart, portal
from bot.cli.printing import warn
from bot.cli.run import plain_errors
from bot.game import Refusal
from bot.text import clean

_CLICKS = """\
The bot needs an application of its own on Discord. If you have one already, open it and go to step 2.
  1. Click New Application, give it a name, tick the box and click Create.
  2. Click Bot on the left, then Reset Token, then Copy.
  3. Paste it here (on Windows, with a right-click) and press Enter. Nothing shows as you paste."""
_BETWEEN_LOOKS = 2  # seconds


def describe(parser: ArgumentParser) -> None:
    parser.epilog = "It is safe to stop with Ctrl+C, and to run again: it changes nothing that is right."


def main(options: Namespace) -> None:
    chosen = settings.load()
    warn(chosen.warnings)
    _guide(chosen, _working_token(chosen))
    print("\nAll set. With the bot running, type /host status in your server.")


def unless_done(chosen: settings.Settings) -> None:
    """Before a guided start. A token that has been reset is as good as none."""
    token = _working_token(chosen)
    if not token or _was_left_unfinished(token):
        _guide(chosen, token)
        print("\nAll set. Leave this window open, and type /host status in your server.")


def _was_left_unfinished(token: str) -> bool:
    """A panel's console is a terminal too, but nobody sits at it. There the log gives the invite link."""
    if not _has_terminal() or not autostart.has_desktop():
        return False
    with plain_errors():
        return not portal.ask(token, _a_server)


def _has_terminal() -> bool:
    return sys.stdin is not None and sys.stdin.isatty()


def _guide(chosen: settings.Settings, token: str | None) -> None:
    if not _has_terminal():
        raise Refusal(f"Set-up asks questions, so it needs a terminal. Without one, put the token in {chosen.file}.")
    try:
        token = token or _new_token(chosen)
        with plain_errors():
            app = _after_switches(token)
            for name, fields in portal.lacking(app):
                _set(token, name, fields)
            _offer_channels(token, app.flags)
            print(f"The bot is in {portal.ask(token, _joined_server)}.")
        _offer_autostart()
    except (KeyboardInterrupt, EOFError):
        print("\nSet-up has stopped. What it did is kept: start it again to go on.")
        raise KeyboardInterrupt from None
    for line in portal.advice(app):
        print(f"Optional: {line}")


def _working_token(chosen: settings.Settings) -> str | None:
    if not chosen.token.get_secret_value():
        fault = chosen.misplaced_token()
    elif not (fault := _fault(chosen.token.get_secret_value(), called=settings.TOKEN)):
        return chosen.usable_token()
    elif os.environ.get(settings.TOKEN):
        raise Refusal(f"{fault} It is set in the environment, which beats {chosen.file}. Remove it there first.")
    if fault:
        print(f"{fault} Or paste one below, and I will save it.\n")
    return None


def _fault(token: str, called: str) -> str | None:
    try:
        settings.checked_token(token, called)
    except Refusal as refusal:
        return str(refusal)
    with plain_errors():
        try:
            portal.application(token)
        except discord.LoginFailure:
            return "Discord rejected the token. Only the newest one works: click Reset Token on the Bot page."
    return None


def _new_token(chosen: settings.Settings) -> str:
    print(_CLICKS)
    _open(portal.ADDRESS)
    while True:
        token = settings.bare_token(getpass("Token: "))
        fault = _fault(token, called="That") if token else "Nothing was pasted. Try a right-click, then Enter."
        if not fault:
            settings.save_token(chosen.file, token)
            print(f"The token works. It is saved in {chosen.file.absolute()}: never share that file.")
            return token
        print(fault)


def _after_switches(token: str) -> discord.AppInfo:
    app = portal.application(token)
    while switches := list(portal.switches_to_flip(app)):
        print(f"Only you can change this, at {portal.ADDRESS}/{app.id}", *switches, sep="\n  ")
        input("Click Save Changes there, then press Enter here. ")
        app = portal.application(token)
    return app


def _set(token: str, name: str, fields: dict[str, Any], page: str = "in the Developer Portal") -> None:
    try:
        portal.edit(token, **fields)
        print(f"Set the {name}.")
    except discord.HTTPException as error:
        if not is_refusal(error):
            raise
        print(f"Discord would not let me set the {name} ({reason(error)}). Set it yourself {page}.")


def _offer_channels(token: str, flags: discord.ApplicationFlags) -> None:
    if flags.gateway_message_content or flags.gateway_message_content_limited:
        print("Message Content Intent is on, so players can bid in server channels.")
    elif _agrees("Will players bid in server channels, instead of in private messages to the bot?"):
        flags.gateway_message_content_limited = True
        _set(token, "Message Content Intent", {"flags": flags}, page="on the Bot page")


async def _a_server(client: discord.Client) -> discord.Guild | None:
    return await anext(client.fetch_guilds(limit=1), None)


async def _joined_server(client: discord.Client) -> str:
    if not await _a_server(client):
        print("Now choose your server and click Authorize. You need Manage Server there. I will wait.")
        _open(invite_link(client))
    while not (server := await _a_server(client)):
        await asyncio.sleep(_BETWEEN_LOOKS)
    return clean(server.name)


def _offer_autostart() -> None:
    if autostart.has_desktop() and not autostart.is_on() and _agrees("Start the bot whenever you log in here?"):
        try:
            autostart.switch(on=True)
        except Refusal as refusal:  # the bot can run all the same
            print(refusal)


def _agrees(question: str) -> bool:
    while (answer := input(f"{question} (y/n) ").strip().casefold()) not in ("y", "yes", "n", "no"):
        print("Type y or n, then press Enter.")
    return answer.startswith("y")


def _open(address: str) -> None:
    print(f"If no browser opens, go to {address}")
    if autostart.has_desktop():  # otherwise a text browser could take over the terminal
        webbrowser.open(address)
