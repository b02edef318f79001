"""What a bot that is left alone does for itself: a backup each day, and keeping the computer awake."""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from datetime import UTC, datetime
from pathlib import Path

from wakepy import keep

from bot.game import Refusal
from bot.store import schema

log = logging.getLogger(__name__)
_LOOK_EVERY = 30  # seconds, which is less than any computer waits before it sleeps


@contextmanager
def running(database: Path, has_a_deadline: Callable[[], bool]) -> Iterator[None]:
    """In a thread of its own, so that it delays no receipt."""
    stop = threading.Event()
    thread = threading.Thread(target=_look_after, args=(database, has_a_deadline, stop), name="upkeep")
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join()


def _look_after(database: Path, has_a_deadline: Callable[[], bool], stop: threading.Event) -> None:
    last_try = None
    is_held_awake = False
    with ExitStack() as awake:
        while not stop.wait(_LOOK_EVERY):
            if is_held_awake != has_a_deadline():
                is_held_awake = not is_held_awake
                awake.close()
                if is_held_awake:
                    awake.enter_context(keep.running(on_fail="pass"))
            today = datetime.now(UTC).date()
            if today != last_try:
                last_try = today
                try:
                    schema.back_up_daily(database, today)
                except (Refusal, OSError) as error:
                    log.error("Today's backup failed: %s", error)
