"""Whether a diary entry could be a question. Questions are private, and an entry held back by mistake harms nobody."""

import re
from collections.abc import Iterator

from bot.talk.likeness import odds_of_a_question

# Odds of a question, as `likeness` gives them.
_DOUBTFUL = 1
_LIKELY = 2
_ALL_BUT_SURE = 7

_FEWEST_WORDS_TO_JUDGE = 3
_SHORTHAND = {"wat": "what", "wht": "what", "wut": "what", "hw": "how", "hwo": "how", "wen": "when", "whn": "when"}
_IN_SHORTHAND = re.compile(rf"\b(?:{'|'.join(_SHORTHAND)})(?=s?\b)")
_GREETING = r"(?:hey|hi|hello|yo)(?: there)?"
_FILLER = rf"(?:{_GREETING}|ok|okay|so|and|but|also|u+[mh]+|h+m+|oh|wait|sorry|btw|bot|please|pls|just|well|diary)"
_WHO = r"(?:i|we|you|u|he|she|they|it|there|anyone|anybody|someone|somebody)"
_HELPING_VERB = r"(?:can|could|do|does|did|is|are|am|was|were|will|would|should|shall|may|must|has|have)"
_OWN_THOUGHT = r"(?:not|be|been|to|have|do|know|think|want|wait|believe|trust|care|like|feel|get|see|stop|decide|let)"
"""After a helping verb, these make a remark, such as "can't believe it"."""
_OPENINGS = (
    r"(?:what|when|where|who|whose|why|how|which)(?:'?s)?\b(?! an? )",  # but not "what a day"
    rf"{_HELPING_VERB} (?!(?:not|be|been|to|have|do)\b)",  # but not "have to think"
    rf"(?:{_HELPING_VERB}n'?t|can'?t|won'?t) (?!{_OWN_THOUGHT}\b)",
    rf"(?:if|when|once) .* {_HELPING_VERB} (?!{_OWN_THOUGHT}\b)\w+ \w|(?:ok|okay|fine|alright|cool) (?:to|if)\b",
    r"(?:any(?!way)\w*|q$|quick q|help|(?:show|give|send|remind) me)\b",
)
_ANYWHERE = (
    rf"(?:{_HELPING_VERB}(?:n'?t|'?t)?|won'?t) (?:i|we|u|anyone|anybody)|(?:is|are)(?:n'?t)? (?:it|there)",
    rf"(?:what|when|where|who|why|how) {_HELPING_VERB} {_WHO}|what ?(?:happens|if)|how (?:many|much|come)",
    r"question\w*|wonder\w*|curious|confus\w+|unclear|clarif\w+|explain|confirm|(?:just|double) check\w*|to ask",
    r"tell me|let me know|lmk|(?:need|want|like|love) to know|(?:don'?t|not) (?:understand|get (?:it|wh\w+|how))",
    r"(?:not sure|unsure|no (?:idea|clue)|idk|(?:don'?t|not) know) (?:if|wh\w+|how|about)",
    r"allowed|permitted|(?:il)?legal|the rules?|(?:right|correct|or (?:not|no|nah|what|false)|yes|yeah|innit)$",
)
_UNSURE = r"(?:wonder\w*|curious|confused|unclear|unsure|not sure|no (?:idea|clue)|idk|know|understand|get)"
_ABOUT_THE_RULES = r"(?:we (?:can|could|may)(?! trust| win| beat)|allowed|permitted|(?:il)?legal|counts?|works?|rules?)"
_INDIRECT = (
    r"(?:a|quick|one) (?:question|q)(?! of)|question (?:about|for|on)|(?:just|double) checking|true or false$",
    r"to (?:confirm|clarify)|(?:please|pls) (?:explain|confirm|clarify)|let me know|lmk",
    r"(?<!how )(?<!so )(?:can|may) (?:i|we)(?! trust)|^(?:ok|okay|fine|alright) (?:to|if)|^(?:is|are)n'?t",
    r"^any(?:one|body) (?:around|there|here|know)|^(?:you|u) there$|^any (?:tips|advice|ideas)",
    rf"{_UNSURE} (?:if|whether|how|about) (?:.* )?{_ABOUT_THE_RULES}",
)
"""Unlike the rest, these ask somebody, and so are no mere musing."""
_AGREES = rf"so {_HELPING_VERB} \w+$"  # "so is Charlie"
_OPENS_ONE = re.compile(rf"(?!{_AGREES})(?:{_FILLER} )*(?:{'|'.join(_OPENINGS)})")
_HOLDS_ONE = re.compile(rf"\b(?:{'|'.join(_ANYWHERE)})\b")
_ASKS_SOMEBODY = re.compile(rf"\b(?:{'|'.join(_INDIRECT)})\b")
_QUESTION_MARKS = re.compile("[?？¿؟❓❔⁉‽]")
_END_OF_CLAUSE = re.compile(r"[.!:;\n(]|,(?! (?:which|who)\b)| [-–—] ")


def may_be_a_question(text: str) -> bool:
    return has_a_sign_of_one(text) or any(odds > _DOUBTFUL for odds in _odds_by_sentence(text))


def is_likely_a_question(text: str) -> bool:
    """Likely enough to be answered."""
    return odds_of_a_question(text) > (_LIKELY if has_a_sign_of_one(text) else _ALL_BUT_SURE)


def has_a_sign_of_one(text: str) -> bool:
    if _QUESTION_MARKS.search(text):
        return True
    return any(_OPENS_ONE.match(words) or _HOLDS_ONE.search(words) for words in _clauses(text))


def asks_indirectly(text: str) -> bool:
    """Whether its writer waits for an answer, though it is not put as a plain question."""
    is_like_one = has_a_sign_of_one(text) and any(odds > _ALL_BUT_SURE for odds in _odds_by_sentence(text))
    return is_like_one or any(map(_ASKS_SOMEBODY.search, _clauses(text)))


def in_words(text: str) -> str:
    """In lower case, without punctuation."""
    words = " ".join(re.findall(r"[\w']+", text.lower().replace("’", "'")))
    return _IN_SHORTHAND.sub(lambda found: _SHORTHAND[found[0]], words)


def _odds_by_sentence(text: str) -> Iterator[float]:
    sentences = re.findall(r"\w[^.!?\n]*\??", text)
    return (odds_of_a_question(each) for each in sentences if len(each.split()) >= _FEWEST_WORDS_TO_JUDGE)


def _clauses(text: str) -> list[str]:
    return [in_words(clause) for clause in _END_OF_CLAUSE.split(text.lower())]
