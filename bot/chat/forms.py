"""Buttons that ask for some text. The form takes its button's id, so it too works after a restart."""

from typing import Any, NamedTuple

import discord


class Field(NamedTuple):
    key: str
    label: str
    example: str = ""
    longest: int = 200
    is_long: bool = False
    is_needed: bool = True


class Form(NamedTuple):
    title: str
    fields: tuple[Field, ...]


def modal(form: Form, control: str) -> discord.ui.Modal:
    shown = discord.ui.Modal(title=form.title, custom_id=control, timeout=None)
    for field in form.fields:
        box = discord.ui.TextInput[discord.ui.Modal](
            custom_id=field.key,
            style=discord.TextStyle.paragraph if field.is_long else discord.TextStyle.short,
            placeholder=field.example or None,
            max_length=field.longest,
            required=field.is_needed,
        )
        shown.add_item(discord.ui.Label(text=field.label, component=box))
    shown.stop()  # it is routed by id, so discord.py has nothing to keep in memory
    return shown


def texts_in(form: Form, submitted: dict[str, Any]) -> list[str]:
    boxes = [part["component"] if "component" in part else part["components"][0] for part in submitted["components"]]
    typed = {box["custom_id"]: box.get("value") for box in boxes}
    return [str(typed.get(field.key) or "") for field in form.fields]
