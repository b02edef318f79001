"""The operator's settings, from the environment or a `.env` file."""

import io
import os
import re
from pathlib import Path

from dotenv.parser import parse_stream
from platformdirs import user_data_path
from pydantic import BaseModel, ConfigDict, SecretStr

from bot import files
from bot.game import Refusal

TOKEN = "DISCORD_TOKEN"
DATABASE = "STARS_DATABASE"
_VISIBLE_ASCII = re.compile(r"[!-~]+")
_LOOK_ALIKES = {
    "the Application ID": re.compile(r"\d{17,20}"),
    "the Public Key": re.compile(r"[0-9a-f]{64}"),
    "the Client Secret": re.compile(r"[\w-]{32}"),
}
_WHERE_IT_IS = "The token is on the Bot page at https://discord.com/developers, under Reset Token."
_TOKEN_LINE = re.compile(rf"\s*(?:(?:export\s+)?{TOKEN}\s*=.*|[\w-]+\.[\w-]+\.[\w-]+\s*)", re.IGNORECASE)
"""The setting, or a token by itself."""
_REPEATED = re.compile(r"\A([\w-]+\.[\w-]+\.[\w-]+?)\1+\Z")
_NEAR_NAMES = (".env.txt", "env", "env.txt")
"""What Notepad, a Mac's Finder and a browser's download make of the name .env."""
_QUOTED = re.compile(r"""^([^=#\n]+= *)["'“”‘’](.*?)["'“”‘’]([ \t]*(?:#.*)?)$""", re.MULTILINE)


class Settings(BaseModel):
    model_config = ConfigDict(hide_input_in_errors=True)

    token: SecretStr
    database: Path
    contact: str = ""
    """How to reach the operator, as `/privacy` shows it."""
    file: Path = Path(".env")
    warnings: tuple[str, ...] = ()

    def usable_token(self) -> str:
        token = self.token.get_secret_value()
        if not token:
            usual = f"Run the setup command, or put a line {TOKEN}=... in {self.file.absolute()}. {_WHERE_IT_IS}"
            raise Refusal(f"There is no token. {self.misplaced_token() or usual}")
        return checked_token(token, called=TOKEN)

    def misplaced_token(self) -> str | None:
        if _holds_token(self.file):
            return f"One is in {self.file}, but not on its last {TOKEN}= line, which is the one that counts. Move it."
        for folder in (Path(), self.file.parent):
            for name in _NEAR_NAMES:
                if (folder / name).is_file():
                    return f"Rename {folder / name} to .env."
            if _holds_token(folder / ".env.example"):
                return f"One is in {folder / '.env.example'}, which is only a sample. Move it to a file called .env."
        return None


def bare_token(pasted: str) -> str:
    """A paste shows nothing, so people paste again. In a Windows console, Ctrl+V types an unseen character."""
    text = "".join(filter(str.isprintable, pasted)).strip()
    token = text.removeprefix(f"{TOKEN}=").strip("\"'").removeprefix("Bot ")
    return _REPEATED.sub(r"\1", token)


def checked_token(token: str, called: str) -> str:
    if not _VISIBLE_ASCII.fullmatch(token):
        raise Refusal(
            f"{called} holds a space or another character that no token has. Copy it again from the Bot page."
        )
    for name, shape in _LOOK_ALIKES.items():
        if shape.fullmatch(token):
            raise Refusal(f"{called} looks like {name}, not the token. {_WHERE_IT_IS}")
    return token


def home() -> Path | None:
    """The folder of run.py, if that started the bot."""
    folder = os.environ.get("STARS_HOME")
    return Path(folder) if folder else None


def load(path: Path | None = None) -> Settings:
    path = path or _env_file()
    in_file = _read_env_file(path)

    def setting(name: str) -> str:
        return (os.environ.get(name) or in_file.get(name, "")).strip()

    warnings = [
        f"{name} is set in the environment, and that beats the different one in {path}. Remove one of them."
        for name in (TOKEN, DATABASE)
        if in_file.get(name) and in_file[name] != setting(name)
    ]
    return Settings(
        token=SecretStr(bare_token(setting(TOKEN))),
        database=_database(setting(DATABASE), beside=path),
        contact=setting("STARS_CONTACT"),
        file=path,
        warnings=tuple(warnings),
    )


def save_token(path: Path, token: str) -> None:
    """Every other setting stays. dotenv's `set_key` can't read all the files that `load` can."""
    kept = [line for line in _text(path).splitlines() if not _TOKEN_LINE.fullmatch(line)]
    draft = path.resolve().with_name(".env.new")
    try:
        draft.unlink(missing_ok=True)  # one that was left over may be open to others
        draft.touch(mode=0o600)
        draft.write_text("\n".join([*kept, f"{TOKEN}={token}", ""]), encoding="utf-8")
        draft.replace(path.resolve())
    except OSError as error:
        raise Refusal(f"{path} can't be saved ({error.strerror}). Move the bot to a folder of your own.") from None


def _env_file() -> Path:
    here = Path(".env")
    return here if here.exists() else (home() or Path()) / here


def _database(setting: str, beside: Path) -> Path:
    if not setting:
        return user_data_path("when-stars-align", appauthor=False) / "stars.db"
    try:
        path = Path(setting).expanduser()
        os.fsencode(path)
    except (RuntimeError, UnicodeError):
        raise Refusal(f"This system can't use a ~ or an accent in {DATABASE}={setting}. Change the path.") from None
    return path if path.exists() or not beside.exists() else beside.parent / path


def _holds_token(path: Path) -> bool:
    lines = filter(_TOKEN_LINE.fullmatch, _text(path).splitlines())
    return any(line.rpartition("=")[2].strip(" \t\"'") for line in lines)


def _text(path: Path) -> str:
    with files.located(path):
        return files.decode(files.read(path)).replace("\u00a0", " ") if path.exists() else ""


def _read_env_file(path: Path) -> dict[str, str]:
    values = {}
    for line in parse_stream(io.StringIO(_QUOTED.sub(_single_quoted, _text(path)))):
        if line.key:
            values[line.key.upper()] = (line.value or "").strip()
        elif line.error and DATABASE in line.original.string.upper():  # to skip it would open another database
            raise Refusal(f"{path}: the {DATABASE} line can't be read. Write it as {DATABASE}=path, with no quotes.")
    return values


def _single_quoted(line: re.Match[str]) -> str:
    r"""Double quotes would turn the \n of a Windows path into a line break, and some editors curl them."""
    name, value, comment = line.groups()
    value = re.sub(r"^\\\\(?=\w)", r"\g<0>\g<0>", value)  # a network path keeps both of its backslashes
    value = re.sub(r"(?<!\\)'", r"\\'", value)
    return f"{name}'{value}'{comment}"
