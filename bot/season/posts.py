"""What is said of each step of an episode. None of it is secret."""

from collections.abc import Iterator

from bot.audience import ANNOUNCEMENTS, HOST_LOG
from bot.game import Event, Player
from bot.post import Button, Post, Row, control, rows_of
from bot.season import choosing, final, mending
from bot.season import events as e
from bot.season.episode import Episode, Stage, after_result
from bot.season.events import IN_THE_BOT, TABLE_GAME
from bot.season.phrases import bold, names, server, short, to_player
from bot.season.record import Record
from bot.text import count, lines, listed, plain, quote, when

_LONGEST_LABEL = 80  # Discord's limit for a button
_PICKERS = {
    "candidate": "{0} picks {1}.",
    "hosts": "The hosts named {0} and {1}.",
    "lot": "{1} was drawn to face {0}.",
    "again": "The hosts have seated {0} and {1}.",
}
_ORDERS = {
    "chosen": "{chooser} chose the order: {first} begins.",
    "lot": "{chooser} did not choose in time, so lots were drawn: {first} begins.",
    "replay": "The win was shared, so it is replayed with the seats swapped: {first} begins.",
}
_AFTER_A_REHEARSAL = "-# This was a rehearsal, so no garnets move."
_TOO_LATE = "⏰ Your time to pick in {} has run out, so the hosts will choose."
HOSTS_NEXT = {
    Stage.FINAL: f"`/season result` records a game's winner. Two finalists can play {TABLE_GAME}: `/season challenge`.",
    Stage.HOSTS_PICK: "Use `/season challenge` with an `opponent`, or with `draw` to draw lots.",
    Stage.HOSTS_RECORD: (
        f"`/season eliminate` records who lost, and `/season challenge` with a `channel` seats {TABLE_GAME}."
    ),
}


def announce(before: Record, event: Event, after: Record) -> Iterator[Post]:
    match event:
        case e.Recorded():
            yield from _recorded(after, event)
        case e.FinalBegan() | e.GameBegan() | e.GameWon():
            yield from final.announce(after, event)
        case e.Paused():
            yield from _news(f"⏸️ The clock stops for {bold(_under_way(after).chooser)}'s choice.")
        case e.Resumed():
            yield from _asking(after, "▶️ The clock runs again, with the time that was left.")
        case e.TokenGiven(player=player):
            yield from _news(f"🛡️ {bold(player)} is given a Token of Life, and can't be picked in this episode.")
        case e.Challenged():
            yield from _asking(after, _heading("⚔️", event.episode, "the challenge"))
        case e.Extended():
            yield from _asking(after, "🔌 I was offline at the deadline, so there is more time.")
        case e.Lapsed():
            yield from _hosts_turn(after, "⏰ The time for the pick has run out, so it falls to the hosts.")
            yield from to_player(_under_way(after).candidate, _TOO_LATE.format(server(after)))
        case e.Picked():
            yield from _picked(after, event)
        case e.Began():
            yield from _began(after, event)
        case e.Halted():
            what = _under_way(after).at_the_table
            why = f"{what}'s channel is gone" if event.channel_is_gone else f"{what} ended with no result"
            yield from _hosts_turn(after, f"🪐 {why}, so it falls to the hosts.")
        case e.Eliminated():
            yield from _eliminated(after, event)
        case e.Spoke():
            words = lines(f"### 🕯️ Final words from {plain(event.name)}", quote(event.text))
            yield Post(to=ANNOUNCEMENTS, text=words)
        case e.Recounted():
            yield from _recounted(before, event)
        case e.Undone() | e.Voided():
            yield from _taken_back(before, event, after)


def signed(posts: list[Post], host: str) -> list[Post]:
    """The first post for the host log names the host who acted."""
    for place, post in enumerate(posts):
        if post.to == HOST_LOG:
            with_name = post.with_text(lines(post.text, f"-# By {plain(host)}."))
            return [*posts[:place], with_name, *posts[place + 1 :]]
    return posts


def _heading(sign: str, episode: e.Heading, step: str) -> str:
    return f"## {sign} {after_result(episode).title}: {step}"


def outcome(event: e.Recorded) -> str:
    result = event.episode.result
    assert result
    payouts = ", ".join(f"{short(each.player)} {each.amount:+}" for each in event.payouts)
    return lines(
        _heading("🏁", event.episode, plain(event.name) if event.name else "the result"),
        f"🛡️ Tokens of Life: {listed(map(bold, result.tokens)) or 'nobody'}",
        f"Elimination candidate: {bold(result.candidate)}",
        f"💎 {payouts}" if payouts else None,
    )


def _recorded(record: Record, event: e.Recorded) -> Iterator[Post]:
    yield from _news(outcome(event))
    for player in mending.players_of(event):
        yield from to_player(player, lines(outcome(event), f"📍 In **{server(record)}**"))


def _elsewhere(episode: Episode) -> str:
    game = f"It is **{plain(episode.game)}**. " if episode.game else ""
    return f"{game}The hosts will say how it is played."


def _news(text: str, rows: tuple[Row, ...] = (), for_hosts: str | None = None) -> Iterator[Post]:
    yield Post(to=ANNOUNCEMENTS, text=text, rows=rows)
    yield Post(to=HOST_LOG, text=lines(text, for_hosts), pings_hosts=for_hosts is not None)


def _under_way(record: Record) -> Episode:
    assert record.under_way
    return record.under_way


def _hosts_turn(record: Record, text: str) -> Iterator[Post]:
    """The hosts are called if the next step is theirs."""
    yield from _news(text, for_hosts=HOSTS_NEXT.get(record.under_way.stage) if record.under_way else None)


def _asking(record: Record, opening: str) -> Iterator[Post]:
    """The announcement has the buttons too, for somebody whose private messages are closed."""
    episode = _under_way(record)
    chooser = episode.chooser
    assert episode.deadline
    if episode.stage is Stage.PICKING:
        task = f"{bold(chooser)} picks an opponent for the Death Match: {names(episode.choices, 'or')}."
    else:
        task = f"It is {TABLE_GAME}, in <#{episode.channel}>. {bold(chooser)} chooses who begins."
    if chooser is None or chooser.account is None:  # a stand-in answers at once
        yield from _news(lines(opening, task))
        return
    asked = question(record)
    text = lines(opening, task, f"<@{chooser.account}> has until {when(episode.deadline)}.")
    yield Post(to=ANNOUNCEMENTS, text=text, rows=asked.rows, pings=(chooser.account,))
    yield Post(to=HOST_LOG, text=text)
    yield from to_player(chooser, asked.text, asked.rows)


def question(record: Record) -> Post:
    """For whoever has to choose."""
    episode = _under_way(record)
    assert episode.deadline
    asked = (record.opened.id, choosing.question(record))
    deadline = "the new deadline, once the hosts end their pause" if episode.paused else when(episode.deadline)
    stakes = "Its loser leaves the season." if episode.counts else "This is a rehearsal, so everyone stays in."
    if episode.stage is Stage.PICKING:
        text = lines(
            f"⚔️ **Whom do you pick for the Death Match in {server(record)}?** {stakes}",
            f"Tap a name and confirm, by {deadline}. After that, the hosts pick.",
        )
        buttons = [
            Button(label=player.short_name[:_LONGEST_LABEL], id=control("season.pick", *asked, choice), style="primary")
            for choice, player in enumerate(episode.choices)
        ]
        return Post(text=text, rows=rows_of(buttons))
    text = lines(
        f"⚔️ You face {bold(episode.candidate)} in the Death Match in {server(record)}. {stakes}",
        f"It is {TABLE_GAME}, in <#{episode.channel}>, and `/{IN_THE_BOT} rules` there explains it.",
        f"Choose who begins, by {deadline}. After that, lots are drawn.",
    )
    buttons = [
        Button(label="I begin", id=control("season.order", *asked, "first"), style="primary"),
        Button(label="I go second", id=control("season.order", *asked, "second"), style="primary"),
    ]
    return Post(text=text, rows=rows_of(buttons))


def confirm_pick(record: Record, opponent: Player, choice: int) -> Post:
    yes = control("season.picked", record.opened.id, choosing.question(record), choice)
    text = f"Face {bold(opponent)} in the Death Match? A pick is final. For somebody else, tap their name instead."
    return Post(text=text, rows=((Button(label="Confirm", id=yes, style="danger"),),))


def _picked(record: Record, picked: e.Picked) -> Iterator[Post]:
    opening = lines(
        _heading("⚔️", picked.episode, "the Death Match"),
        _PICKERS[picked.how].format(bold(picked.candidate), bold(picked.opponent)),
    )
    if picked.channel:
        yield from _asking(record, opening)
    else:
        yield from _hosts_turn(record, lines(opening, _elsewhere(_under_way(record))))
        yield from to_player(picked.opponent, facing(record, picked.candidate))
    if picked.how != "candidate":  # they have had that as their answer
        yield from to_player(picked.candidate, facing(record, picked.opponent))


def facing(record: Record, rival: Player) -> str:
    """For a player of the Death Match who has nothing to choose."""
    episode = _under_way(record)
    at_the_table = f"It is {TABLE_GAME}, in <#{episode.channel}>, and {short(rival)} chooses who begins."
    how = at_the_table if episode.channel else _elsewhere(episode)
    return f"⚔️ You face {bold(rival)} in the Death Match in {server(record)}. {how}"


def _began(record: Record, began: e.Began) -> Iterator[Post]:
    episode = _under_way(record)
    first, second = began.players
    started = f"🪐 {episode.at_the_table} has started in <#{episode.channel}>: {bold(first)} against {bold(second)}."
    order = _ORDERS[began.how].format(first=bold(first), chooser=bold(episode.opponent or second))
    yield from _news(lines(started, order))


def departure(event: e.Eliminated) -> str:
    if event.is_rehearsed:
        return f"{bold(event.player)} lost the Death Match, but stays on the roster."
    if event.quit:
        how = f"{bold(event.player)} has quit, and leaves the season."
    elif event.winner:
        score = f", {event.score}" if event.score else ""
        how = f"{bold(event.winner)} wins the Death Match{score}. {bold(event.player)} leaves the season."
    else:
        how = f"{bold(event.player)} lost the Death Match, and leaves the season."
    in_public = event.garnets - event.private
    if not in_public:
        return how
    garnets = count(in_public, "garnet")
    if event.heir:
        return lines(how, f"💎 {bold(event.heir)} takes {short(event.player)}'s {garnets}.")
    return lines(how, f"💎 The game loses {short(event.player)}'s {garnets}.")


def _eliminated(record: Record, event: e.Eliminated) -> Iterator[Post]:
    heading = _heading("🕯️", event.episode, "the elimination") if event.episode else None
    rows = how_to_speak(record).rows if event.player.account else ()
    is_rehearsal = event.episode and record.episodes[event.episode.id].is_rehearsal
    yield from _news(lines(heading, departure(event), _AFTER_A_REHEARSAL if is_rehearsal else None), rows)
    what = "rehearsal" if is_rehearsal else "season"
    farewell = lines(
        f"🕯️ **Your {what} in {server(record)} is over.** Thank you for playing.",
        "Have you any final words? Tap the button, and I'll post them in the announcements for everyone.",
    )
    yield from to_player(event.player, farewell, rows)


def how_to_speak(record: Record) -> Post:
    speak = Button(label="Final words", id=control("season.words", record.opened.id), style="primary")
    return Post(text="🕯️ That was not posted. For final words that everyone reads, tap the button.", rows=((speak,),))


def where_to_play(record: Record) -> Post:
    where = f"<#{_under_way(record).channel}>"
    return Post(text=f"🪐 A message is no move. Play the Death Match in {where}, with its buttons or `/{IN_THE_BOT}`.")


def _taken_back(before: Record, event: Event, after: Record) -> Iterator[Post]:
    why = "The Main Match was corrected." if isinstance(event, e.Voided) else "The hosts have made a correction."
    effects = mending.effects(before, event)
    is_picking = after.under_way and after.under_way.stage is Stage.PICKING
    announcement, *rest = (_asking if is_picking else _hosts_turn)(after, lines(why, effects))
    yield announcement  # a private post waits only for those before it
    for player in mending.concerned(before, after):
        yield from to_player(player, lines(f"📍 In **{server(after)}**: {why}", effects))
    yield from rest


def shut_out(trouble: str, *, is_paused: bool) -> Post:
    mend = "Its clock is paused. Mend that, and use `/season resume`." if is_paused else "Mend that, so it can go on."
    return Post(to=HOST_LOG, text=f"⚠️ The Death Match can't be played. {trouble} {mend}", pings_hosts=True)


def _recounted(before: Record, recounted: e.Recounted) -> Iterator[Post]:
    """A change to the private part alone is no news."""
    old = before.elimination(recounted.step)
    if recounted.garnets - recounted.private != old.garnets - old.private:
        yield from _news(mending.effects(before, recounted))


def new_place(substitute: Player) -> Post:
    text = f"🪑 {bold(substitute)} has taken over a seat, and with it that seat's place on the season's roster."
    return Post(to=HOST_LOG, text=lines(text, "-# After the match, `/host add` and `/host remove` change that."))


def role_offer(player: Player, role: str) -> Post:
    button = Button(label=f"Move to the {role}", id=control("season.role", player.account, role), style="primary")
    return Post(
        to=HOST_LOG, text=f"🎭 Move {bold(player)} to the {role}? No role changes until you tap.", rows=((button,),)
    )
