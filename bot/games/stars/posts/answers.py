"""The answers to a player's usual questions."""

from collections.abc import Iterable

from bot.games.stars.posts import helping, rulebook
from bot.games.stars.posts.elimination import what_is_next
from bot.games.stars.posts.phrases import TITLES, clock, end_warning, example_slip, slip_text
from bot.games.stars.posts.seat import offer_rows, open_offers
from bot.games.stars.rules.bids import Slip
from bot.games.stars.rules.phase import Phase
from bot.games.stars.rules.scoring import CONDITIONS
from bot.games.stars.views import PublicView, SeatView
from bot.helping import FOR_ANYONE
from bot.post import SealedPost
from bot.text import count, lines, plain

_COMMANDS = ("vote", "stars", "garnets", "saturn", "host", "season", "privacy")
"""Those that typing does not run."""


def help(view: SeatView) -> SealedPost:
    next = what_is_next(view.public, view.seat) if view.public.ended else None
    return SealedPost(text=lines(helping.for_a_player(view.public), next, FOR_ANYONE))


def deadline(view: SeatView) -> SealedPost:
    if view.public.phase.is_over:
        return SealedPost(text=lines(clock(view.public), what_is_next(view.public, view.seat)))
    return SealedPost(text=lines(clock(view.public), end_warning(view.public)))


def bids(public: PublicView, seats: Iterable[int], round: int) -> SealedPost:
    """Of a round that is not revealed, it says the same whoever has bid."""
    if not public.last.round:
        return SealedPost(text=lines("No bids have been revealed yet.", clock(public)))
    shown = public.reveals[round] if 0 < round < public.last.round else public.last
    rows = [
        f"- {public.name(seat)}: {slip_text(shown.slips[seat])} · {count(shown.sparks[seat], 'spark')} left"
        for seat in seats
    ]
    sealed = f"-# Round {public.round} is sealed until its reveal." if public.phase.is_sealed else None
    return SealedPost(text=lines(f"**Bids in round {shown.round}**", *rows, sealed))


def who_won(public: PublicView) -> SealedPost:
    result = public.result
    if result is None or public.phase is Phase.CANCELLED:
        return SealedPost(text=lines("No winner has been announced.", clock(public)))
    winners = {condition: result.winner(condition) for condition in CONDITIONS}
    text = lines(
        f"🛡️ Tokens of Life: {public.names(result.tokens) or 'nobody'}",
        *(f"- {TITLES[each]}: {'nobody' if seat is None else public.name(seat)}" for each, seat in winners.items()),
        f"Elimination candidate: {public.names(public.still_in_danger(result), 'or') or 'nobody'}",
        "-# That is the Main Match. `/season standings` has any Death Match.",
    )
    return SealedPost(text=text)


def how_to_bid(view: SeatView) -> SealedPost:
    rules = view.public.settings
    example = example_slip(view.public.sky, rules, view.allowance.sparks)
    text = lines(
        f"Send me stars and amounts, like `bid {example}`, or use `/bid` and tap. It counts once you have its receipt.",
        rulebook.quoted(rules, ["caps", "minimum"]),
    )
    return SealedPost(text=text)


def how_to_buy(view: SeatView) -> SealedPost:
    rules = view.public.settings
    terms = rulebook.worded(rules)["buying"]
    if not rules.buy_rounds:
        return SealedPost(text=terms)
    if view.public.phase is not Phase.BIDDING:
        return SealedPost(text=lines(terms, clock(view.public)))
    if view.public.round not in rules.buy_rounds:
        return SealedPost(text=lines(terms, f"This is round {view.public.round}."))
    return SealedPost(text=lines(terms, view.allowance.fault(Slip(buy=True)) or "To buy now, send `buy`."))


def how_to_give(view: SeatView) -> SealedPost:
    server = plain(view.public.server_name)
    return SealedPost(text=f"No garnets have moved. To give some, use `/garnets give` in a channel of **{server}**.")


def how_to_run(name: str) -> SealedPost:
    if name not in _COMMANDS:
        return SealedPost(text="I have no such command. Send `help` to see them all.")
    return SealedPost(text=f"That came as text, so nothing was done. Type `/{name}` and pick it from Discord's list.")


def yes(view: SeatView) -> SealedPost:
    if not view.offers:
        return SealedPost(text="No offer is waiting for a yes. Send `status` to see what you have placed.")
    text = lines(*open_offers(view), "A typed yes places nothing, so tap the button.")
    return SealedPost(text=text, rows=offer_rows(view))
