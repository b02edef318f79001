"""Each system's entry, written in a temporary home."""

import os
import plistlib
import re
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from bot.__main__ import main
from bot.cli import autostart

needs_sh = pytest.mark.skipif(sys.platform == "win32", reason="it runs the entry with sh")


@pytest.fixture
def home(tmp_path, monkeypatch):
    folder = tmp_path / "Zoë O'Neil's 100% $tars & `co`"
    folder.mkdir()
    (folder / ".env").write_text("DISCORD_TOKEN=made.up.token")
    (folder / "run.py").write_text("open('started', 'w').close()")
    for name in ("HOME", "USERPROFILE", "APPDATA", "XDG_CONFIG_HOME"):
        monkeypatch.setenv(name, str(tmp_path / "home"))
    for name in ("DISCORD_TOKEN", "STARS_DATABASE", "WAYLAND_DISPLAY"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("DISPLAY", "pretend")
    monkeypatch.setenv("STARS_HOME", str(folder))
    monkeypatch.setattr(autostart, "_WAIT_FOR_THE_NETWORK", 0)
    monkeypatch.chdir(folder)
    return tmp_path / "home"


@pytest.fixture
def on(monkeypatch):
    def switch_on(system):
        monkeypatch.setattr(autostart, "sys", SimpleNamespace(platform=system, executable=sys.executable))
        return main(["autostart", "on"])

    return switch_on


def entries(home):
    return [path for path in home.rglob("*") if path.is_file()]


@pytest.mark.parametrize("system", ["win32", "darwin", pytest.param("linux", marks=needs_sh)])
def test_off_undoes_on(home, on, system):
    assert on(system) == on(system) == 0
    assert entries(home)
    assert not any(b"made.up.token" in path.read_bytes() for path in entries(home))
    assert main(["autostart", "off"]) == main(["autostart", "off"]) == 0
    assert entries(home) == []


@needs_sh
def test_the_linux_entry_starts_the_bot_in_its_folder(home, on):
    on("linux")
    value = (home / "autostart/when-stars-align.desktop").read_text().partition("Exec=")[2].strip()
    quoted = re.fullmatch(r'sh -c "((?:[^"`$\\%]|\\.|%%)*)"', value.replace("\\\\", "\\"))[1]
    subprocess.run(["sh", "-c", re.sub(r"\\(.)", r"\1", quoted).replace("%%", "%")], cwd=home, check=True)
    assert Path("started").exists()


@needs_sh
def test_the_mac_entry_starts_the_bot_in_its_folder(home, on):
    on("darwin")
    agent = plistlib.loads((home / "Library/LaunchAgents/when-stars-align.plist").read_bytes())
    assert agent["RunAtLoad"]
    subprocess.run([agent["ProgramArguments"][-1]], cwd=home, check=True)
    assert Path("started").exists()


@needs_sh
@pytest.mark.parametrize(("exit_code", "waits"), [(0, False), (2, True)])
def test_the_window_stays_open_on_an_error(home, on, exit_code, waits):
    Path("run.py").write_text(f"raise SystemExit({exit_code})")
    on("darwin")
    (script,) = home.rglob("*.command")
    assert ("Press Enter" in subprocess.check_output([script], input="\n", text=True)) == waits


def test_the_windows_entry_names_the_bot_and_its_folder(home, on):
    on("win32")
    lines = (home / "Microsoft/Windows/Start Menu/Programs/Startup/when-stars-align.cmd").read_bytes().decode()
    folder = str(Path.cwd()).replace("%", "%%")
    assert f'pushd "{folder}"\r\n' in lines
    assert lines.endswith(f'start "When Stars Align" "{sys.executable}" "{folder}{os.sep}run.py"\r\n')


def test_without_run_py_it_starts_the_installed_bot(home, on, monkeypatch):
    monkeypatch.delenv("STARS_HOME")
    on("win32")
    assert entries(home)[0].read_bytes().endswith(b'"-m" "bot" "run"\r\n')


def test_what_would_not_start_is_named(home, on, monkeypatch, capsys):
    Path(".env").unlink()
    assert on("darwin") == 2
    assert "There is no token" in capsys.readouterr().err
    monkeypatch.delenv("DISPLAY")
    assert on("linux") == 2
    assert "as a service" in capsys.readouterr().err
    assert entries(home) == []
    monkeypatch.setenv("DISCORD_TOKEN", "made.up.token")
    assert on("darwin") == 0
    assert "may not be at login" in capsys.readouterr().err
