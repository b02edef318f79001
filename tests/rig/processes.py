"""Starting the launcher: in a fresh interpreter, or forked from one that has imported the bot."""

import json
import os
import signal
import subprocess
import sys
from pathlib import Path

from tests.rig.console import OWN_CONSOLE

_COMMAND = [sys.executable, "-m", "tests.rig.launch"]
ENVIRONMENT = {**os.environ, "PYTHONPATH": str(Path(__file__).parents[2])}


def fresh(arguments, folder, environment, log):
    with log.open("a") as output:
        options = {"cwd": folder, "env": ENVIRONMENT | environment, "stdout": output, "stderr": output}
        return subprocess.Popen([*_COMMAND, *arguments], **options, **OWN_CONSOLE)


class Forker:
    """Called as `fresh` is. Its children die with it."""

    def __enter__(self):
        pipe = subprocess.PIPE
        self._parent = subprocess.Popen(_COMMAND, env=ENVIRONMENT, stdin=pipe, stdout=pipe, text=True)
        return self

    def __exit__(self, *error):
        self._parent.communicate()

    def __call__(self, arguments, folder, environment, log):
        return _Forked(self, self.ask("start", arguments, str(folder), environment, str(log)))

    def ask(self, *request):
        print(json.dumps(request), file=self._parent.stdin, flush=True)
        return json.loads(self._parent.stdout.readline())


class _Forked:
    """As much of `Popen` as the rig uses."""

    def __init__(self, forker, pid):
        self._forker, self.pid, self.returncode = forker, pid, None

    def poll(self):
        if self.returncode is None:
            self.returncode = self._forker.ask("poll", self.pid)
        return self.returncode

    def send_signal(self, number):
        if self.returncode is None:  # until it is reaped, the id is still this process's
            os.kill(self.pid, number)

    def kill(self):
        self.send_signal(signal.SIGKILL)


def cpu_seconds(process):
    fields = Path(f"/proc/{process.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def peak_megabytes(process):
    return int(Path(f"/proc/{process.pid}/status").read_text().partition("VmHWM:")[2].split()[0]) * 1024 / 1e6
