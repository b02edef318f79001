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


def command_in(line: str, commands: Mapping[str, Spec]) -> tuple[str, str]:
    """The command's name, and the rest of the line."""
    words = line.removeprefix("/").split()
    for length in range(len(words), 0, -1):
        name = " ".join(words[:length]).lower()
        if name in commands:
            return name, " ".join(words[length:])
    raise Refusal("There is no such command here. Type / to see them all.")


def options_in(name: str, text: str, command: Spec, people: Mapping[str, object]) -> dict[str, Any]:
    options = _options(command)
    try:
        unnamed, given = _split(text, options)
        left = [key for key in options if key not in given]
        if unnamed:
            if not left:
                raise Refusal(f"Leave out “{unnamed}”.")
            given[left[0]] = unnamed
        for key in options:
            if options[key].get("required") and key not in given:
                raise Refusal(f"Add {key}: {options[key]['description']}.")
        return {key: _value(value, options[key], people) for key, value in given.items()}
    except Refusal as refusal:
        raise Refusal(f"{refusal} The form is {_form(name, command)}") from None


def _options(command: Spec) -> dict[str, Spec]:
    return {option["name"]: option for option in command.get("options") or []}


def _form(name: str, command: Spec) -> str:
    return " ".join([f"/{name}", *(f"{key}:…" for key in _options(command))])


def _split(text: str, options: Mapping[str, Spec]) -> tuple[str, dict[str, str]]:
    """The words that follow no option's name, and each named option's. A name needs no colon, and a switch no value."""
    if not options:
        return text, {}
    names = sorted(options, key=len, reverse=True)
    spellings = "|".join(f"(?P<{name}>{name.replace('_', '[ _-]?')})" for name in names)
    found = list(re.finditer(rf"(?i)(?<!\S)(?:{spellings})(?: ?[:=]|(?!\S))", text))
    starts = [*(each.start() for each in found), len(text)]
    unnamed = text[: starts[0]]
    given = {}
    for each, end in zip(found, starts[1:], strict=True):
        name = str(each.lastgroup)
        given[name] = text[each.end() : end].strip()
        is_bare = each[0] == each[name] or not given[name]
        if is_bare and _is_switch(options[name]) and _word(given[name]) not in _BOOLEANS:
            unnamed += given[name]
            given[name] = "yes"
    return unnamed.strip(), given


def _is_switch(option: Spec) -> bool:
    return option.get("type") == Kind.boolean.value


def _value(text: str, option: Spec, people: Mapping[str, object]) -> object:
    name = option["name"]
    values = values_of(option, people)
    if values:
        word = _word(text)
        if word not in values:
            raise Refusal(f"Give {name} as {listed(values, 'or')}.")
        return values[word]
    if not text:
        raise Refusal(f"Add a value for {name}: {option['description']}.")
    if Kind(option["type"]) is Kind.integer:
        try:
            return int(text)
        except ValueError:
            raise Refusal(f"Give {name} as a whole number.") from None
    return text


def _word(text: str) -> str:
    word = text.lower().removeprefix("@")
    return _SYNONYMS.get(word, word)


def values_of(option: Spec, people: Mapping[str, object]) -> Mapping[str, object]:
    """By the word for each. It is empty if the option takes free text or a number."""
    if _is_switch(option):
        return _BOOLEANS
    if option.get("type") == Kind.user.value:
        return people
    return {choice["name"].lower(): choice["value"] for choice in option.get("choices") or []}


def commands_like(line: str, commands: Mapping[str, Spec]) -> list[Suggestion]:
    begun = " ".join(line.removeprefix("/").lower().split())
    return [
        Suggestion(f"/{name} ", _form(name, command), command["description"])
        for name, command in commands.items()
        if f" {begun}" in f" {name}"
    ]


def in_hand(text: str, command: Spec) -> tuple[Spec, str]:
    """The option that is being typed, if the command has any, and its value so far."""
    options = _options(command)
    unnamed, given = _split(text, options)
    if given:
        key, value = given.popitem()
        return options[key], value if text.endswith(value) else ""
    return next(iter(options.values()), {}), unnamed


def ways_on(name: str, text: str, command: Spec, values: Mapping[str, str]) -> list[Suggestion]:
    """`values` are the labels of those that fit the option in hand."""
    line = f"/{name} {text}"
    _, begun = in_hand(text, command)
    stem = line.removesuffix(begun)
    if not stem.endswith((" ", ":", "=")):
        stem += " "
    completed = [Suggestion(f"{stem}{value} ", label) for value, label in values.items() if value != begun]
    options = _options(command)
    unnamed, given = _split(text, options)
    left = [key for key in options if key not in given]
    before, _, last_word = line.rpartition(" ")
    meant = [key for key in left if key.startswith(last_word.lower())]
    if not meant:
        before = line
        meant = left[1:] if unnamed else left
    named = [Suggestion(f"{before} {key}:", f"{key}:", options[key]["description"]) for key in meant]
    return completed + named if text else named + completed
