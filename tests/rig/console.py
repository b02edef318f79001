"""A Windows console with no window. `python console.py PID KEYS` types into that of another process."""

import ctypes
import struct
import subprocess
import sys
import webbrowser
from pathlib import Path

CTRL_C, CTRL_V, ENTER = "\x03", "\x16", "\r"
OWN_CONSOLE = {"creationflags": subprocess.CREATE_NO_WINDOW} if sys.platform == "win32" else {}
"""For `Popen`. Ctrl+C reaches every process of a console, and must not reach pytest."""
_KEY_EVENT = 1


def type_into(process, keys):
    subprocess.run([sys.executable, __file__, str(process.pid), keys], check=True, **OWN_CONSOLE)


def _pressed(key):
    """An INPUT_RECORD."""
    virtual_key = ord(key) if key == ENTER else 0
    return struct.pack("HiHHHHI", _KEY_EVENT, True, 1, virtual_key, 0, ord(key), 0)


def _type(pid, keys):
    import msvcrt

    kernel = ctypes.windll.kernel32
    kernel.FreeConsole()
    assert kernel.AttachConsole(pid)
    if keys == CTRL_C:
        kernel.SetConsoleCtrlHandler(None, True)  # this process is spared
        assert kernel.GenerateConsoleCtrlEvent(0, 0)
        return
    events = b"".join(map(_pressed, keys))
    with Path("CONIN$").open("r+b", buffering=0) as keyboard:
        handle = ctypes.c_void_p(msvcrt.get_osfhandle(keyboard.fileno()))
        assert kernel.WriteConsoleInputW(handle, events, len(keys), ctypes.byref(ctypes.c_ulong()))


def main(arguments):
    """The launcher calls this in the new process, which then reads its console and still writes to the log."""
    from bot.__main__ import main as command

    sys.stdin = sys.__stdin__ = Path("CONIN$").open()  # noqa: SIM115
    sys.stdout.reconfigure(write_through=True)
    webbrowser.open = lambda address: print(f"[browser] {address}")
    return command(arguments)


if __name__ == "__main__":
    _type(int(sys.argv[1]), sys.argv[2])
