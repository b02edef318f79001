"""Python 3.11's `wait_for` loses a cancellation that comes just as its wait ends. Here it always loses the first."""

import asyncio
from contextlib import suppress

from bot.__main__ import main as command


async def _wait_for(awaitable, timeout):
    task = asyncio.ensure_future(awaitable)
    with suppress(asyncio.CancelledError):
        await asyncio.shield(task)
    return await task


def main(arguments):
    """The launcher calls this in the new process."""
    asyncio.wait_for = _wait_for
    return command(arguments)
