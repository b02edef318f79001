"""The host's desk: an intervention is previewed, and then carried out exactly as previewed."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from bot.erasing import is_erased
from bot.game import Decision, Event, Moment, Refusal
from bot.games.stars import visibility
from bot.games.stars.posts import finale, host
from bot.games.stars.posts.interventions import describe
from bot.games.stars.rules import closing, payments
from bot.games.stars.rules.events import Host, Placed, Scored
from bot.games.stars.rules.match import Match
from bot.games.stars.rules.orders import MoveDeadline, Order, Reopen
from bot.post import SealedPost
from bot.text import count, lines, plain
from bot.times import MINUTE, how_read

_MOVED_ON = "The match has moved on since then, so nothing was changed. Look at `/host status`, and try again."
_EXTENSIONS_IN_A_ROUND = 4
_MINUTES_IN_AN_HOUR = 60


def preview(match: Match, moment: Moment, order: Order) -> str:
    seen = moment.as_seen
    return lines(*_effects(match, seen, order.decide(match, seen), order.by))


def time_as_read(match: Match, order: Order) -> str | None:
    if isinstance(order, MoveDeadline):
        return f"🕘 {how_read(order.when, order.asked, match.deadline)}"
    if isinstance(order, Reopen) and order.when:
        return f"🕘 {how_read(order.when, order.asked)}"
    return None


def of_close(match: Match, moment: Moment) -> SealedPost:
    """It tells only who has not bid, which any host may know."""
    just_opened = closing.has_just_opened(match, moment)
    return host.close_question(visibility.public(match), closing.yet_to_bid(match), just_opened=just_opened)


def carry_out(
    match: Match, moment: Moment, order: Order, previewed: str, at_stage: str, extend: bool, besides: str = ""
) -> Decision:
    """With `extend`, the round also gets the usual extension. `besides` is what it does outside the match."""
    check_stage_but_for_steps(match, at_stage)
    if preview(match, moment, order) != previewed:
        raise Refusal(_MOVED_ON)
    events = order.decide(match, moment)
    extension = None
    if extend:
        more = MoveDeadline(by=order.by, asked=order.asked, when=usual_extension(match))
        after = match.after(*events)
        extension = preview(after, moment, more)
        events += more.decide(after, moment)
    return [*events, SealedPost(text=lines("✅ Done.", previewed, extension, besides))]


def stage(match: Match) -> str:
    """Names the point that a match has reached, so that a button meant for one can't act on the next."""
    ballot = match.ballot.number if match.ballot else 0
    return f"{match.round}.{match.phase.name.lower()}.{len(match.shown)}.{ballot}.{match.opened.timestamp():.0f}"


def check_stage(match: Match, seen: str) -> None:
    if stage(match) != seen:
        raise Refusal(_MOVED_ON)


def check_stage_but_for_steps(match: Match, seen: str) -> None:
    """A paced finale takes its steps while a host reads a preview, and must not outrun every correction."""
    so_far = [replace(match, shown=match.shown[:steps]) for steps in range(len(match.shown) + 1)]
    if seen not in map(stage, so_far):
        raise Refusal(_MOVED_ON)


def usual_extension(match: Match) -> str:
    """A quarter of a round, as a host would type it."""
    round_minutes = match.settings.schedule.length // MINUTE
    minutes = max(1, round_minutes // _EXTENSIONS_IN_A_ROUND)
    hours = minutes // _MINUTES_IN_AN_HOUR
    return f"+{hours}h" if hours else f"+{minutes}m"


def _effects(match: Match, moment: Moment, events: Sequence[Event], by: Host) -> Iterator[str | None]:
    garnet_changes = Counter[tuple[int, str]]()
    seen = partial(visibility.public, with_aids=not moment.has_stake)
    before = match
    for event in events:
        after = before.after(event)
        yield describe(seen(before), event, seen(after))
        yield from _consequences(before, event, after)
        for entry in payments.entries(before, event, after):
            garnet_changes[entry.account, entry.name] += entry.amount
        before = after
    for (account, name), change in garnet_changes.items():
        if change and not is_erased(account):
            left = _garnets_left(before, account, moment.balances.get(account, 0) + change, by)
            yield f"💎 {plain(name)}: {change:+}, {left}"


def _consequences(before: Match, event: Event, after: Match) -> Iterator[str]:
    if isinstance(event, Placed) and before.slips_of(event.seat):
        yield f"⚠️ They have bid already. With this, their round is `{after.allowance(event.seat).placed}`."
    if isinstance(event, Scored):
        yield lines("The match is scored again:", *finale.summary(visibility.public(after), event.result))
        vote_under_way = before.ballot and not before.ended
        if vote_under_way and not event.keeps_vote:
            yield "⚠️ Any votes so far are void."


def _garnets_left(match: Match, account: int, balance: int, by: Host) -> str:
    """With a sealed purchase counted in, unless the host has a seat and so may not know of one."""
    committed = payments.committed(match, account)
    could_have_bought = match.phase.is_sealed and match.round in match.settings.buy_rounds
    if could_have_bought and match.is_rival(by.account) and account != by.account:
        return f"leaving {balance} before any sealed purchase.{_debt(balance)}"
    if committed:
        return f"leaving {balance - committed} once a sealed purchase is paid for.{_debt(balance - committed)}"
    return f"leaving {balance}.{_debt(balance)}"


def _debt(balance: int) -> str:
    if balance >= 0:
        return ""
    return f" ⚠️ That is a debt of {count(-balance, 'garnet')}, which blocks buying and giving until it is cleared."
