"""The words that a player is sent in 8 rounds, beside the last release's: python -m benchmarks.words [MATCHES]

Stand-ins choose the slips once, and each version hosts the same bids. It needs this checkout's git history.
"""

import json
import subprocess
import sys
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.games.stars import visibility
from bot.games.stars.stand_in import choose_slip
from tests.games.stars.desk import Desk

RELEASE = "78b0b18"
SEATS = 7
ROUNDS = 8


def chosen_slips(seed):
    desk = Desk(SEATS)
    rounds = []
    for _ in range(ROUNDS):
        views = [visibility.for_seat(desk.match, seat, desk.moment()) for seat in range(SEATS)]
        rounds.append([str(choose_slip(view, seed)) for view in views])
        desk.play(*rounds[-1])
    return rounds


def words_sent(rounds):
    """To the first seat, by where they are read. Buttons' labels count, and pictures and their alt text do not."""
    desk = Desk(SEATS)
    for slips in rounds:
        desk.play(*slips)
    words = Counter()
    for post in desk.posts:
        place = {"announcements": "announcements", "account:1": "confessional"}.get(post.to)
        if post.to.startswith("size"):
            place = "size channels"
        if place:
            labels = [button.label for row in post.rows for button in row]
            words[place] += len(" ".join([post.text, *labels]).split())
    return words


def words_sent_by_the_release(matches):
    with TemporaryDirectory() as folder:
        archive = subprocess.check_output(["git", "archive", RELEASE], cwd=Path(__file__).parent.parent)
        subprocess.run(["tar", "x"], input=archive, cwd=folder, check=True)
        Path(folder, "words.py").write_text(Path(__file__).read_text())
        count = "import json, sys, words; print(json.dumps([*map(words.words_sent, json.load(sys.stdin))]))"
        counted = subprocess.check_output([sys.executable, "-c", count], input=json.dumps(matches).encode(), cwd=folder)
    return [Counter(words) for words in json.loads(counted)]


def main(matches=5):
    slips = [chosen_slips(seed) for seed in range(matches)]
    before = sum(words_sent_by_the_release(slips), Counter())
    after = sum(map(words_sent, slips), Counter())
    for place in before:
        print(f"{place}: {after[place] / matches:.0f} words, from {before[place] / matches:.0f}")
    cut = 1 - after.total() / before.total()
    print(f"In all: {after.total() / matches:.0f}, from {before.total() / matches:.0f}. {cut:.1%} fewer (target: 40%)")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
