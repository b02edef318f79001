"""A message as plain text: no markup, emoji or list marks, and nothing that was struck out or quoted."""

import re
import unicodedata
from typing import NamedTuple

from bot.text import normalized

_PLAIN_MARKS = str.maketrans(
    {
        **dict.fromkeys("–—−‒‐", "-"),
        **dict.fromkeys("“”„«»", '"'),
        **dict.fromkeys("‘’", "'"),
        **dict.fromkeys("→➡⇒", "="),
        "×": "=",
        "、": ",",
    }
)
_NAMED_EMOJI = re.compile(r"<a?:\w{1,32}:[0-9]{1,20}>|:[a-z_]{3,32}:")
_MENTION_BEFORE_BID = re.compile(r"^<@!?[0-9]{1,20}>(?= bid\b)")
_MENTION_OR_LINK = re.compile(r"<[@#][!&]?[0-9]{1,20}>|https?://\S+")
_POWER_OR_FRACTION = re.compile("[²³¹⁰-⁹¼-¾]")
_QUOTED_LETTER = re.compile(r"""(?<!\w)["']([A-Za-z])["']""")
_STRUCK_OR_QUOTED = re.compile(r'~~(?:[^~]|~(?!~))*+~~|^ ?>>> (?s:.*)|^ ?>.*|"[^"\n]{2,}+"', re.MULTILINE)
_MARKUP = re.compile(r"```[a-z]{2,12}\n(?<!bid\n)(?<!buy\n)(?<!bids\n)|[*_`|#•·◦▪‣]")
_LIST_MARK = re.compile(r"(?<![^\s])(?P<number>[0-9]{1,2})[.)] ?(?=[A-Za-z] ?[:=-]? ?[0-9]|(?<= )[0-9]|buy)")

# Unicode's categories.
_FORMATS_AND_ACCENTS = ("Cf", "Mn", "Me")
_SYMBOLS_AND_UNASSIGNED = ("So", "Sk", "Cn", "Cs")


class Tidied(NamedTuple):
    text: str
    left_out: list[str]
    """What was struck out or quoted."""
    is_question: bool


def tidy(message: str, *, keep_question_marks: bool = False) -> Tidied:
    text = _plain_characters(_without_discord_codes(message))
    text = _QUOTED_LETTER.sub(r"\1", text)
    left_out = _STRUCK_OR_QUOTED.findall(text)
    text = _STRUCK_OR_QUOTED.sub("\n", text)
    is_question = "?" in text
    if not keep_question_marks:
        text = text.replace("?", " ")
    text = "".join(_visible(character) for character in text)
    text = _single_spaced(_MARKUP.sub(" ", text))
    return Tidied(_unnumbered(text), left_out, is_question)


def _without_discord_codes(text: str) -> str:
    text = _NAMED_EMOJI.sub(" ", text)
    text = _MENTION_BEFORE_BID.sub("ok", text)  # probably addressed to the bot
    return _MENTION_OR_LINK.sub(" someone ", text)


def _plain_characters(text: str) -> str:
    text = _POWER_OR_FRACTION.sub("%", text)  # NFKC would turn these into digits
    text = normalized("NFKC", text).translate(_PLAIN_MARKS)
    return "\n".join(text.splitlines())


def _visible(character: str) -> str:
    category = unicodedata.category(character)
    if category in _FORMATS_AND_ACCENTS:
        return ""
    if category in _SYMBOLS_AND_UNASSIGNED:
        return " "
    return character


def _single_spaced(text: str) -> str:
    return "\n".join(" ".join(line.split()) for line in text.split("\n") if line.strip())


def _unnumbered(text: str) -> str:
    """Without the marks of a list that counts up from 1 at the start of a line."""
    expected = 1

    def replacement(mark: re.Match[str]) -> str:
        nonlocal expected
        starts_line = mark.start() == 0 or text[mark.start() - 1] == "\n"
        list_has_begun = expected > 1
        if int(mark["number"]) == expected and (starts_line or list_has_begun):
            expected += 1
            return ""
        if starts_line and mark["number"] == "1":  # Markdown lets every item be numbered 1
            return ""
        return mark[0]

    return _LIST_MARK.sub(replacement, text)
