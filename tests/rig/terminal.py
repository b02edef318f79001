"""A command at a scripted terminal, with a browser that only notes what it is asked to open."""

import os
import sys
import webbrowser
from contextlib import suppress

CTRL_C, CTRL_D = "\x03", "\x04"
CTRL_S, CTRL_Q = "\x13", "\x11"
"""These hold up all output and let it go, as a click in a Windows console does."""


class Terminal:
    def __init__(self, rig, *arguments, token="", **environment):
        self._rig, self.shown, self._seen = rig, "", 0
        self._keyboard, self._device = os.openpty()
        os.set_blocking(self._keyboard, False)
        home = {"HOME": str(rig.folder), "XDG_CONFIG_HOME": str(rig.folder / "config"), "STARS_HOME": ""}
        environment = home | {"DISPLAY": "pretend", "WAYLAND_DISPLAY": ""} | environment
        self._process = rig.launch(os.ttyname(self._device), *arguments, module=__name__, token=token, **environment)

    def _read(self):
        with suppress(BlockingIOError):
            while data := os.read(self._keyboard, 4096):
                self.shown += data.decode()
        return self.shown[self._seen :]

    async def sees(self, text):
        """Something new since the last thing seen."""
        await self._rig.until(lambda: text in self._read() or self._process.poll() is not None)
        assert text in self._read(), self.shown
        self._seen = self.shown.index(text, self._seen) + len(text)

    async def answers(self, prompt, keys):
        await self.sees(prompt)
        os.write(self._keyboard, (f"{keys}\n" if keys.isprintable() else keys).encode())

    async def exit_code(self):
        await self._rig.until(lambda: (self._read(), self._process.poll())[1] is not None)
        self._read()
        os.close(self._keyboard)
        os.close(self._device)
        assert "Traceback" not in self.shown, self.shown
        return self._process.returncode


def main(arguments):
    """The launcher calls this in the new process."""
    from bot.__main__ import main as command

    device, *arguments = arguments
    os.login_tty(os.open(device, os.O_RDWR))
    sys.stdin = os.fdopen(0)
    sys.stdout = sys.stderr = os.fdopen(1, "w", buffering=1)
    webbrowser.open = lambda address: print(f"[browser] {address}")
    return command(arguments)
