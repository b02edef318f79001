"""`autostart`: start the bot at each login, in a window of its own."""

import os
import plistlib
import re
import shlex
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from platformdirs import user_config_path

from bot import settings
from bot.cli.printing import warn
from bot.game import Refusal

_NAME = "when-stars-align"
_WAIT_FOR_THE_NETWORK = 30  # seconds


def describe(parser: ArgumentParser) -> None:
    parser.add_argument("switch", choices=("on", "off"))


def main(options: Namespace) -> None:
    switch(on=options.switch == "on")


def has_desktop() -> bool:
    return sys.platform in ("win32", "darwin") or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY")))


def is_on() -> bool:
    """An entry for a folder that has since moved does not count."""
    return all(path.is_file() and path.read_bytes() == content for path, content in _files().items())


def switch(*, on: bool) -> None:
    if on:
        _check_it_would_start()
    try:
        for path, content in _files().items():
            if on:
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(content)
                path.chmod(0o700 if path.suffix == ".command" else 0o600)
            else:
                path.unlink(missing_ok=True)
    except OSError as error:
        raise Refusal(f"{error.filename} can't be changed ({error.strerror}). Check that it is yours.") from None
    print(f"The bot will start {_WAIT_FOR_THE_NETWORK} seconds after you log in." if on else "Autostart is off.")


def _check_it_would_start() -> None:
    if not has_desktop():
        raise Refusal("There is no desktop to log in to here. Run the bot as a service: see docs/operating.md.")
    settings.load().usable_token()
    warn(
        f"{name} is set in this window, and may not be at login. Put it in .env."
        for name in (settings.TOKEN, settings.DATABASE)
        if os.environ.get(name)
    )


def _files() -> dict[Path, bytes]:
    """The bot starts in today's working folder, so that it finds the same settings and database."""
    home = settings.home()
    arguments = [str(home.resolve() / "run.py")] if home else ["-P", "-m", "bot", "run"]
    for_system = {"win32": _for_windows, "darwin": _for_mac}.get(sys.platform, _for_linux)
    return for_system([sys.executable, *arguments])


def _for_windows(command: list[str]) -> dict[Path, bytes]:
    startup = Path(os.environ["APPDATA"], "Microsoft/Windows/Start Menu/Programs/Startup")
    lines = [
        "@echo off",
        "chcp 65001 >nul",  # the rest is UTF-8
        f'pushd "{Path.cwd()}"',
        f"timeout /t {_WAIT_FOR_THE_NETWORK}",
        # In a window of its own, since in this one Ctrl+C would ask "Terminate batch job?"
        "start " + " ".join(f'"{word}"' for word in ("When Stars Align", *command)),
    ]
    return {startup / f"{_NAME}.cmd": "\r\n".join([*lines, ""]).replace("%", "%%").encode()}


def _for_mac(command: list[str]) -> dict[Path, bytes]:
    """Through Terminal, as macOS keeps a background program out of Downloads and Documents."""
    script = Path.home() / "Library/Application Support" / f"{_NAME}.command"
    agent = {"Label": _NAME, "ProgramArguments": ["/usr/bin/open", "-a", "Terminal", str(script)], "RunAtLoad": True}
    return {
        script: f"#!/bin/sh\n{_shell_line(command)}\n".encode(),
        Path.home() / "Library/LaunchAgents" / f"{_NAME}.plist": plistlib.dumps(agent),
    }


def _for_linux(command: list[str]) -> dict[Path, bytes]:
    # A desktop entry is unescaped twice: as a value, and then as a command.
    argument = re.sub(r'["`$\\]', r"\\\g<0>", _shell_line(command))
    value = argument.replace("\\", "\\\\").replace("%", "%%")
    entry = f'[Desktop Entry]\nType=Application\nName=When Stars Align\nTerminal=true\nExec=sh -c "{value}"\n'
    return {user_config_path("autostart") / f"{_NAME}.desktop": entry.encode()}


def _shell_line(command: list[str]) -> str:
    """Ctrl+C is for the bot, and the window stays open on an error."""
    start = f"cd {shlex.quote(str(Path.cwd()))} && {shlex.join(command)}"
    return f"sleep {_WAIT_FOR_THE_NETWORK}; trap : INT; {start} || {{ echo Press Enter to finish.; read _; }}"
