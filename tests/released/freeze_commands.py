"""Print a release's commands and settings, as in commands.json: `python tests/released/freeze_commands.py CHECKOUT`."""

import asyncio
import json
import sys
from argparse import ArgumentParser
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

SUBCOMMAND = 1
LIMITS = ("min_value", "max_value", "min_length", "max_length")


def slash_commands(world):
    """Each command's options, as the bot registered them with Discord."""
    found = {}
    for command in world.env.backend.commands[None].values():
        subcommands = [option for option in command.get("options", []) if option["type"] == SUBCOMMAND]
        if not subcommands:
            found[command["name"]] = slash_options(command)
        for subcommand in subcommands:
            found[f"{command['name']} {subcommand['name']}"] = slash_options(subcommand)
    return found


def slash_options(command):
    options = {}
    for option in command.get("options", []):
        facts = {"type": option["type"], "required": option.get("required", False)}
        facts |= {limit: option[limit] for limit in LIMITS if option.get(limit) is not None}
        if option.get("choices"):
            facts["choices"] = [choice["value"] for choice in option["choices"]]
        options[option["name"]] = facts
    return options


def private_commands(world):
    return sorted(world.host.user.available_commands())


def shell_commands(main, names):
    """Each command's arguments, from the parser that `main` builds for it."""
    found = {}
    for name in names:
        with patch.object(ArgumentParser, "parse_args", autospec=True) as parse:
            parse.return_value.main.return_value = 0
            main([name])
        found |= shell_arguments(name, subcommands_of(parse.call_args.args[0])[name])
    return found


def subcommands_of(parser):
    for action in parser._actions:
        if isinstance(action.choices, dict):
            return action.choices
    return {}


def shell_arguments(name, parser):
    arguments = {}
    for place, action in enumerate(parser._get_positional_actions(), 1):
        if not isinstance(action.choices, dict):
            arguments[f"argument {place}"] = shell_argument(action)
    for action in parser._get_optional_actions():
        if action.dest != "help":
            arguments |= dict.fromkeys(action.option_strings, shell_argument(action))
    found = {name: arguments}
    for job, subparser in subcommands_of(parser).items():
        found |= shell_arguments(f"{name} {job}", subparser)
    return found


def shell_argument(action):
    facts = {
        "type": "switch" if action.nargs == 0 else getattr(action.type, "__name__", "str"),
        "required": action.required and action.nargs != "*",
    }
    if action.nargs in ("*", "+"):
        facts["many"] = True
    if action.choices:
        facts["choices"] = list(action.choices)
    return facts


def one_entry_a_line(entries):
    return "{\n" + ",\n".join(f'  "{name}": {json.dumps(each)}' for name, each in entries.items()) + "\n }"


def print_season_settings():
    """The first release had no seasons."""
    if find_spec("bot.season") is None:
        return
    from bot.season.events import Settings

    print(f' "season": {Settings().model_dump_json()},')


async def freeze(folder):
    from bot.__main__ import COMMANDS, main
    from bot.games.stars.rules.settings import Settings
    from bot.rehearsal.world import simulated

    async with simulated(folder / "stars.db", 1, "Observatory") as world:
        print("{")
        print(f' "slash": {one_entry_a_line(slash_commands(world))},')
        print(f' "private": {json.dumps(private_commands(world))},')
        print(f' "shell": {one_entry_a_line(shell_commands(main, COMMANDS))},')
        print_season_settings()
        print(f' "settings": {Settings().model_dump_json()}')
        print("}")


if __name__ == "__main__":
    sys.dont_write_bytecode = True
    sys.path.insert(0, sys.argv[1])
    with TemporaryDirectory() as scratch:
        asyncio.run(freeze(Path(scratch)))
