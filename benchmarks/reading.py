"""How well the confessional reads a file of labelled messages: python -m benchmarks.reading FILE

Each message has a `text` and a `want`: `bid` or `offer` with its `slip`, or `diary`, `answer` or `hosts`.
tuning.json and held_out_*.json in tests/cases/ are such files. Their messages are invented and model-labelled.
"""

import argparse
import json
from collections import Counter
from copy import copy
from dataclasses import dataclass
from pathlib import Path

from bot.games.stars.rules.bids import Slip
from bot.games.stars.rules.events import Offered, Placed
from bot.talk.events import Asked, Called
from tests.games.stars.desk import Desk

PLAYERS = ("Alpha", "Bravo", "Charlie", "Delta", "Echo", "Foxtrot", "Golf")
TITLES = {
    "bid": "Meant bids placed, or one tap away as exactly that slip",
    "offer": "Doubtful bids not placed, and one tap away",
    "diary": "Diary that got no button and no reply",
    "answer": "Questions and commands answered",
    "hosts": "Messages for the hosts passed on, or one tap away",
}


@dataclass
class Outcome:
    placed: list[Slip]
    offered: list[Slip]
    reaches_hosts: bool
    is_answered: bool
    reply: str


def round_three():
    """Alpha holds 100 sparks and 3 garnets, and has 5 on each of G, L, H and C."""
    desk = Desk(PLAYERS)
    desk.play("G3 L2 H5")
    desk.play("G2 L3 C5")
    return desk


def outcome(start, text):
    desk = copy(start)
    desk.events, desk.posts, desk.balances = [], [], start.balances.copy()
    reply = desk.say(0, text)
    calls = [event for event in desk.events if isinstance(event, Asked | Called)]
    own_posts = [post for post in desk.posts if post.to == "account:1" and not post.text.startswith("📓")]
    return Outcome(
        placed=[event.slip for event in desk.events if isinstance(event, Placed)],
        offered=[slip for event in desk.events if isinstance(event, Offered) for slip in event.slips],
        reaches_hosts=bool(calls),
        is_answered=len(own_posts) > len(calls),
        reply=reply,
    )


def slip_of(case):
    words = case["slip"].split()
    return Slip(bids={word[0]: int(word[1:]) for word in words if word != "buy"}, buy="buy" in words)


def is_wrongly_placed(case, got):
    return bool(got.placed) and (case["want"] != "bid" or got.placed != [slip_of(case)])


def holds(case, got):
    if is_wrongly_placed(case, got):
        return False
    match case["want"]:
        case "bid" | "offer":
            return slip_of(case) in got.placed + got.offered
        case "diary":
            return not got.reply
        case "answer":
            return got.is_answered
        case "hosts":
            return got.reaches_hosts
    raise ValueError(f"{case['want']} is no label")


def outcomes(path):
    start = round_three()
    return [(case, outcome(start, case["text"])) for case in json.loads(path.read_text("utf-8"))["messages"]]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--misses", action="store_true", help="also show each message that was misread")
    arguments = parser.parse_args()
    results = outcomes(arguments.file)
    wanted = Counter(case["want"] for case, _ in results)
    right = Counter(case["want"] for case, got in results if holds(case, got))
    for want, title in TITLES.items():
        if wanted[want]:
            print(f"{title}: {right[want]} of {wanted[want]} ({right[want] / wanted[want]:.1%})")
    print("Diary that got a Place button:", sum(case["want"] == "diary" and bool(got.offered) for case, got in results))
    print("Placed but not meant (must be 0):", sum(is_wrongly_placed(case, got) for case, got in results))
    for case, got in results:
        if arguments.misses and not holds(case, got):
            print(f"\n{case['want']} {case.get('slip', '')}: {case['text']!r}\n  {got.reply[:160]!r}")


if __name__ == "__main__":
    main()
