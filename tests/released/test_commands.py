"""Whatever could be typed to a release, in Discord, a shell or a settings file, is still accepted."""

import json
from math import inf
from pathlib import Path

import pytest

from bot import settings
from bot.__main__ import main
from bot.games.stars.sheets.map_file import read_settings
from tests.cogs.episodes import season
from tests.released.freeze_commands import private_commands, shell_commands, slash_commands

FILES = {1: "commands.json", 2: "commands-2.json"}


@pytest.fixture
def released(release):
    return json.loads(Path(__file__).with_name(FILES[release]).read_text("utf-8"))


def narrowings(old, new):
    if new["type"] != old["type"]:
        yield "has another type"
    if new["required"] and not old["required"]:
        yield "is now required"
    if old.get("many") and not new.get("many"):
        yield "takes only one value"
    if "choices" in new and not ("choices" in old and set(old["choices"]) <= set(new["choices"])):
        yield "has lost a choice"
    for least in ("min_value", "min_length"):
        if new.get(least, -inf) > old.get(least, -inf):
            yield f"has a higher {least}"
    for most in ("max_value", "max_length"):
        if new.get(most, inf) < old.get(most, inf):
            yield f"has a lower {most}"


def broken(released, today):
    for command, options in released.items():
        if command not in today:
            yield f"{command} is gone"
            continue
        for name, old in options.items():
            if name in today[command]:
                yield from (f"{command}: {name} {fault}" for fault in narrowings(old, today[command][name]))
            else:
                yield f"{command}: {name} is gone"
        for name, new in today[command].items():
            if new["required"] and name not in options:
                yield f"{command}: {name} is new and required"


async def test_slash_commands_keep_their_options(server, released):
    assert list(broken(released["slash"], slash_commands(server.world))) == []
    assert set(released["private"]) <= set(private_commands(server.world))


def test_shell_commands_keep_their_flags(released):
    names = {command.split()[0] for command in released["shell"]}
    assert list(broken(released["shell"], shell_commands(main, names))) == []


def test_a_rules_file_may_name_every_released_setting(released):
    read = read_settings(json.dumps(released["settings"]).encode())
    assert set(released["settings"]) <= set(read.model_dump())


@pytest.mark.parametrize("release", [2])
async def test_a_new_season_has_every_released_setting_and_its_default(server, released):
    today = (await season(server)).settings.model_dump(mode="json")
    assert today.items() >= released["season"].items()


def test_the_operators_settings_keep_their_names(tmp_path, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", "made-up")
    monkeypatch.setenv("STARS_DATABASE", str(tmp_path / "mine.db"))
    found = settings.load(tmp_path / ".env")
    assert (found.usable_token(), found.database) == ("made-up", tmp_path / "mine.db")


@pytest.mark.parametrize(
    ("change", "faults"),
    [
        ({"max_value": 10, "choices": [1, 2, 3]}, []),
        ({"type": 3}, ["has another type"]),
        ({"required": True}, ["is now required"]),
        ({"choices": [1]}, ["has lost a choice"]),
        ({"min_value": 0}, ["has a higher min_value"]),
        ({"max_value": 8}, ["has a lower max_value"]),
    ],
)
def test_an_option_may_only_widen(change, faults):
    old = {"type": 4, "required": False, "max_value": 9, "choices": [1, 2]}
    assert list(narrowings(old, old | change)) == faults
