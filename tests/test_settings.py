import os
import subprocess
import sys
from pathlib import Path

import pytest

from bot import settings
from bot.__main__ import main
from bot.game import Refusal

TOKEN = "made.up.token"


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """The folder of run.py, which is not the working folder."""
    for name in ("DISCORD_TOKEN", "STARS_DATABASE"):
        monkeypatch.delenv(name, raising=False)
    (tmp_path / "home").mkdir()
    monkeypatch.setenv("STARS_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    monkeypatch.chdir(tmp_path)
    return tmp_path / "home"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize("line", ["DISCORD_TOKEN=abc.def", 'discord_token = "abc.def" ', "DISCORD_TOKEN=“abc.def”"])
def test_env_files_as_windows_editors_save_them(tmp_path, encoding, line):
    (tmp_path / ".env").write_bytes(f'{line}\r\nSTARS_DATABASE="C:\\new\\Zoë.db"\r\n'.encode(encoding))
    loaded = settings.load()
    assert (loaded.usable_token(), str(loaded.database)) == ("abc.def", "C:\\new\\Zoë.db")
    assert "abc.def" not in repr(loaded)
    settings.save_token(loaded.file, TOKEN)
    assert (settings.load().usable_token(), settings.load().database) == (TOKEN, loaded.database)
    assert "abc.def" not in loaded.file.read_text(encoding="utf-8")


@pytest.mark.parametrize("form", ["{}", '"{}"', "'{}'", "“{}”", '"{}"  # it\'s "mine"'])
@pytest.mark.parametrize("path", [r"C:\Users\O'Neil\stars.db", r"C:\O’Neil\new#2\a.db", r"\\nas\b.db"])
def test_a_windows_path_is_read_as_written(form, path):
    Path(".env").write_text(f"STARS_DATABASE={form.format(path)}\nDISCORD_TOKEN='{TOKEN}'\n", encoding="utf-8")
    assert (settings.load().database, settings.load().usable_token()) == (Path(path), TOKEN)


def test_escapes_that_were_needed_before_still_work():
    Path(".env").write_text(r"STARS_DATABASE='C:\\O\'Neil\\stars.db'")
    assert settings.load().database == Path(r"C:\O'Neil\stars.db")


def test_a_broken_database_line_opens_no_other_database():
    Path(".env").write_text('STARS_DATABASE="C:\\stars.db\n')
    with pytest.raises(Refusal, match="STARS_DATABASE line can't be read"):
        settings.load()


@pytest.mark.skipif(sys.platform == "win32", reason="Windows makes a path of both")
@pytest.mark.parametrize("path", ["~stars.db", "Zoë.db"])
def test_a_path_that_the_system_cannot_use_is_named(monkeypatch, path):
    monkeypatch.setenv("STARS_DATABASE", path)
    with monkeypatch.context() as in_an_ascii_locale, pytest.raises(Refusal, match="Change the path"):
        in_an_ascii_locale.setattr(os, "fsencode", lambda name: str(name).encode("ascii"))
        settings.load()


@pytest.mark.parametrize("command", [["run"], ["doctor", "--offline"]])
@pytest.mark.parametrize(
    ("name", "text", "named"),
    [
        (".env", "DISCORD_TOKEN=1234567890123456789", "the Application ID"),
        (".env", f"DISCORD_TOKEN={'0f' * 32}", "the Public Key"),
        (".env", f"DISCORD_TOKEN={'aB_-' * 8}", "the Client Secret"),
        (".env", f"{TOKEN}\nDISCORD_TOKEN=\n", "not on its last DISCORD_TOKEN= line"),
        (".env", f"DISCORD_TOKEN={TOKEN}\nDISCORD_TOKEN=\n", "not on its last DISCORD_TOKEN= line"),
        (".env.example", f"DISCORD_TOKEN={TOKEN}", "only a sample"),
        (".env.example", "DISCORD_TOKEN=", "Run the setup command"),
        (".env.txt", f"DISCORD_TOKEN={TOKEN}", ".env.txt to .env"),
        ("env", f"DISCORD_TOKEN={TOKEN}", "env to .env"),
        ("env.txt", f"DISCORD_TOKEN={TOKEN}", "env.txt to .env"),
    ],
)
def test_a_mix_up_is_named(home, capsys, command, name, text, named):
    (home / name).write_text(text)
    assert main(command) == 2
    said = capsys.readouterr().err
    assert named in said
    assert TOKEN not in said


@pytest.mark.parametrize(("in_environment", "warnings"), [("an.old.token", 1), (TOKEN, 0), ("", 0)])
def test_the_environment_does_not_win_in_silence(monkeypatch, capsys, in_environment, warnings):
    Path(".env").write_text(f"DISCORD_TOKEN={TOKEN}\nSTARS_DATABASE=stars.db")
    monkeypatch.setenv("DISCORD_TOKEN", in_environment)
    assert main(["doctor", "--offline"]) == 0
    assert capsys.readouterr().err.count("DISCORD_TOKEN is set in the environment") == warnings
    assert settings.load().usable_token() == (in_environment or TOKEN)


@pytest.mark.parametrize(
    "form", ["{0}{0}", "{0}{0}{0}", "\x16{0}", "{0}\u200b", '"{0}"', "Bot {0}", "DISCORD_TOKEN={0}", " '{0}'\r"]
)
def test_a_token_is_found_in_what_people_paste(monkeypatch, form):
    """Docker's --env-file and Windows' `set` both keep the quotes."""
    monkeypatch.setenv("DISCORD_TOKEN", form.format(TOKEN))
    assert settings.load().usable_token() == TOKEN


@pytest.mark.skipif(sys.platform == "win32", reason="Files take their folder's permissions there")
def test_a_token_is_saved_privately_despite_a_draft_that_was_left_over(home):
    (home / ".env.new").touch()
    (home / ".env.new").chmod(0o644)
    settings.save_token(home / ".env", TOKEN)
    assert (home / ".env").stat().st_mode & 0o777 == 0o600


def test_the_working_folder_comes_before_the_home(home):
    default = settings.load().database
    (home / ".env").write_text(f"DISCORD_TOKEN={TOKEN}")
    assert (settings.load().usable_token(), settings.load().database) == (TOKEN, default)
    (home / ".env").write_text("STARS_DATABASE=stars.db")
    assert settings.load().database == home / "stars.db"
    Path("stars.db").touch()
    assert settings.load().database == Path("stars.db")
    Path(".env").write_text("DISCORD_TOKEN=the.nearer.one")
    assert settings.load().usable_token() == "the.nearer.one"


def test_a_token_that_cannot_be_saved_is_refused(home):
    with pytest.raises(Refusal, match="can't be saved"):
        settings.save_token(home / "gone" / ".env", TOKEN)


def test_the_system_certificates_are_in_place_before_aiohttp_needs_them():
    script = """
from bot import __main__
__main__._NEEDS_SYSTEM_CERTIFICATES = True
__main__.main(["doctor", "--offline"])
from aiohttp.connector import _SSL_CONTEXT_VERIFIED
print(type(_SSL_CONTEXT_VERIFIED))
"""
    environment = os.environ | {"PYTHONPATH": str(Path(__file__).parents[1]), "STARS_DATABASE": "stars.db"}
    assert "truststore" in subprocess.check_output([sys.executable, "-c", script], env=environment, text=True)
