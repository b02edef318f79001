"""What a failed run leaves behind, so that a finding can be traced to its cause."""

import json
import shutil
import sys
import time
from contextlib import contextmanager
from dataclasses import asdict
from datetime import timedelta
from pathlib import Path
from tempfile import mkdtemp

from discord.utils import snowflake_time


@contextmanager
def kept_on_failure():
    """A folder for rigs. It is not pytest's, which later runs would clear."""
    folder = Path(mkdtemp(prefix="chaos-"))
    try:
        yield folder
    except BaseException:
        print(f"This run's databases, logs, requests and messages are kept in {folder}", file=sys.stderr)
        raise
    shutil.rmtree(folder)


def write_down(rig):
    """The requests and the messages, beside the database and the log. Every time is by Discord's clock."""
    origin = rig.world.now() - timedelta(seconds=time.monotonic())
    requests = [asdict(each) | {"at": origin + timedelta(seconds=each.at)} for each in rig.front.requests]
    _write_lines(rig.folder / "requests.jsonl", requests)
    messages = [message for channel in rig.world.backend.messages.values() for message in channel.values()]
    _write_lines(rig.folder / "messages.jsonl", map(_described, sorted(messages, key=lambda message: message.id)))


def _described(message):
    return {
        "at": snowflake_time(message.id),
        "id": message.id,
        "channel": message.channel_id,
        "author": message.author_id,
        "text": message.content,
        "files": [each["filename"] for each in message.attachments],
    }


def _write_lines(path, rows):
    path.write_text("".join(json.dumps(row, default=str) + "\n" for row in rows))
