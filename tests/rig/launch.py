"""The bot's side of the rig. It imports nothing of the simulator.

python -m tests.rig.launch PORT MODULE ARGUMENTS... runs the module's `main` against that loopback port.
With no arguments it imports the bot once and forks a copy for each request, which saves seconds a start.
"""

import gc
import json
import os
import signal
import socket
import sys
from importlib import import_module

import discord
import yarl
from discord.gateway import DiscordWebSocket

HOST = "127.0.0.1"
_MAKING_A_PAIR = socket.socketpair.__code__
"""On Windows each event loop connects to itself in there, on a loopback port of its own."""


def confine(port):
    """Point discord.py at the rig, and refuse every other address before a packet is sent."""

    def guard(event, arguments):
        if event == "socket.connect" and sys._getframe(1).f_code is _MAKING_A_PAIR:
            return
        if event in ("socket.connect", "socket.sendto", "socket.sendmsg"):
            address = arguments[1]
        elif event in ("socket.getaddrinfo", "socket.gethostbyname", "socket.gethostbyaddr"):
            address = arguments
        else:
            return
        if address is not None and tuple(address[:2]) != (HOST, port):
            raise PermissionError(f"The rig refuses {address[:2]}")

    sys.addaudithook(guard)
    discord.http.Route.BASE = f"http://{HOST}:{port}/api/v10"
    discord.Asset.BASE = f"http://{HOST}:{port}/cdn"
    DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://{HOST}:{port}/gateway")


def _hurry():
    """discord.py waits 2 s for more servers before it is ready. The rig sends them all at once."""
    begin = discord.Client.__init__
    discord.Client.__init__ = lambda self, **options: begin(self, guild_ready_timeout=0.1, **options)
    import_module("bot.cli.setup")._BETWEEN_LOOKS = 0.1


def _fork_on_request():
    """Returns only in a child, with its arguments."""
    for module in ("bot.__main__", "bot.cli.run", "bot.cli.setup", "bot.cli.doctor"):
        import_module(module)
    _hurry()
    gc.freeze()  # or each child would go through all of that, and copy it, as it starts and as it exits
    running = set()
    for line in sys.stdin:
        verb, *rest = json.loads(line)
        answer = None
        if verb == "start":
            arguments, folder, environment, log = rest
            if not (answer := os.fork()):
                os.chdir(folder)
                os.environ.update(environment)
                output = os.open(log, os.O_WRONLY | os.O_APPEND | os.O_CREAT)
                for stream in (1, 2):
                    os.dup2(output, stream)
                return arguments
            running.add(answer)
        elif (ended := os.waitpid(rest[0], os.WNOHANG))[0]:
            running.remove(rest[0])
            answer = os.waitstatus_to_exitcode(ended[1])
        print(json.dumps(answer), flush=True)
    for child in running:
        os.kill(child, signal.SIGKILL)
    sys.exit()


if __name__ == "__main__":
    port, module, *arguments = sys.argv[1:] or _fork_on_request()
    confine(int(port))
    sys.exit(import_module(module).main(arguments))
