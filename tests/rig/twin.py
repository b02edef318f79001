"""Comparing a disturbed match with the same match undisturbed."""

import re
from functools import partial
from itertools import groupby

from bot.audience import HOST_LOG
from tests.rig.audit import CHANGE_OF_PLACE, FILES_REFUSED, UNREADABLE, differences
from tests.rig.refusals import masked
from tests.rig.world import buttons

_SPELT_OUT = re.compile(r"\n-# \w+ gauge \(limit .*")
"""What a Saturn post adds in place of a refused picture. The audit holds that to the queue."""


def compare(table, calm):
    """Each finding, as its kind and what was found."""
    if _outcomes(table) != _outcomes(calm):
        yield "different", "the events"
    if _ledger(table) != _ledger(calm):
        yield "different", f"the garnets: {_ledger(table)}, and undisturbed {_ledger(calm)}"
    for where in table.channels:
        is_refused = partial(table.world.refusals.has_refused_files, table.channels[where])
        wanted = _transcript(calm, where, is_refused)
        yield from differences(f"{where}, against the twin", _transcript(table, where), wanted)


def _outcomes(table):
    """Players write at the same time, so the order of their slips varies. The reveals hold them all."""
    return [masked(event.model_dump_json()) for event in table.events() if event.kind != "placed"]


def _ledger(table):
    return table.rig.query("SELECT name, amount, reason FROM garnets WHERE server = ? ORDER BY id", table.guild.id)


def _transcript(table, where, is_refused=lambda text: False):
    """Without the files of those posts that `is_refused` picks, or the alerts that a refusal can cause."""

    def shown(post):
        if is_refused(post.content):
            return masked(post.content), *buttons(post)
        files = table.world.backend.cdn
        pictures = [files.get(each["url"]).hex() for each in post.attachments if each["content_type"][:5] == "image"]
        text = masked(_SPELT_OUT.sub("", post.content))
        return text, *(each["filename"] for each in post.attachments), *pictures, *buttons(post)

    # The bot learns who can read a channel only when it has a post for it, so the place of those notices varies.
    posts = [shown(post) for post in table.ever_posted(where) if not re.search(CHANGE_OF_PLACE, post.content)]
    if where != HOST_LOG:
        return posts
    posts = [post for post in posts if FILES_REFUSED not in post[0] and UNREADABLE not in post[0]]
    # The notice that secrets are withheld joins the queue when the first one reaches its head, so its place varies.
    posts.sort(key=lambda post: post[0].startswith("🔒"))
    # Players write at the same time, so between the host's entries only each player's own order is fixed.
    runs = groupby(posts, lambda post: bool(_author(post)))
    return [post for _, run in runs for post in sorted(run, key=_author)]


def _author(post):
    found = re.match(r"(?:💬|✅|❌) \*\*(\w+)", post[0])
    return found[1] if found else ""
