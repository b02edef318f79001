"""The usual questions, each wording with an example. They are matched in lower case, without punctuation."""

from typing import Literal, NamedTuple

from bot.games.stars.reading.phrasing import STAR

_LookUp = Literal["status", "deadline", "map", "star", "standings", "reveal", "result", "whatif"]
_HowTo = Literal["help", "rules", "rule", "bidding", "buying", "giving", "command"]
Topic = Literal[_LookUp, _HowTo, "done", "passing", "yes", "no"]


class Wording(NamedTuple):
    topic: Topic
    example: str
    regex: str


_SHOW = r"(?:(?:can|could) (?:i|you|u) )?(?:(?:show|send|see|check|get|post|give|tell|what'?s|what (?:is|are)) )?"
_ASK_FOR = rf"{_SHOW}(?:me )?(?:the |my )?(?:current )?"
_THIS_ROUND = r"(?: (?:for|with|in))?(?: (?:this|the) (?:round|one|time)| today| now| round [0-9]+)?"
_FEW = r"(?: \S+){0,4}?"
_HOW_TO = r"(?:how|where) (?:do|can|should|to)\b"
_NO_CHANGE = r"(?: (?!change|cancel|undo|edit|back)\S+){0,4}?"
_STARS = rf"(?:stars? )?(?P<stars>{STAR}(?:(?: and | or | ){STAR}){{0,25}})(?![0-9])"
_LETTERS = r"(?:stars? )?(?P<stars>[a-z](?: and [a-z])?)"
"""Where "a" and "i" can only be stars."""
_YES = r"(?:y|yes+|yeah?|ya|yep|yup|sure|correct|confirm(?:ed)?|(?:do|place|lock) (?:it|that|them)(?: in)?|go ahead)"
_WHO = r"(?P<who>(?!i |you |u |it |my |that )\S+(?: \S+){0,3}?)"
_WHOSE = r"(?P<who>(?!what|that|it'|let'|round)\S+)'s"
_EARLIER = r"(?:(?:last|previous) round|r(?:ound)? ?[0-9]+)"
_LINKED = r"(?:connect|link|join|next|adjacent|near|touch|neighbo|reach|range)\w*(?: to| with| of| from)?"
_DID = r"(?:did|has|have|what is(?! the | an? ))"
_BID = r"(?:bid|bidding|put|spen[dt]|do last)"
_HOW_MANY = r"how (?:many|much)"
_HOLDINGS = r"(?:balance|stakes?|status|bids|stars)"
_PLACED = r"(?:winning|leading|ahead|losing|last|safe|in (?:the lead|first|last|danger)|tokens?|candidate|ec)"
_GIVE = rf"(?:give|send|transfer|pay){_FEW} garnets?\b"
_FINISHED = r"(?:done|finished|ready|all set)"

WHOLE_MESSAGES = (
    Wording("done", "done bidding", rf"(?:done|pass)(?: bidding)?{_THIS_ROUND}"),
    Wording("passing", "I'm all set", rf"(?:i'?m |i am |all )?{_FINISHED}(?: bidding)?{_THIS_ROUND}"),
    Wording("passing", "I'll pass", rf"(?:i |i'?ll |i'?m )?(?:pass|skip|passing|skipping){_THIS_ROUND}"),
    Wording("passing", "bid nothing", rf"(?:i |i'?ll )?(?:bid(?:ding)? )?(?:0|zero|none|nothing){_THIS_ROUND}"),
    Wording("passing", "that's it", rf"that'?s (?:all|it){_THIS_ROUND}"),
    Wording("yes", "yep that's right", rf"(?:{_YES} ?){{1,3}}(?:that'?s (?:right|correct|it|the one)|that one)?"),
    Wording("no", "nope", r"(?:no|nope|nah|nvm|never ?mind)(?: that'?s (?:wrong|not \w+))?"),
    Wording("status", "status", rf"{_ASK_FOR}{_HOLDINGS}(?: check)?"),
    Wording("status", "sparks left", rf"{_ASK_FOR}(?:spark|garnet)s?(?: left| count| balance| check| remaining)?"),
    Wording("deadline", "time left", rf"{_ASK_FOR}(?:deadline|time(?: left| remaining)?)"),
    Wording("deadline", "what happens next", r"what(?: happens|'?s| is)? next|what happens|now what"),
    Wording("help", "commands", rf"(?:i need )?{_ASK_FOR}(?:help(?: me)?|(?:list of )?commands|instructions|info)"),
    Wording("rules", "rules", rf"{_ASK_FOR}(?:rules|rulebook)"),
    Wording("rule", "tiebreak rules", r"(?:meaning|definition) of(?: \S+){1,3}|\S+ (?:rules?|meaning)"),
    Wording("map", "can I see the map", rf"{_ASK_FOR}(?:stars? )?(?:map|board)"),
    Wording("standings", "scores", rf"{_ASK_FOR}(?:stars )?(?:standings|scores?|leaderboard|scoreboard|rankings?)"),
    Wording("star", "star C", rf"{_ASK_FOR}(?:stars? |(?:info|stakes|owners?|size|reach|neighbo\w+) o[nf] ){_STARS}"),
    Wording("reveal", "Bravo's bids", rf"{_ASK_FOR}{_WHOSE} (?:bids?|slip|sparks)(?: in| from)?(?: {_EARLIER})?"),
    Wording("result", "results", rf"{_ASK_FOR}(?:final )?(?:results?|winners?)"),
)

ANYWHERE = (
    Wording("passing", "skip me, I'm at work", r"\b(?:skip me|mark me (?:as )?(?:done|ready)|done bidding)\b"),
    Wording("passing", "I'll sit this one out", r"\b(?:skip|pass|sit)\w{0,4}(?: on| for| out)? this (?:round|one)\b"),
    Wording("passing", "saving up, no bids", r"\bno (?:more )?bids?(?: from me| for me| this round|$)"),
    Wording("passing", "not bidding this round", rf"\b(?:not bidding|{_FINISHED})(?: for| with)? (?:this|the) round\b"),
    Wording("passing", "that's all from me", r"\b(?:that'?s (?:all|it)|nothing(?: else| more)?) (?:from|for) me\b"),
    Wording("giving", "give 2 of my garnets to Echo", rf"^{_GIVE}"),
    Wording("giving", "can u send Echo a garnet", rf"^(?:can|could|how|i want)\b{_FEW} {_GIVE}"),
)

IN_A_QUESTION = (
    Wording("whatif", "what if I bid A5?", r"^what ?if\b(?=.{0,40}\b(?:[a-z][0-9]|[0-9] on))"),
    Wording("reveal", "what did Bravo bid?", rf"\b{_DID} {_WHO} {_BID}\b(?! on [a-z]\b)"),
    Wording("star", "what do I need to win C?", rf"\b(?:need|take|cost)s? (?:for|to (?:win|own|get|take)) {_STARS}"),
    Wording("buying", "when can I buy?", rf"\b(?:how|when|can|which|what)\b{_FEW} (?:buy|purchase|more sparks)\b"),
    Wording("buying", "is this a buy round?", r"\bbuy(?:ing)? round\b|\bsparks cost\b|\bbought sparks\b"),
    Wording("bidding", "how do I bid?", rf"\b{_HOW_TO}{_NO_CHANGE} (?:bids?|submit)\b|\bformat\b"),
    Wording("bidding", "what's the max?", r"\b(?:max|min)(?:imum)?\b|\bbid (?:less|fewer|under|more) "),
    Wording("bidding", "how much can I bid?", rf"\b{_HOW_MANY}{_FEW} (?:can i|must i|i \w+ to) (?:bid|put|spend)"),
    Wording("deadline", "when is it due?", rf"\b(?:when|what)(?:'?s)?\b{_FEW} (?:deadline|due|closes?|reveal)\b"),
    Wording("deadline", "when's round 3 over?", rf"\b(?:when|what time)\S*{_FEW} round (?:[0-9]+ )?(?:ends?|over)\b"),
    Wording("deadline", "how long left?", rf"how (?:long|much (?:time|longer)){_FEW} (?:left|until|till?|have|got)\b"),
    Wording("deadline", "what round is it?", r"\b(?:what|which) round (?:is|are)\b|\bstill open\b|\b(?:until|till) wh"),
    Wording("star", "who owns C?", rf"\bwho\S*(?: \w+){{,3}} (?:owns?|has|got|holds|on|winning|leading|won) {_STARS}"),
    Wording("star", "what are the stakes on C?", rf"\b(?:stakes?|bids?|is|have|put) on {_STARS}"),
    Wording("star", "does Bravo own C?", rf"\b(?:d(?:o|id) i|does \S+) (?:still )?(?:own|have|win|get) {_STARS}"),
    Wording("star", "are A and B linked?", rf"\b(?:is|are) {_LETTERS} (?:connected|linked|joined|next|adjacent|near)"),
    Wording("star", "what does a reach?", rf"\b(?:do|does|can(?! i )) {_LETTERS} {_LINKED}(?: [a-z])?$"),
    Wording("star", "how big is C?", rf"\b(?:size (?:is|of)|big is|{_LINKED}|(?:what|stars|slots) does) {_STARS}"),
    Wording("reveal", "what did I bid in round 1?", rf"\bwhat \w+ (?P<who>i|my) (?:bids?|put)\b{_FEW} {_EARLIER}"),
    Wording("reveal", "how many sparks has Bravo got?", rf"\b(?:sparks|much) (?:has|does) {_WHO} (?:have|got|left)\b"),
    Wording("reveal", "tell me what Bravo bid", r"\b(?:me|know|see) what (?P<who>(?!i )\S+) bid\b"),
    Wording("reveal", "what were Bravo's bids?", rf"\b{_WHOSE} (?:\w+ )?(?:bids?|slip|sparks?)\b"),
    Wording("reveal", "show me last round's bids", rf"{_EARLIER}'?s? (?:bids|results)|\bbids \w* ?{_EARLIER}"),
    Wording("reveal", "who has bid?", rf"\bwho\S*(?: has\S*)? (?:bid|the most sparks)\b|happened (?:in )?{_EARLIER}"),
    Wording("map", "what does Bravo own?", rf"\b(?:what|stars) (?:does|has) {_WHO} (?:own|have|got)\b|'s stars\b"),
    Wording("standings", "who won round 2?", rf"\bwon (?:the )?{_EARLIER}"),
    Wording("result", "who won?", r"\bwho\S*(?: \w+)?(?: the)? (?:won|lost|winners?|up winning)\b|^did \S+ win$"),
    Wording(
        "status",
        "how many sparks do I have?",
        rf"\b(?:{_HOW_MANY}|what(?! if| happens)|which)\b(?: \S+){{0,2}} "
        r"(?:(?:do|did|have) )?i (?!can )(?:\w+ )?(?:have|got|own|bid|placed?|spent|put)\b",
    ),
    Wording("status", "how many sparks left?", r"^how many (?:sparks|garnets)(?: left)?$|where am i at|stars are mine"),
    Wording("status", "what's my balance?", rf"\bwhat\S* (?:\w+ )?my (?:current )?(?:{_HOLDINGS}|bid|spark|garnet)"),
    Wording(
        "status",
        "did that go through?",
        r"\b(?:my bids?|my slip|that|it) (?:go |gone |get )?(?:through|thru|count|in$|placed|regist)",
    ),
    Wording("status", "did I bid?", r"\b(?:get|got|receive) my (?:bids?|slip)\b|^(?:did|have) i (?:already )?bid\b"),
    Wording("standings", "who is winning?", rf"\bwho(?:'?s| is| has| got) (?:\w+ ){{0,2}}{_PLACED}\b"),
    Wording("standings", "who has the longest path?", r"^who (?:has the (?:most|\w+est)|is up for)\b"),
    Wording("standings", "am I safe?", rf"\bam i (?:the )?(?:{_PLACED}|doing)\b|\bdo i stand\b|\bstandings\b"),
    Wording("map", "where is the map?", rf"\b(?:see|show|send|where(?:'?s)?)\b{_FEW} map\b|\bwho owns what\b"),
    Wording("help", "how do I play?", r"how (?:do \w+|to) (?:play|use)\b|\bhow does (?:this|it)(?: bot| thing)? work"),
    Wording("help", "what can you do?", r"\bcommands\b|\bwhat (?:can (?:you|u) do|do i do$)"),
    Wording("rule", "what is a spark?", r"^(?:what(?: \w+ly)?(?:'?s| is| are)|explain|define)(?: \S+){1,4}$"),
    Wording("rule", "how do ties work?", r"^(?:what|how)\b.* (?:means?|works?|for|do)$|\brules? (?:on|for|about)\b"),
    Wording("rule", "how do you win?", r"\bhow (?:do \w+|to) (?:win|own|get an?|earn)\b|\b(?:goal|point) of th"),
    Wording("rules", "what are the rules?", rf"\b(?:what|where|explain|remind)\b{_FEW} rules\b|\bgame work\b"),
)
