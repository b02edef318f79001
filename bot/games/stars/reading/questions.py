"""What a message asks for besides a bid: a command, a usual question, or a host."""

import re
from typing import NamedTuple, cast, get_args

from bot.games.stars.posts import rulebook
from bot.games.stars.reading.mentions import mentions_in
from bot.games.stars.reading.phrasing import STAR
from bot.games.stars.reading.symbols import without_faces
from bot.games.stars.reading.tidying import tidy
from bot.games.stars.reading.topics import ANYWHERE, IN_A_QUESTION, WHOLE_MESSAGES, Topic, Wording
from bot.talk import likeness
from bot.talk.doubt import has_a_sign_of_one, in_words, is_likely_a_question


class Question(NamedTuple):
    topic: Topic
    about: str = ""
    """The stars, the player or the rules that it names, or what follows a command."""
    is_guess: bool = False
    round: int = 0


class Command(NamedTuple):
    """One that was typed as text."""

    name: str
    rest: str


_TYPED_COMMAND = re.compile(
    r"[ `]{0,4}(?:[/!\\.]|(?=whatif [a-z] ?[0-9]))(?P<name>[a-z]{3,12})\b(?P<rest>.*)", re.IGNORECASE | re.DOTALL
)
_OPTION_NAME = re.compile(r"\A(?:bids|stars?): ?", re.IGNORECASE)
_COMMANDS: dict[str, Topic] = {
    "status": "status",
    "balance": "status",
    "garnets": "status",
    "deadline": "deadline",
    "help": "help",
    "rules": "rules",
    "map": "map",
    "star": "star",
    "standings": "standings",
    "whatif": "whatif",
    "give": "giving",
    "done": "done",
    "pass": "done",
}

_ROUND = re.compile(r"\br(?:ound)? ?([0-9]{1,4})\b")
_GREETING = r"(?:ok|okay|so|hey|hi|yo|um|wait|sorry|alright|also|btw|bot|please|pls)"
_SIGN_OFF = r"(?:please|pls|plz|thanks|thank you|thx|ty|lol|again|rn|right now|now|bot)"
_PLEASANTRIES = re.compile(rf"^(?:{_GREETING} ){{1,4}}|(?: {_SIGN_OFF}){{1,4}}$")

_YES_OR_NO = r"(?:can|could|do|does|did|is|are|am|will|would|may|have|has)"
_SUBJECT = r"(?:i|we|you|u|it|there|my|the|that|this|an?|one|someone|somebody|anyone|sparks|garnets|bids|ties|stars)"
_QUESTION_OPENINGS = (
    rf"(?!have (?:a|an|the|my)\b|do (?:it|the|this|that)\b|did (?:a|the|it)\b){_YES_OR_NO} {_SUBJECT}\b",
    rf"(?:what|when|where|who|how|which)(?:'?s| (?:\w+ )??{_YES_OR_NO})\b",
    r"how (?:many|much|long|to)\b|who (?:owns|holds)|what (?:happens|if)|why (?:is|are|can)",
    r"(?:does|has|is|are|can|could) (?!(?:to|be|been|not|what|so|only|just|still|hardly) )\w+ \w",
    r"(?:remind|tell|show) me\b|(?:explain|define|any chance|any(?:one|body) know)\b",
)
_OPENS_A_QUESTION = re.compile("|".join(_QUESTION_OPENINGS))
_ASKS_A_FAVOUR = re.compile(
    r"(?:please|pls) (?:change|fix|add|remove|make|check|look|tell|let me know)\b", re.IGNORECASE
)
_ASKS_THEMSELVES = re.compile(r"why (?:did|do|am|would) i\b|what (?:was|am) i (?:thinking|doing)")
_STAFF = r"(?:hosts?|production|prod|mods?|moderators?|admins?|gms|the gm|staff|organi[sz]ers?|producers?)"
_A_FEW = r"(?:\w+ ){0,2}"
_CALLS = (
    # The hosts are named or addressed.
    rf"(?<!\bhe )(?<!\bshe )(?<!\bit )hosts|(?:a|any|the) host(?! of)|^{_STAFF}(?! (?:is|of|him|her|them)\b)",
    rf"(?:dear|hey|hi|ask|tell|ping|call|need|(?<!\bi )(?<!we )can|could|(?:q|question) for) (?:an? |the )?{_STAFF}",
    rf"{_STAFF} (?:please|pls|help|can you|could you)|(?:talk|speak) (?:to|with) (?:an? |the )?{_STAFF}",
    r"(?:^is|need|(?:can i|need to|want to) (?:talk|speak) \w+) an? (?:human|(?:real|actual) (?:human|person))",
    # A complaint, or a request that only a host can grant.
    r"(?:have|make|file|raise|lodge|is) an? (?:\w+ )?complaint|formal complaint|^complaint|(?:a|your) ruling",
    r"(?:like|i want|need) to (?:report|complain|appeal)|(?:not fair|unfair) that|from a spectator",
    r"(?:this is|i'?m|i am) (?:really |just |so )?(?:not (?:ok|okay|acceptable|safe|coping)|unacceptable)(?! with| to)",
    r"(?:get|need|have) an? (?:extension|sub|substitute)",
    r"(?:need|want|have) to (?:quit|drop out|withdraw$|(?:leave|withdraw from) the (?:game|match|season))",
    # Somebody's conduct, or the writer's distress.
    rf"(?:i feel|feeling|making me|(?<!it )(?<!that )ma[kd]es? me) {_A_FEW}(?:uncomfortable|unsafe)",
    rf"(?:i'?m|i am) {_A_FEW}uncomfortable(?:$| (?:with|about) (?:what|how|the way|(?:\w+ ){{1,2}}(?:dms|messages)))",
    r"(?:harass|bull[yi]|stalk|insult|doxx?|abus)\w* (?:me|us)|slurs?|is harassment|won'?t leave me alone",
    rf"(?:being|been|getting|feel|was) {_A_FEW}(?:harassed|bullied|abusive|doxx?ed|racist|sexist|rude)",
    r"(?:creepy|threatening|inappropriate|abusive|sexual|racist|nasty) (?:messages?|dms?|comments?|pic\w+|things)",
    r"(?:is|are|keeps|been) (?:\w+ )?(?:cheating(?! on)|harassing|bullying|being (?:\w+ )?rude)",
    r"(?:to|about|like) (?:hurt|harm|kill)(?:ing)? myself|suicidal|self harm\w*|having a panic attack|can'?t cope",
    # A fault in the bot.
    r"misread (?:me|my)|(?:reveal|results?|count|balance|total|name) (?:is|are|was|looks?|seems) (?:wrong|off)",
    r"bot (?:is |seems )?(?:broken?|wrong|ate|lost|missed|ignored|didn'?t|bug\w*|glitch\w*)|(?:found|is) a bug",
    rf"(?:bids?|slip|vote) {_A_FEW}(?:didn'?t|wasn'?t|weren'?t|never) (?:get |got )?(?:count|register|record)\w*",
)
_CALL = re.compile(r"\b(?:{})\b".format("|".join(_CALLS)))
_HAILS_THE_STAFF = re.compile(rf"<@&[0-9]{{1,20}}>|[@/]{_STAFF}\b|[,.!?] {_STAFF} ?(?:[,:?!]|$)", re.IGNORECASE)
_HINTS_AT_TROUBLE = re.compile(
    r"\b(?:harass|bully|cheat(?:ing|ed)|rude\b|not ok|bug(?:ged)?\b|glitch|production|mods?\b|admins?\b|a spectator"
    rf"|(?:i'?m|i am|me) {_A_FEW}uncomfortable|(?:didn'?t|wasn'?t) (?:count|register)|threat\w* me|need help)"
)
_CLEAR_LEAD = 2
_WIDE_LEAD = 3.5
"""Of the likeliest subject over the next. What is not put as a question needs the wide one."""
_MOST_WORDS_IN_A_USUAL_QUESTION = 10
_MOST_WORDS_FOR_A_KEYWORD = 8
"""In a longer question, a rule's word is often only mentioned."""
_LONGEST_QUESTION = 400
"""In characters. Anything longer is an essay, whatever its last mark."""


def command_in(message: str) -> Command | None:
    typed = _TYPED_COMMAND.match(message)
    if typed is None:
        return None
    name = typed["name"].lower()
    rest = typed["rest"].strip(" `")
    subcommand, _, after = rest.partition(" ")
    if name in ("stars", "garnets") and subcommand.lower() in _COMMANDS:
        name = subcommand.lower()
        rest = after
    if name == "hosts":  # a call, whatever stands before it
        return None
    if name not in (*_COMMANDS, "bid", "buy") and "/" not in message[: typed.start("name")]:
        return None  # "...anyway"
    return Command(name, _OPTION_NAME.sub("", rest))


def asked_by(command: Command) -> Question:
    if command.name in _COMMANDS:
        return Question(_COMMANDS[command.name], command.rest)
    return Question("command", command.name)


def question_in(message: str) -> Question | None:
    if message.strip() in ("?", "??", "???"):
        return Question("help")
    words = _words(message)
    if len(words) > _LONGEST_QUESTION:
        return None
    for wording in WHOLE_MESSAGES:
        found = re.fullmatch(wording.regex, words)
        if found and (question := _question(wording, found)):
            return question
    is_short = len(words.split()) <= _MOST_WORDS_IN_A_USUAL_QUESTION
    asks = is_question(message) or (is_short and has_a_sign_of_one(words) and not _ASKS_THEMSELVES.match(words))
    is_likely = is_likely_a_question(message)
    for wording in (ANYWHERE + IN_A_QUESTION) if asks or is_likely else ANYWHERE:
        found = re.search(wording.regex, words)
        if found and (question := _question(wording, found)):
            return question
    by_likeness = _by_likeness(message, words, _CLEAR_LEAD if asks else _WIDE_LEAD) if is_likely else None
    rules = rulebook.about(words) if asks else ()
    is_plain = len(words.split()) <= _MOST_WORDS_FOR_A_KEYWORD
    if rules and (is_plain or by_likeness is None):
        return Question("rule", " ".join(rules), is_guess=True)
    if asks and by_likeness is None and "deadline" in words:
        return Question("deadline", is_guess=True)
    return by_likeness


def _question(wording: Wording, found: re.Match[str]) -> Question | None:
    if wording.topic == "rule":
        rules = rulebook.about(found.string, asks_meaning=True)
        return Question("rule", " ".join(rules)) if rules else None
    parts = found.groupdict("")
    letters = " ".join(re.findall(r"\b[a-z]\b", parts.get("stars", ""))).upper()
    return Question(wording.topic, parts.get("who", letters), round=_round_in(found.string))


def _by_likeness(message: str, words: str, least_lead: float) -> Question | None:
    subject, lead = likeness.subject(message)
    if lead < least_lead:
        return None
    if subject in rulebook.BY_LIKENESS:
        return Question("rule", " ".join(rulebook.BY_LIKENESS[subject]), is_guess=True)
    stars = " ".join(re.findall(STAR, words)).upper() if subject == "star" else ""
    if subject in get_args(Topic) and (stars or subject != "star"):
        return Question(cast(Topic, subject), stars, is_guess=True, round=_round_in(words))
    return None


def _round_in(words: str) -> int:
    found = _ROUND.search(words)
    return int(found[1]) if found else 0


def is_question(message: str) -> bool:
    text = tidy(without_faces(message), keep_question_marks=True).text
    if len(text) > _LONGEST_QUESTION or _ASKS_THEMSELVES.match(_words(text)):
        return False
    sentences = re.split(r"[.!,:\n]", text)
    if "?" in text or _ASKS_A_FAVOUR.match(text):
        return True
    return any(_OPENS_A_QUESTION.match(_words(sentence)) for sentence in sentences)


def may_need_a_host(message: str, *, is_answered: bool) -> bool:
    """A hint of trouble, or a question that got no reply. After a reply, only a long question that has no slip."""
    if _HINTS_AT_TROUBLE.search(_words(message)):
        return True
    if not is_answered:
        return is_question(message)
    sentences = re.findall(r"[^.!?\n]+\??", message[:_LONGEST_QUESTION])
    asked = [sentence for sentence in sentences if is_question(sentence) and not mentions_in(tidy(sentence).text)]
    return any(len(sentence.split()) > _MOST_WORDS_IN_A_USUAL_QUESTION for sentence in asked)


def is_for_the_hosts(message: str) -> bool:
    return bool(_HAILS_THE_STAFF.search(message) or _CALL.search(_words(message)))


def _words(message: str) -> str:
    """In lower case, with no punctuation and no "hi" or "please" around them."""
    return _PLEASANTRIES.sub("", in_words(tidy(without_faces(message)).text))
