"""Run the bot from a checkout with nothing but Python: `python3 run.py demo`, `run`, `test`, or any other command."""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
EXTRAS = {"test": ["dev", "rehearse"]}
CHECKS = [
    ["-m", "ruff", "check", "."],
    ["-m", "ruff", "format", "--check", "."],
    ["-m", "mypy"],
    ["-c", "from importlinter.cli import lint_imports_command as lint; lint()"],
]


def install(requirements: Path) -> None:
    """Install one list of requirements, unless it is installed as it stands."""
    stamp = VENV / f"{requirements.stem}.installed"
    digest = hashlib.sha256(requirements.read_bytes()).hexdigest()
    if stamp.exists() and stamp.read_text() == digest:
        return
    print(f"Installing {requirements.name} into .venv (first time only)...", file=sys.stderr)
    pip = [str(PYTHON), "-m", "pip", "install", "--disable-pip-version-check", "-qq", "-r", str(requirements)]
    if subprocess.call(pip, stdout=sys.stderr):
        sys.exit("The install failed. Check your network connection, then run this again.")
    stamp.write_text(digest)


def test(arguments: list[str]) -> int:
    """Run every check and test, or with arguments just pytest."""
    if arguments:
        return _run(["-m", "pytest", *arguments])
    steps = [*CHECKS, ["-m", "pytest", "-q", "-n", "auto"]]
    exit_codes = [_run(step) for step in steps]
    return max(exit_codes)


def _run(step: list[str]) -> int:
    return subprocess.call([str(PYTHON), *step], cwd=ROOT)


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("This needs Python 3.11 or newer: https://www.python.org/downloads/")
    if not PYTHON.exists() or not any(PYTHON.parent.glob("pip*")):
        try:
            venv.create(VENV, with_pip=True)
        except (OSError, subprocess.CalledProcessError) as error:
            sys.exit(f"Could not make .venv ({error}). On Debian or Ubuntu, install python3-venv first.")
    command = arguments[0] if arguments else ""
    install(ROOT / "requirements.txt")
    for extra in EXTRAS.get(command, []):
        install(ROOT / f"requirements-{extra}.txt")
    if command == "test":
        return test(arguments[1:])
    os.environ["PYTHONPATH"] = str(ROOT)
    line = [str(PYTHON), "-P", "-m", "bot", *arguments]
    if os.name != "nt":
        os.execv(PYTHON, line)  # so that signals reach the bot itself
    return subprocess.call(line)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
