"""Following a match from end to end: what people meant, the stored events, the queued posts, and what arrived."""

import re
from collections import Counter

from bot.audience import HOST_LOG, REPLY
from bot.games.stars.rules.bids import together
from bot.post import Menu
from tests.rig.queued import queued
from tests.rig.table import GARNETS

FILES_REFUSED = "A picture or file was refused"
UNREADABLE = "won't let me read the confessional of"
RESTORED = "restored from a backup"
CHANGE_OF_PLACE = r"I write to .* in private instead|🔓 I write to "
SECRET_WORD = r"secret[b-m]{12}"


def audit(script):
    """Each finding, as its kind and what was found."""
    yield from audit_slips(script)
    yield from _votes(script)
    yield from _garnets(script)
    yield from _copies(script)
    yield from _leaks(script)
    yield from _told_of_refused_files(script.table)
    yield from audit_posts(script.table)


def audit_saturn(script):
    table = script.table
    state = table.state()
    moves = enumerate(state.position.moves, 1)
    played = [(turn, move.ball) for turn, move in moves if state.players[move.seat].account]
    yield from differences("the moves", played, list(script.balls.items()))
    yield from audit_posts(table)
    *_, result = table.world.ever_posted[table.general]
    yield from differences("the boards left standing", table.texts("general"), [result.content])


def false_alarms(rig):
    """No database is ever restored here, and a kill must not look as if one had been."""
    for channel, posts in rig.world.ever_posted.items():
        for post in posts:
            if RESTORED in post.content:
                yield "false alarm", f"in {channel}: {post.content}"


def differences(what, got, wanted):
    for item in (Counter(wanted) - Counter(got)).elements():
        yield "lost", f"{what}: {item}"
    for item in (Counter(got) - Counter(wanted)).elements():
        yield "doubled", f"{what}: {item}"
    if got != wanted and Counter(got) == Counter(wanted):
        swapped = [(one, other) for one, other in zip(got, wanted, strict=True) if one != other]
        yield "out of order", f"{what}: {swapped[0]}"


def audit_slips(script):
    match = script.table.state()
    for reveal in match.reveals[1:]:
        for seat in match.seats:
            what = f"seat {seat} in round {reveal.round}"
            meant = script.slips[reveal.round, seat]
            stored = match.slips.get((reveal.round, seat), ())
            yield from differences(f"the slips of {what}", list(map(_words, stored)), list(map(_words, meant)))
            yield from differences(f"the reveal of {what}", _words(reveal.slips[seat]), _words(together(meant)))


def _words(slip):
    return tuple(sorted(str(slip).split()))


def _votes(script):
    counted = [(vote.seat, vote.candidate) for vote in script.table.events("voted")]
    return differences("the votes", counted, script.votes)


def _garnets(script):
    """Whoever has held a seat, together, must hold what it began with, less its purchases, plus its payout."""
    table = script.table
    match = table.state()
    balances = dict(table.rig.query("SELECT account, sum(amount) FROM garnets GROUP BY account"))
    for seat in match.seats:
        purchases = sum(slip.buy for number in script.closed for slip in script.slips[number, seat])
        due = GARNETS - purchases * match.settings.buy_price + match.result.garnets[seat]
        holders = {match.start.players[seat].account, match.players[seat].account}
        held = sum(balances.get(account, 0) for account in holders)
        if held != due:
            yield "different", f"seat {seat} has {held} garnets, and should have {due}"


def _copies(script):
    """Everything that a player said was heard once, and in order."""
    for_hosts = [post.text for post in queued(script.table, HOST_LOG)]
    for name, said in script.said.items():
        heading = f"💬 **{name}**\n> "
        copies = [text.removeprefix(heading) for text in for_hosts if text.startswith(heading)]
        heard = [copy.partition("\n")[0].replace("\\", "") for copy in copies]  # what came of it follows
        yield from differences(f"what {name} said", heard, said)


def _leaks(script):
    table = script.table
    for post in table.world.overheard:
        if post.channel_id in table.own_channels.values():
            yield "leaked", f"to a rival who reads a confessional channel: {post.content}"
    for channel, posts in table.world.ever_posted.items():
        hosts_alone = channel == table.places[HOST_LOG] and not table.spy
        for post in posts:
            for word in re.findall(SECRET_WORD, post.content):
                author = script.diaries.get(word)
                if (
                    author
                    and not hosts_alone
                    and channel not in (table.channels[author], table.own_channels.get(author))
                ):
                    yield "leaked", f"a diary: {post.content}"
    for where in table.channels:
        for post in table.ever_posted(where):
            reveal = re.match(r"## (?:After r|R)ound (\d+) (?:revealed|· size|in )", post.content)
            if reveal and post.id < script.closed[int(reveal[1])]:
                yield "leaked", f"a reveal before its close, in {where}"
            if table.spy and where == HOST_LOG and re.search(r"\*\* (placed|voted for)|^💬", post.content):
                yield "leaked", f"to a player who reads the host log: {post.content}"


def _told_of_refused_files(table):
    refusals = table.world.refusals
    posts = [(channel, post) for where, channel in table.channels.items() for post in queued(table, where)]
    was_refused = any(refusals.has_refused_files(channel, post.text) for channel, post in posts)
    told = [FILES_REFUSED for _ in table.texts(HOST_LOG, FILES_REFUSED)]
    return differences("the hosts' alerts", told, [FILES_REFUSED] if was_refused else [])


def audit_posts(table):
    """From the stored events to the channels."""
    for difference in table.game.verify(table.events()):
        yield "different", f"verify: {difference}"
    yield from _announcements(table)
    for where in table.channels:
        yield from _deliveries(table, where)


def _announcements(table):
    """Each post that the stored events call for was queued once."""
    called_for = [piece for post in _announced(table) if post.to != REPLY for piece in _pieces(post)]
    known = set(called_for)
    every = [piece for where in table.channels for post in queued(table, where) for piece in _pieces(post)]
    return differences("queued for the events", sorted(piece for piece in every if piece in known), sorted(called_for))


def _pieces(post):
    """In a thread, what an event calls for shares a post with the message that caused it."""
    texts = post.text.splitlines() if post.thread else [post.text]
    return [(post.to, text) for text in texts]


def _announced(table):
    game = table.game
    first, *later = table.events()
    state = game.begin(first)
    posts = list(game.announce(state, first, state))
    for event in later:
        before = state
        state = game.apply(before, event)
        posts += game.announce(before, event, state)
    return [part for post in posts for part in post.parts()]


def _deliveries(table, where):
    """A channel got exactly what was queued for it, in order, less any secrets that a player could have read."""
    posts = [_less_refused_files(table, where, post) for post in queued(table, where)]
    arrived = [_as_arrived(message) for message in table.ever_posted(where)]
    withheld = {_as_queued(post) for post in posts if post.secret and table.spy}
    for post in arrived:
        if post in withheld:
            yield "leaked", f"to a player who reads the host log: {post}"
    wanted = [post for post in map(_as_queued, posts) if post not in withheld]
    yield from differences(f"{where}, against its queue", [post for post in arrived if post not in withheld], wanted)


def _less_refused_files(table, where, post):
    if table.world.refusals.has_refused_files(table.channels[where], post.text):
        return post.with_pictures([]).model_copy(update={"files": {}, "text": post.text_without_pictures})
    return post


def _as_queued(post):
    pictures = [picture.filename for picture in post.pictures]
    controls = [control.id for row in post.rows for control in ([row] if isinstance(row, Menu) else row)]
    return post.text, *post.files, *pictures, *controls


def _as_arrived(message):
    controls = [control["custom_id"] for row in message.components for control in row["components"]]
    return message.content, *(each["filename"] for each in message.attachments), *controls
