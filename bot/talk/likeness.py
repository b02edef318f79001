"""What a message is most like, among the examples in `data/messages.json`. It is naive Bayes, over words and pairs."""

import json
import math
import re
from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cache
from itertools import pairwise

from bot.files import DATA

_STEM = 5
"""The letters of a word that count, so that "enclosed" is like "encloses"."""
_SMOOTHING = 0.3
_NAME = "name"
_STAR = re.compile(r"\b[B-HJ-Z]\b|(?<=[a-z] )A\b|\b[b-hj-mo-qs-tvxz]\b")
_LONGEST = 400


def _words(text: str) -> list[str]:
    text = _STAR.sub("letter", re.sub("['’]", "", text[:_LONGEST])).lower()
    return [word[:_STEM] for word in re.findall(r"\w+|\?", re.sub("[0-9]+", "0", text))]


def _features(words: list[str]) -> set[str]:
    return {*words, *map(" ".join, pairwise(["^", *words, "$"]))}


class _Classes:
    def __init__(self, examples: Mapping[str, Iterable[str]]) -> None:
        self._counts = {
            label: Counter(feature for text in texts for feature in _features(_words(text)))
            for label, texts in examples.items()
        }
        self._known = set[str]().union(*self._counts.values())
        self._totals = {label: own.total() + _SMOOTHING * len(self._known) for label, own in self._counts.items()}

    def scores(self, text: str) -> dict[str, float]:
        """The logarithm of how likely the text is in each class. A word that no example has is taken for a name."""
        features = _features([word if word in self._known else _NAME for word in _words(text)]) & self._known
        return {
            label: math.fsum(math.log((own[feature] + _SMOOTHING) / self._totals[label]) for feature in features)
            for label, own in self._counts.items()
        }


@cache
def _learnt() -> tuple[_Classes, _Classes]:
    questions = json.loads((DATA / "messages.json").read_text("utf-8"))["examples"]
    diary = questions.pop("diary")
    every_question = [text for texts in questions.values() for text in texts]
    return _Classes({"question": every_question, "diary": diary}), _Classes(questions)


def odds_of_a_question(text: str) -> float:
    """As a logarithm: above 0, it is more like the questions than the diary entries."""
    kinds, _ = _learnt()
    scores = kinds.scores(text)
    return scores["question"] - scores["diary"]


def subject(question: str) -> tuple[str, float]:
    """The likeliest, and its lead over the next."""
    _, subjects = _learnt()
    (best, score), (_, second) = Counter(subjects.scores(question)).most_common(2)
    return best, score - second
