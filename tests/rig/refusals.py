"""Refusals that look final and are not: of one read of a private chat, or of only a post's files."""

import re
from collections import Counter
from itertools import cycle

_IDS_AND_TIMES = re.compile(r"<t:\d+|\d{17,}|\d{4}-\d\d-\d\dT[\d:.]+")
_NO_ACCESS = 403, {"code": 50001, "message": "Missing Access"}
_NO_CHANNEL = 404, {"code": 10003, "message": "Unknown Channel"}
_EXPLICIT = 400, {"code": 20009, "message": "Explicit content cannot be sent to the desired recipient(s)"}
_NO_UPLOADS = 403, {"code": 400001, "message": "Access to file uploads has been limited for this guild"}


def masked(text):
    return _IDS_AND_TIMES.sub("#", text)


class Refusals:
    """They come in turn, so that even a short run meets each kind. A refusal is a status and a body."""

    def __init__(self):
        self.counts = Counter()
        self._next_for_a_read = self._next_for_files = cycle([None])
        self._of_reads = {}
        """What the next read of a channel will meet."""
        self._of_files = {}
        """By channel and words. The verdict lasts, however often the post is sent."""

    def begin(self):
        self._next_for_a_read = cycle([_NO_ACCESS, None, None, _NO_CHANNEL, None, None])
        self._next_for_files = cycle([_EXPLICIT, None, None, None, _NO_UPLOADS, None, None, None])

    def drops_event(self, channel):
        """If so, the channel's next read is refused too."""
        refusal = next(self._next_for_a_read)
        if refusal:
            self._of_reads[channel] = refusal
        return bool(refusal)

    def of_read(self, channel):
        return self._counted("reads", self._of_reads.pop(channel, None))

    def of_files(self, channel, text):
        key = channel, masked(text)
        if key not in self._of_files:
            self._of_files[key] = self._counted("files", next(self._next_for_files))
        return self._of_files[key]

    def has_refused_files(self, channel, text):
        return bool(self._of_files.get((channel, masked(text))))

    def _counted(self, what, refusal):
        if refusal:
            _, body = refusal
            self.counts[f"{what} refused with {body['code']}"] += 1
        return refusal
