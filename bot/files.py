"""Files that ship with the bot, and files that users bring."""

import codecs
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from bot.game import Refusal
from bot.text import clean

_PACKAGE = Path(__file__).parent
DATA = _PACKAGE / "data" if (_PACKAGE / "data").is_dir() else _PACKAGE.parent / "data"
MAX_BYTES = 1_000_000
_PICTURE = re.compile(
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|BM....\0\0\0\0|II\*\0|MM\0\*|....ftyp|%PDF|(?:<\?xml.{0,500})?<svg",
    re.DOTALL,
)
_GUESSED_ENCODING = "cp1252"
_WORDS_SHOWN = 3
_LONGEST_WORD = 40


@contextmanager
def located(place: object) -> Iterator[None]:
    """Put a place, such as a path or `Row 3`, in front of any refusal."""
    try:
        yield
    except Refusal as refusal:
        raise Refusal(f"{place}: {refusal}") from None


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise Refusal("The file is over the limit of 1 MB. Save just the table, without pictures or other sheets.")


def read(path: Path) -> bytes:
    """A user's file, refused quickly if it is too big."""
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except FileNotFoundError:
        raise Refusal("It cannot be read, as there is no such file. Check the path.") from None
    except OSError:
        raise Refusal("It cannot be read. Check that it is a file, and that you may open it.") from None
    check_size(len(data))
    return data


def is_picture(data: bytes) -> bool:
    """A PDF counts as one."""
    return bool(_PICTURE.match(data))


def decode(data: bytes) -> str:
    """Text as editors and spreadsheets save it: UTF-8, UTF-16 or Windows-1252, with any line ends."""
    with suppress(UnicodeDecodeError):
        text = data.decode(_encoding(data))
        if "\0" not in text:
            return text.lstrip("\ufeff").replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    raise Refusal("It is not text in UTF-8, UTF-16 or Windows-1252. Save it again as UTF-8.")


def encoding_warnings(data: bytes) -> list[str]:
    """Nothing in a file says which code page it is in, so the words that depend on the guess are shown."""
    if _encoding(data) != _GUESSED_ENCODING:
        return []
    words = map(clean, re.split(r'[\s,;|"]', decode(data)))
    doubtful = list(dict.fromkeys(word for word in words if not word.isascii()))
    if not doubtful:
        return []
    examples = ", ".join(f'"{word[:_LONGEST_WORD]}"' for word in doubtful[:_WORDS_SHOWN])
    return [
        f"The file is not UTF-8, so its encoding is a guess: Windows-1252, which gives {examples}. "
        "If that is garbled, save it as CSV UTF-8 or xlsx."
    ]


def _encoding(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    if b"\0" in data:
        # UTF-16 with no byte-order mark. The high byte of a Latin letter is zero, which shows the order.
        zeros_first = data[::2].count(0)
        zeros_second = data[1::2].count(0)
        return "utf-16-le" if zeros_second > zeros_first else "utf-16-be"
    is_utf8 = data.decode(errors="ignore").encode() == data
    return "utf-8" if is_utf8 else _GUESSED_ENCODING
