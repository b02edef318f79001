"""The season's garnets, outside any match: gifts, a host's adjustments, and what players are told of them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from bot.audience import ANNOUNCEMENTS, HOST_LOG, confessional
from bot.game import Entry, Moment, Player, PrivateEntry, Refusal, entries_for
from bot.post import Post, SealedPost
from bot.season.events import Gifts
from bot.season.overview import Season
from bot.text import clean, count, lines, plain

Holder = tuple[int, str]
"""An account and its name."""
_RECENT = 20
_WHO_KNOWS = {
    "unannounced": "It is not announced, but anyone can read it in `/garnets history`.",
    "announced": "This season announces every gift.",
    "private": "Only you two and the hosts know. The totals that others see leave it out.",
}


def balance_text(name: str, balance: int) -> str:
    text = f"💎 **{plain(name)}** has {count(balance, 'garnet')}."
    if balance < 0:
        text += " That is a debt, which blocks buying and giving until it is cleared."
    return text


def public_balance_text(name: str, balance: int) -> str:
    return f"💎 **{plain(name)}** has {count(balance, 'garnet')}, not counting any private gifts."


def gift(
    giver: Holder, taker: Holder, amount: int, balance: int, committed: int, gifts: Gifts = "unannounced"
) -> tuple[list[Entry], list[Post]]:
    giver_account, giver_name = giver
    taker_account, taker_name = taker
    if giver_account == taker_account or amount < 1:
        raise Refusal("Give at least 1 garnet, to somebody else.")
    _check_can_spare(amount, balance, committed)
    entry = PrivateEntry if gifts == "private" else Entry
    entries = [
        entry(giver_account, giver_name, -amount, f"Gift to {clean(taker_name)}"),
        entry(taker_account, taker_name, amount, f"Gift from {clean(giver_name)}"),
    ]
    garnets = count(amount, "garnet")
    who_knows = _WHO_KNOWS[gifts]
    return entries, [
        Post(text=f"You gave {plain(taker_name)} {garnets}, and have {balance - amount} left. {who_knows}"),
        Post(to=confessional(taker_account), text=f"💎 **{plain(giver_name)}** gave you {garnets}. {who_knows}"),
        *_news_of_gift(f"💎 **{plain(giver_name)}** gave **{plain(taker_name)}** {garnets}", gifts),
    ]


def _news_of_gift(news: str, gifts: Gifts) -> Iterator[Post]:
    if gifts == "private":
        yield SealedPost(to=HOST_LOG, text=f"{news}, in private.")
    else:
        yield Post(to=HOST_LOG, text=f"{news}.")
    if gifts == "announced":
        yield Post(to=ANNOUNCEMENTS, text=f"{news}.")


def check_may_give(season: Season, giver: int) -> None:
    """Otherwise a loser could hand everything to a friend before it left the game."""
    is_at_risk = any(player.account == giver for player in season.at_risk)
    if is_at_risk and not season.settings.at_risk_may_give:
        raise Refusal(
            "You could still be eliminated in this episode, so you can't give garnets away. "
            "You can again once you are safe, or if a host allows it in `/season settings`."
        )


def is_outsider(roster: Sequence[Player], account: int) -> bool:
    """Until there is a roster, nobody is."""
    accounts = {player.account for player in roster if player.account}
    return bool(accounts) and account not in accounts


def outsider_question(name: str, amount: int) -> str:
    return (
        f"**{plain(name)}** is not on this season's roster, and a gift can't be taken back. "
        f"Give them {count(amount, 'garnet')} anyway?"
    )


def _check_can_spare(amount: int, balance: int, committed: int) -> None:
    if balance < 0:
        raise Refusal(f"You owe {count(-balance, 'garnet')}, which blocks giving until it is cleared.")
    spare = max(0, balance - committed)
    if amount > spare:
        held = f", and {committed} are committed to a purchase" if committed else ""
        raise Refusal(f"You have {count(balance, 'garnet')}{held}, so you can give {spare} at most.")


def adjustment(
    changes: Mapping[Holder, int],
    balances: Mapping[int, int],
    host: str,
    why: str,
    moment: Moment | None = None,
    *,
    outright: bool = False,
) -> tuple[list[Entry], list[Post]]:
    """With the `moment`, private gifts are kept from the log, and from a host who has a stake.

    Where balances are set `outright`, the private part of each goes with the rest.
    """
    reason = f"Set by {clean(host)}: {clean(why)}" if why else f"Set by {clean(host)}"
    private = moment.private_garnets if moment else {}
    has_stake = moment is not None and moment.has_stake
    entries = []
    told = {}
    in_public = []
    for (account, name), amount in changes.items():
        cleared = private.get(account, 0) if outright else 0
        entries += entries_for(account, name, amount, reason, private=-cleared)
        balance = balances.get(account, 0) + amount
        is_unseen = outright and has_stake and account in private  # a refusal would confirm a guess
        if amount or is_unseen:
            told[account] = f"{balance_text(name, balance)} ({amount:+})"
        public_balance = balance - private.get(account, 0) + cleared
        in_public.append(f"{public_balance_text(name, public_balance)} ({amount + cleared:+})")
    if not told:
        raise Refusal("That would change nobody's balance.")
    logged = in_public if private else told.values()
    return entries, [
        Post(text=lines(*logged) if has_stake else lines(*told.values())),
        Post(to=HOST_LOG, text=lines(*logged, plain(reason))),
        *(Post(to=confessional(account), text=lines(line, plain(reason))) for account, line in told.items()),
    ]


def shortfalls(changes: Mapping[Holder, int], moment: Moment, committed: Mapping[int, int]) -> Iterator[SealedPost]:
    """Where an adjustment leaves too few garnets for a sealed purchase. A host who has a stake is not told."""
    for (account, name), change in changes.items():
        left = moment.balances.get(account, 0) + change - committed.get(account, 0)
        if change and committed.get(account) and left < 0 and not moment.has_stake:
            warning = f"⚠️ {plain(name)} has a sealed purchase, so will have {left} after the reveal."
            yield SealedPost(text=f"{warning} `/host strike purchase:True` removes it.")


def overwrites(accounts: Iterable[int], balance: int, balances: Mapping[int, int]) -> bool:
    """Whether setting these balances would overwrite one that has a history. Only such have a key in `balances`."""
    return any(balances.get(account, balance) != balance for account in accounts)


def check_may_adjust_everyone(*, match_is_running: bool) -> None:
    if match_is_running:
        raise Refusal("While a match is running, change one balance at a time: choose a `player`.")


def check_may_reset(*, match_is_running: bool) -> None:
    if match_is_running:
        raise Refusal("A match is running on this season's garnets. Finish it first, or use `/host cancel`.")


def table(balances: Mapping[int, int], names: Mapping[int, str]) -> Iterator[str]:
    for account in sorted(names, key=lambda account: -balances.get(account, 0)):
        yield f"- **{balances.get(account, 0)}** · {plain(names[account])}"


def history_text(name: str, balance: int, rows: Sequence[tuple[int, int, int, str]], heading: str = "") -> str:
    """Each row is a season, a Unix time, an amount and a reason. A heading takes the balance's place."""
    entries = [
        f"- **{amount:+}** {plain(reason)} · season {season}, <t:{at}:d>"
        for season, at, amount, reason in rows[-_RECENT:]
    ]
    if not rows:
        entries.append("Nothing has been earned or spent yet.")
    if len(rows) > _RECENT:
        entries.append(f"-# The last {_RECENT} of {len(rows)}. A host's export has them all.")
    return lines(heading or balance_text(name, balance), *entries)
