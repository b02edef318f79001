"""Run the bot with nothing but Python. With no argument it starts; `python3 run.py --help` lists the other commands."""

from __future__ import annotations  # so that an old Python gets far enough to be told that it is old

import hashlib
import json
import os
import platform
import signal
import subprocess
import sys
import venv
from contextlib import suppress
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
WINDOWS = os.name == "nt"
VENV_PYTHON = str(VENV / ("Scripts/python.exe" if WINDOWS else "bin/python"))
REQUIREMENTS = ROOT / "requirements.txt"
TEST_REQUIREMENTS = [ROOT / "requirements-dev.txt", ROOT / "requirements-rehearse.txt"]
PIP_INSTALL = ["-m", "pip", "install", "--disable-pip-version-check"]
CHECKS = [
    ["-m", "ruff", "check", "."],
    ["-m", "ruff", "format", "--check", "."],
    ["-m", "mypy"],
    ["-c", "from importlinter.cli import lint_imports_command as lint; lint()"],
]
INTERRUPTED = 130  # what a shell reports for Ctrl+C


class CannotStart(Exception):
    """Says what is wrong and what to do."""


def python_with(lists: list[Path]) -> str:
    """A Python that has these lists of requirements: that of .venv, or this one if a panel has installed them."""
    venv_runs = _runs(VENV_PYTHON)
    if venv_runs and all(map(_is_installed, lists)):
        return VENV_PYTHON
    if _this_python_has(lists):
        return sys.executable
    if not venv_runs or not any(Path(VENV_PYTHON).parent.glob("pip*")):
        _make_venv(afresh=not venv_runs)
    for requirements in lists:
        if not _is_installed(requirements):
            _install(requirements)
    return VENV_PYTHON


def _runs(python: str) -> bool:
    """A .venv stops working when the Python that made it is removed."""
    try:
        return subprocess.run([python, "-c", ""], capture_output=True).returncode == 0
    except OSError:
        return False


def _this_python_has(lists: list[Path]) -> bool:
    dry_run = [sys.executable, *PIP_INSTALL, "--dry-run", "--no-index", "--quiet", "--report", "-"]
    answer = subprocess.run([*dry_run, *(f"--requirement={each}" for each in lists)], capture_output=True)
    try:
        return not json.loads(answer.stdout)["install"]
    except ValueError:  # there is no report if a requirement is missing, or pip is
        return False


def _make_venv(afresh: bool) -> None:
    _say("Making .venv, a folder for the libraries that the bot needs...")
    try:
        venv.create(VENV, clear=afresh, with_pip=True)
    except OSError as error:
        raise CannotStart(f"Could not make .venv ({error}). Move this folder to where you can save files.") from None
    except (subprocess.CalledProcessError, SystemExit):  # Debian's venv exits
        raise CannotStart("Could not put pip in .venv. On Debian or Ubuntu, install python3-venv first.") from None


def _install(requirements: Path) -> None:
    _say(f"Installing {requirements.name} into .venv. This happens once, and can take a few minutes...")
    if subprocess.call([VENV_PYTHON, *PIP_INSTALL, "-r", str(requirements)], stdout=sys.stderr):
        raise CannotStart("The install failed. Check your network connection and free space, then start this again.")
    _stamp(requirements).write_text(_digest(requirements))


def _is_installed(requirements: Path) -> bool:
    stamp = _stamp(requirements)
    return stamp.exists() and stamp.read_text() == _digest(requirements)


def _stamp(requirements: Path) -> Path:
    return VENV / f"{requirements.stem}.installed"


def _digest(requirements: Path) -> str:
    return hashlib.sha256(requirements.read_bytes()).hexdigest()


def _say(text: str) -> None:
    print(text, file=sys.stderr)


def test(arguments: list[str]) -> int:
    """Run every check and test, or with arguments just pytest."""
    python = python_with([REQUIREMENTS, *TEST_REQUIREMENTS])
    steps = (
        [["-m", "pytest", *arguments]]
        if arguments
        else [*CHECKS, ["-m", "pytest", "-q", "-n", "auto", "--dist", "worksteal"]]
    )
    exit_codes = [subprocess.call([python, *step], cwd=ROOT) for step in steps]
    return max(map(abs, exit_codes))  # that of a killed step is negative


def bot(arguments: list[str]) -> int:
    """The working folder stays as it is, since arguments and settings may hold paths that start from it."""
    python = python_with([REQUIREMENTS])
    os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, [str(ROOT), os.environ.get("PYTHONPATH")]))
    os.environ.setdefault("STARS_HOME", str(ROOT))  # the second place to look for .env
    line = [python, "-P", "-m", "bot", *arguments]
    if not WINDOWS:
        os.execv(python, line)  # so that signals reach the bot itself
    signal.signal(signal.SIGINT, lambda *_: None)  # the bot hears Ctrl+C too, and `call` would kill it as it stops
    return subprocess.call(line)


def start(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        raise CannotStart(
            f"This is Python {platform.python_version()}, and the bot needs 3.11 or newer. "
            "Install it from https://www.python.org/downloads/ and start this again."
        )
    if not REQUIREMENTS.exists():
        raise CannotStart("The bot's other files are missing. Extract the whole zip, and start this from that folder.")
    return test(arguments[1:]) if arguments[0] == "test" else bot(arguments)


def main(arguments: list[str]) -> int:
    guided = not arguments and sys.stdin is not None and sys.stdin.isatty()
    try:
        exit_code = start(["run", "--guided"] if guided else arguments or ["run"])
    except (CannotStart, OSError) as error:
        _say(str(error))
        exit_code = 1
    except KeyboardInterrupt:
        exit_code = INTERRUPTED
    if WINDOWS and guided and exit_code not in (0, INTERRUPTED):  # or the window would close on the error
        with suppress(EOFError, KeyboardInterrupt):
            input("Press Enter to close this window.")
    return exit_code


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
