"""What the commands print besides their answers."""

import errno
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager


def warn(warnings: Iterable[str]) -> None:
    for warning in warnings:
        print(f"Warning: {warning}", file=sys.stderr)


@contextmanager
def until_the_reader_leaves() -> Iterator[None]:
    """`head` closes the pipe once it has its lines, which is no fault."""
    try:
        yield
        sys.stdout.flush()
    except OSError as error:
        if not _is_a_closed_pipe(error):
            raise
        # Python flushes both again as it exits.
        for stream in (sys.stdout, sys.stderr):
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def _is_a_closed_pipe(error: OSError) -> bool:
    as_windows_says_it = os.name == "nt" and error.errno == errno.EINVAL and not error.filename
    return isinstance(error, BrokenPipeError) or as_windows_says_it
