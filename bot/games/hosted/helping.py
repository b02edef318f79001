"""This game's part of `/help`."""

from bot.games.hosted.posts import HOW
from bot.games.hosted.views import View
from bot.text import lines, plain

TO_REACH_A_HOST = "- To reach a host, start a message in your confessional with `hosts`."


def for_a_player(view: View) -> str:
    return lines(
        f"## {plain(view.name)}",
        "The hosts run and score this match.",
        f"- They may ask for a sealed answer. {HOW}",
        "- `/status` shows what is asked, and what you have submitted.",
        TO_REACH_A_HOST,
    )


def for_a_watcher(view: View) -> str:
    return lines(f"## {plain(view.name)}", "The hosts run and score this match. Follow it in the announcements.")
