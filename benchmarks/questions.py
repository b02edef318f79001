"""Whether each question gets the rule or the fact that answers it: python -m benchmarks.questions FILE

Each message has a `text` and a `want`: a rule's name, a look-up, `host` or `diary`.
tests/cases/held_out_questions.json is such a file. Its messages are invented and model-labelled.
"""

import argparse
import json
from collections import Counter
from copy import copy
from dataclasses import replace
from pathlib import Path

from benchmarks.reading import PLAYERS
from bot.games.stars.posts import rulebook
from bot.games.stars.rules.events import Offered, Placed
from bot.games.stars.rules.settings import Settings
from bot.talk.events import Asked, Called, Wrote
from tests.games.stars.desk import Desk

_DIARIES = 900
_RULES = rulebook.worded(Settings())
ANSWERS = {
    **_RULES,
    "final": _RULES["replace_slips"],
    "bidding": "like `bid ",
    "status": "Unspent sparks",
    "deadline": "Round 2 closes",
    "star": "** reaches",
    "map": "### The map",
    "reveal": "**Bids in round",
    "standings": "If it had ended",
    "result": "No winner has been announced",
}
"""What the right reply holds."""


def round_two():
    """Of a match whose diaries go to the spectators."""
    desk = Desk(PLAYERS[:5])
    desk.match = replace(desk.match, start=desk.match.start.model_copy(update={"diaries": _DIARIES}))
    desk.play("A5 B5 C3", "A5 K3 M2", "K4 A2 D5")
    return desk


def verdict(start, case):
    desk = copy(start)
    desk.events, desk.posts, desk.balances = [], [], start.balances.copy()
    reply = desk.say(0, case["text"])
    happened = {type(event) for event in desk.events}
    calls = sum(isinstance(event, Asked | Called) for event in desk.events)
    is_answered = sum(post.to == "account:1" for post in desk.posts) > calls
    if Placed in happened:
        return "placed"
    if Wrote in happened:
        return "published"
    if not reply:
        return "held back, with no reply"
    if case["want"] in ANSWERS and ANSWERS[case["want"]] in reply:
        return "answered"
    if Offered in happened:
        return "offered as a bid"
    if calls:
        return "given something else, and a host" if is_answered else "given a host"
    return "given something else"


def verdicts(path):
    start = round_two()
    return [(case, verdict(start, case)) for case in json.loads(path.read_text("utf-8"))["messages"]]


def _kind(case):
    return {"diary": "Diary", "host": "Questions for a host"}.get(case["want"], "Questions on a rule or a fact")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--misses", action="store_true", help="also show each question that was not answered")
    arguments = parser.parse_args()
    results = verdicts(arguments.file)
    for (kind, outcome), number in sorted(Counter((_kind(case), got) for case, got in results).items()):
        print(f"{kind}: {number} {outcome}")
    for case, got in results:
        if arguments.misses and got != {"diary": "published", "host": "given a host"}.get(case["want"], "answered"):
            print(f"{case['want']}, {got}: {case['text']}")


if __name__ == "__main__":
    main()
