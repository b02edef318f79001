import pytest

from bot import settings


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize("line", ["DISCORD_TOKEN=abc.def", 'discord_token = "abc.def" ', "DISCORD_TOKEN=“abc.def”"])
def test_env_files_as_windows_editors_save_them(tmp_path, monkeypatch, encoding, line):
    for name in ("DISCORD_TOKEN", "STARS_DATABASE"):
        monkeypatch.delenv(name, raising=False)
    (tmp_path / ".env").write_bytes(f'{line}\r\nSTARS_DATABASE="C:\\new\\Zoë.db"\r\n'.encode(encoding))
    loaded = settings.load(tmp_path / ".env")
    assert (loaded.usable_token(), str(loaded.database)) == ("abc.def", "C:\\new\\Zoë.db")
    assert "abc.def" not in repr(loaded)
