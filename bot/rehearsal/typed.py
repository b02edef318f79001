"""Reading a slash command that is typed on one line, and suggesting how it may go on."""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from discord import AppCommandOptionType as Kind

from bot.game import Refusal
from bot.text import listed

Spec = Mapping[str, Any]
"""A command or an option, as Discord describes it."""
_BOOLEANS = {"yes": True, "no": False}
_SYNONYMS = {"true": "yes", "on": "yes", "false": "no", "off": "no"}


class Suggestion(NamedTuple):
    line: str
    """What is in the box once it is taken."""
    label: str
    hint: str = ""


class Line:
    def __init__(self, line: str, commands: Mapping[str, Spec], people: Mapping[str, object]) -> None:
        self.name, self._text = _command_in(line, commands)
        self._options = _options(commands[self.name])
        self._people = people
        self._unnamed, self._given = _split(self._text, self._options)
        self._left = [key for key in self._options if key not in self._given]

    def read(self) -> dict[str, Any]:
        """The options. Words that follow no name go to the first that is left."""
        given = dict(self._given)
        try:
            if self._unnamed and not self._left:
                raise Refusal(f"Leave out “{self._unnamed}”.")
            if self._unnamed:
                given[self._left[0]] = self._unnamed
            for key, option in self._options.items():
                if option.get("required") and key not in given:
                    raise Refusal(f"Add {key}: {option['description']}.")
            return {key: self._value(text, self._options[key]) for key, text in given.items()}
        except Refusal as refusal:
            raise Refusal(f"{refusal} The form is {_form(self.name, self._options)}") from None

    def _value(self, text: str, option: Spec) -> object:
        name = option["name"]
        if values := self.values_of(option):
            if _word(text) not in values:
                raise Refusal(f"Give {name} as {listed(values, 'or')}.")
            return values[_word(text)]
        if not text:
            raise Refusal(f"Add a value for {name}: {option['description']}.")
        try:
            return int(text) if option["type"] == Kind.integer.value else text
        except ValueError:
            raise Refusal(f"Give {name} as a whole number.") from None

    def values_of(self, option: Spec) -> Mapping[str, object]:
        """By the word for each. It is empty if the option takes free text or a number."""
        if _is_switch(option):
            return _BOOLEANS
        if option.get("type") == Kind.user.value:
            return self._people
        return {choice["name"].lower(): choice["value"] for choice in option.get("choices") or []}

    def in_hand(self) -> tuple[Spec, str]:
        """The option that is being typed, if the command has any, and its value so far."""
        if self._given:
            key, value = list(self._given.items())[-1]
            return self._options[key], value if self._text.endswith(value) else ""
        return next(iter(self._options.values()), {}), self._unnamed

    def ways_on(self, values: Mapping[str, str]) -> list[Suggestion]:
        """`values` are the labels of those that fit the option in hand."""
        line = f"/{self.name} {self._text}"
        _, begun = self.in_hand()
        stem = line.removesuffix(begun)
        if not stem.endswith((" ", ":", "=")):
            stem += " "
        completed = [Suggestion(f"{stem}{value} ", label) for value, label in values.items() if value != begun]
        before, _, last_word = line.rpartition(" ")
        meant = [key for key in self._left if key.startswith(last_word.lower())]
        if not meant:
            before = line
            meant = self._left[1:] if self._unnamed else self._left
        named = [Suggestion(f"{before} {key}:", f"{key}:", self._options[key]["description"]) for key in meant]
        return completed + named if self._text else named + completed


def commands_like(line: str, commands: Mapping[str, Spec]) -> list[Suggestion]:
    begun = " ".join(line.removeprefix("/").lower().split())
    return [
        Suggestion(f"/{name} ", _form(name, _options(command)), command["description"])
        for name, command in commands.items()
        if f" {begun}" in f" {name}"
    ]


def _command_in(line: str, commands: Mapping[str, Spec]) -> tuple[str, str]:
    """The command's name, and the rest of the line."""
    words = line.removeprefix("/").split()
    for length in range(len(words), 0, -1):
        name = " ".join(words[:length]).lower()
        if name in commands:
            return name, " ".join(words[length:])
    if len(words) == 1 and (group := [f"/{name}" for name in commands if name.startswith(f"{words[0].lower()} ")]):
        raise Refusal(f"Choose {listed(group, 'or')}.")
    raise Refusal("There is no such command here. Type / to see them all.")


def _options(command: Spec) -> dict[str, Spec]:
    return {option["name"]: option for option in command.get("options") or []}


def _form(name: str, options: Mapping[str, Spec]) -> str:
    return " ".join([f"/{name}", *(f"{key}:…" for key in options)])


def _split(text: str, options: Mapping[str, Spec]) -> tuple[str, dict[str, str]]:
    """The words that belong to no named option, and each one's value. A name needs no colon, and a switch no value."""
    if not options:
        return text, {}
    text = re.sub(r"(?i)\bevery round\b", "round every", text)
    names = sorted(options, key=len, reverse=True)
    spellings = "|".join(f"(?P<{name}>{name.replace('_', '[ _-]?')})" for name in names)
    found = list(re.finditer(rf"(?i)(?<!\S)(?:for |in |with )?(?:{spellings})(?: ?[:=]|(?!\S))", text))
    starts = [*(each.start() for each in found), len(text)]
    unnamed = text[: starts[0]].split()
    given = {}
    for each, end in zip(found, starts[1:], strict=True):
        name = str(each.lastgroup)
        words = text[each.end() : end].split()
        is_bare = each[0].endswith(each[name]) or not words
        if is_bare and _is_switch(options[name]) and not (words and _word(words[0]) in _BOOLEANS):
            words.insert(0, "yes")
        length = 1 if _takes_one_word(options[name]) else len(words)
        given[name] = " ".join(words[:length]).rstrip(",:")
        unnamed += words[length:]
    return " ".join(unnamed), given


def _takes_one_word(option: Spec) -> bool:
    """A round is text only so that it can be `every`."""
    return option["type"] != Kind.string.value or bool(option.get("choices")) or option["name"] == "round"


def _is_switch(option: Spec) -> bool:
    return option.get("type") == Kind.boolean.value


def _word(text: str) -> str:
    word = text.lower().removeprefix("@")
    return _SYNONYMS.get(word, word)
