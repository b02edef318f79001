"""run.py and the Mac's starter, as real processes, in a folder where a stand-in takes the bot's place."""

import json
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from tests.rig.console import CTRL_C, OWN_CONSOLE, type_into

pip = pytest.importorskip("pip")

ROOT = Path(__file__).parents[1]
MAC_STARTER = "Start on Mac.command"
STAND_IN = """
import json, os, sys
print(json.dumps(dict(arguments=sys.argv[1:], folder=os.getcwd(), home=os.environ["STARS_HOME"], prefix=sys.prefix)))
sys.exit(int(os.environ.get("EXIT_CODE", 0)))
"""
SLOW_TO_STOP = """
import time
try:
    print("Running", flush=True)
    time.sleep(120)
except KeyboardInterrupt:
    time.sleep(1)
    print("Stopped")
"""
# Putting pip in a .venv takes seconds, so it borrows this Python's.
QUICK_VENV = "import venv; make = venv.create; venv.create = lambda folder, clear, with_pip: make(folder, clear=clear)"
unix_only = pytest.mark.skipif(sys.platform == "win32", reason="It needs a pseudo-terminal or a shell")


@pytest.fixture
def download(tmp_path):
    folder = tmp_path / "O'Neil's bot (1)"
    (folder / "bot").mkdir(parents=True)
    (folder / "bot/__init__.py").touch()
    (folder / "bot/__main__.py").write_text(STAND_IN)
    (folder / "requirements.txt").write_text("filelock>=3\n")
    for name in ("run.py", MAC_STARTER):
        shutil.copy(ROOT / name, folder)
    return folder


@pytest.fixture
def terminal():
    """With Enter typed ahead."""
    keyboard, screen = os.openpty()
    os.write(keyboard, b"\n")
    yield screen
    os.close(keyboard)
    os.close(screen)


def launch(line, folder, terminal=None, **environment):
    inherited = {name: value for name, value in os.environ.items() if name != "STARS_HOME"}
    environment = inherited | {"PIP_NO_INDEX": "1"} | environment
    stdin = {"stdin": terminal} if terminal else {"input": ""}
    return subprocess.run(line, cwd=folder, env=environment, capture_output=True, text=True, timeout=120, **stdin)


def run_py(download, *arguments, first="pass", **options):
    script = f"{first}; import runpy; runpy.run_path({str(download / 'run.py')!r}, run_name='__main__')"
    return launch([sys.executable, "-c", script, *arguments], download.parent, **options)


def needing_an_install(download):
    """Asks for an empty library whose wheel is on disk, and returns the options with which run.py can install it."""
    with zipfile.ZipFile(download / "sparks-1-py3-none-any.whl", "w") as wheel:
        wheel.writestr("sparks-1.dist-info/METADATA", "Metadata-Version: 2.1\nName: sparks\nVersion: 1\n")
        wheel.writestr("sparks-1.dist-info/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\n")
        wheel.writestr("sparks-1.dist-info/RECORD", "")
    (download / "requirements.txt").write_text("sparks\n")
    libraries = Path(pip.__file__).parents[1]
    return {"first": QUICK_VENV, "PYTHONPATH": str(libraries), "PIP_FIND_LINKS": download.as_uri()}


def test_a_panel_runs_the_bot_on_the_requirements_that_it_installed(download):
    seen = json.loads(run_py(download).stdout)
    assert seen["arguments"] == ["run"]
    assert seen["prefix"] == sys.prefix
    assert not (download / ".venv").exists()


@unix_only
def test_a_terminal_gets_guided_set_up(download, terminal):
    assert json.loads(run_py(download, terminal=terminal).stdout)["arguments"] == ["run", "--guided"]


def test_a_command_keeps_its_arguments_its_working_folder_and_its_exit_code(download):
    ran = run_py(download, "score", "my bids.csv", EXIT_CODE="2")
    seen = json.loads(ran.stdout)
    assert seen["arguments"] == ["score", "my bids.csv"]
    assert Path(seen["folder"]).samefile(download.parent)
    assert Path(seen["home"]).samefile(download)
    assert ran.returncode == 2


def test_a_dead_venv_is_made_again_with_progress_and_then_kept(download):
    options = needing_an_install(download)
    (download / ".venv").mkdir()
    (download / ".venv/left-over").touch()
    first, second = run_py(download, **options), run_py(download, **options)
    assert "Successfully installed sparks" in first.stderr
    assert not (download / ".venv/left-over").exists()
    assert Path(json.loads(second.stdout)["prefix"]).samefile(download / ".venv")
    assert second.stderr == ""


def test_a_library_that_is_too_old_is_not_used_and_a_failed_install_is_explained(download):
    options = needing_an_install(download)
    (download / "requirements.txt").write_text("filelock>=999\n")
    ran = run_py(download, **options)
    assert (ran.returncode, ran.stdout) == (1, "")
    assert "The install failed" in ran.stderr
    assert not (download / ".venv/requirements.installed").exists()


def test_a_check_that_is_killed_fails_the_run(download):
    for name in ("requirements-dev.txt", "requirements-rehearse.txt"):
        (download / name).touch()
    only_pytest_is_killed = "import subprocess; subprocess.call = lambda line, cwd: -9 if 'pytest' in line else 0"
    assert run_py(download, "test", first=only_pytest_is_killed).returncode == 9


def test_an_old_python_is_explained(download):
    ran = run_py(download, first="import sys; sys.version_info = (3, 9, 6)")
    assert ran.returncode == 1
    assert "needs 3.11 or newer" in ran.stderr


def test_a_start_from_inside_the_zip_is_explained(download):
    (download / "requirements.txt").unlink()
    assert "Extract the whole zip" in run_py(download).stderr


@pytest.mark.skipif(sys.platform != "win32", reason="Elsewhere the starter holds the window")
@pytest.mark.parametrize(("exit_code", "waits"), [(0, False), (130, False), (2, True)])
def test_windows_keeps_its_window_open_on_an_error(download, exit_code, waits):
    ran = run_py(download, first="import sys; sys.stdin.isatty = lambda: True", EXIT_CODE=str(exit_code))
    assert (ran.returncode, "Press Enter" in ran.stdout) == (exit_code, waits)


@pytest.mark.skipif(sys.platform != "win32", reason="Elsewhere the bot takes run.py's place")
def test_ctrl_c_on_windows_leaves_the_bot_time_to_stop(download):
    (download / "bot/__main__.py").write_text(SLOW_TO_STOP)
    options = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    with subprocess.Popen([sys.executable, download / "run.py", "run"], **options, **OWN_CONSOLE) as process:
        assert process.stdout.readline() == "Running\n"
        type_into(process, CTRL_C)
        assert (process.stdout.read(), process.wait()) == ("Stopped\n", 0)


@unix_only
@pytest.mark.parametrize(("exit_code", "waits"), [(0, False), (2, True)])
def test_the_mac_starter_runs_in_its_own_folder_and_waits_on_an_error(download, terminal, exit_code, waits):
    path = f"{Path(sys.executable).parent}:{os.defpath}"
    ran = launch([download / MAC_STARTER], download.parent, terminal, PATH=path, EXIT_CODE=str(exit_code))
    assert Path(json.loads(ran.stdout.splitlines()[0])["folder"]).samefile(download)
    assert (ran.returncode, "Press Enter" in ran.stdout) == (exit_code, waits)


@unix_only
def test_the_mac_starter_explains_a_missing_python(download, terminal, tmp_path):
    (tmp_path / "dirname").symlink_to(shutil.which("dirname"))
    ran = launch([download / MAC_STARTER], download.parent, terminal, PATH=str(tmp_path))
    assert ran.returncode == 1
    assert "The bot needs Python" in ran.stdout
    assert "Press Enter" in ran.stdout
