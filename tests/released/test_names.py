"""Every public name and argument of the first release still works, and so does each that the second one offered.

Never regenerate names.txt or names-2.txt from later code.
"""

import dis
import inspect
from importlib import import_module
from inspect import Parameter
from pathlib import Path

import pytest

from tests.released.freeze_names import is_function, is_ours, parameters

BY_POSITION = (Parameter.POSITIONAL_ONLY, Parameter.POSITIONAL_OR_KEYWORD)
BY_NAME = (Parameter.POSITIONAL_OR_KEYWORD, Parameter.KEYWORD_ONLY)
ANY_NUMBER = (Parameter.VAR_POSITIONAL, Parameter.VAR_KEYWORD)


def outline(lines):
    """Each unindented line, with the lines under it."""
    sections = {}
    for line in lines:
        if not line.startswith(" "):
            below = sections[line] = []
        else:
            below.append(line.removeprefix("  "))
    return sections


RELEASED = outline(Path(__file__).with_name("names.txt").read_text("utf-8").splitlines())
API = outline(Path(__file__).with_name("names-2.txt").read_text("utf-8").splitlines())
"""The names in the second release's docs/api.md, with the members that the page mentions."""
NAMES = {1: RELEASED, 2: API}


def read_parameters(text):
    function = eval(f"lambda {text}: None")
    return list(inspect.signature(function).parameters.values())


def is_required(parameter):
    return parameter.default is Parameter.empty and parameter.kind not in ANY_NUMBER


def broken_arguments(released, today):
    """How a call that suited the released parameters could go wrong with today's."""
    positions = [each for each in today if each.kind in BY_POSITION]
    named = {each.name: each for each in today if each.kind in BY_NAME}
    kept = set()
    for place, old in enumerate(released):
        if old.kind in ANY_NUMBER:
            if old.kind not in [each.kind for each in today]:
                yield f"no longer takes {old}"
            elif old.kind is Parameter.VAR_POSITIONAL and len(positions) > place:
                yield f"has a new argument before {old}"
            continue
        in_its_place = positions[place] if place < len(positions) else None
        new = in_its_place if old.kind is Parameter.POSITIONAL_ONLY else named.get(old.name)
        if new is None:
            yield f"no longer takes {old.name}"
            continue
        kept.add(new.name)
        if old.kind in BY_POSITION and new is not in_its_place:
            yield f"moved {old.name}"
        if is_required(new) and not is_required(old):
            yield f"now requires {old.name}"
    yield from (f"now requires {new.name}" for new in today if is_required(new) and new.name not in kept)


def instance_attributes(cls):
    """Fields, and whatever the class's methods assign."""
    for base in filter(is_ours, cls.__mro__):
        yield from inspect.get_annotations(base)
        for method in filter(inspect.isfunction, vars(base).values()):
            yield from (step.argval for step in dis.get_instructions(method) if step.opname == "STORE_ATTR")


def broken_values(owner, names):
    for name in names:
        if inspect.isclass(owner) and is_function(getattr(owner, name, None)):
            yield f"{name} is now a method"
        elif not hasattr(owner, name) and not (inspect.isclass(owner) and name in instance_attributes(owner)):
            yield f"{name} is gone"


def broken(owner, lines):
    for line, members in outline(lines).items():
        if "(" not in line and not line.startswith("class "):
            yield from broken_values(owner, line.split())
            continue
        name, bracket, arguments = line.removeprefix("class ").removeprefix("async ").partition("(")
        found = getattr(owner, name, None)
        if not callable(found):
            yield f"{name} is gone"
            continue
        if line.startswith("async ") != inspect.iscoroutinefunction(found):
            yield f"{name} changed whether it is awaited"
        if bracket:
            released = read_parameters(arguments.removesuffix(")"))
            yield from (f"{name} {fault}" for fault in broken_arguments(released, parameters(owner, name)))
        yield from (f"{name}.{fault}" for fault in broken(found, members))


@pytest.mark.parametrize(("release", "module"), [(release, module) for release in NAMES for module in NAMES[release]])
def test_a_released_module_keeps_its_names_and_arguments(release, module):
    faults = list(broken(import_module(module), NAMES[release][module]))
    assert not faults, "\n".join(f"{module}.{fault}" for fault in faults)


@pytest.mark.parametrize(
    ("released", "today", "faults"),
    [
        ("a, *, b", "a, c=1, *, d=1, b=1", []),
        ("a, /", "renamed", []),
        ("a, b", "a", ["no longer takes b"]),
        ("a", "b", ["no longer takes a", "now requires b"]),
        ("a, b", "b, a", ["moved a", "moved b"]),
        ("a, b", "a, *, b", ["moved b"]),
        ("a=1", "a", ["now requires a"]),
        ("a", "a, *, b", ["now requires b"]),
        ("a, **extras", "a", ["no longer takes **extras"]),
        ("*rest", "a=1, *rest", ["has a new argument before *rest"]),
    ],
)
def test_only_a_change_that_breaks_a_call_is_a_fault(released, today, faults):
    assert list(broken_arguments(read_parameters(released), read_parameters(today))) == faults
