"""The answers to a player's usual questions."""

from bot.games.stars.posts.conversation import what_is_next
from bot.games.stars.posts.phrases import clock, end_warning, example_slip, slip_text
from bot.games.stars.posts.seat import open_offers, outlook_with_reserve
from bot.games.stars.rules.bids import Slip
from bot.games.stars.rules.phase import Phase
from bot.games.stars.views import PublicView, SeatView
from bot.post import Button, SealedPost, control
from bot.text import count, lines, listed, plain

HELP = """\
## When Stars Align
A sealed-bid auction for stars. `/stars rules` explains it.
### If you are playing
- Send me your bids in a private message, like `bid A5 K3 M2`. A bid counts once you have its receipt.
- Ask me things there too, like `status` or `who owns C?`. To reach a host, start with `hosts`.
- `/bid` places bids from the server too, unseen by others. With no text, it lets you tap.
- Going to be away? `/bid round:` leaves a slip for a later round, or for every round in which you don't bid.
- Sparks are for sale only in the buying rounds, for garnets. If you have enough then, use `/buy`.
- `/status` shows your bids, and `/done` says that you have finished for the round.
- `/vote` casts a token holder's vote.
- `/stars whatif` scores a plan in private.
In a Main Match that the hosts score, send `submit` and your answer, or use `/submit`.
### For anyone
- `/stars map`, `star`, `standings` and `report`
- `/garnets balance`, `give` and `history`
- `/saturn start` opens a table of Saturn, a balance game for 2 to 4.
- `/privacy` says what I keep about you, and how to have it erased.
### For hosts
`/host setup`, `/host add`, `/host garnets` and `/host start`. `/host status` shows the next step.
-# When Stars Align is by Zero. Saturn is by Michael Sohre (THETA, 1997)."""
_COMMANDS = ("vote", "stars", "garnets", "saturn", "host", "season", "privacy")
"""Those that typing does not run."""


def deadline(view: SeatView) -> SealedPost:
    if view.public.phase.is_over:
        return SealedPost(text=lines(clock(view.public), what_is_next(view.public, view.seat)))
    return SealedPost(text=lines(clock(view.public), end_warning(view.public)))


def last_bids(public: PublicView) -> SealedPost:
    if not public.last.round:
        return SealedPost(text=lines("No bids have been revealed yet.", clock(public)))
    rows = [f"- {public.name(seat)}: {slip_text(public.last.slips[seat])}" for seat in public.seats]
    return SealedPost(text=lines(f"**Bids in round {public.last.round}**", *rows))


def how_to_bid(view: SeatView) -> SealedPost:
    rules = view.public.settings
    example = example_slip(view.public.sky, rules, view.allowance.sparks)
    text = lines(
        f"Send me stars and amounts, like `bid {example}`, or use `/bid` and tap. It counts once you have its receipt.",
        f"Each round, bid {rules.round_minimum} to {rules.round_maximum} sparks on up to "
        f"{count(rules.stars_per_round, 'star')}, at most {rules.star_maximum} a star. "
        f"Use fewer than {rules.round_minimum} and the shortfall is discarded.",
    )
    return SealedPost(text=text)


def how_to_buy(view: SeatView) -> SealedPost:
    rules = view.public.settings
    if not rules.buy_rounds:
        return SealedPost(text="Sparks can't be bought in this match.")
    terms = (
        f"In round {listed(rules.buy_rounds, 'or')} you may pay {count(rules.buy_price, 'garnet')} for "
        f"{count(rules.buy_sparks, 'spark')}, once a round. They arrive when that round closes."
    )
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


def before_done(view: SeatView, note: str | None = None) -> SealedPost:
    public = view.public
    offers = open_offers(view)
    text = lines(
        note,
        f"You have placed {slip_text(view.allowance.placed)} in round {public.round}.",
        *outlook_with_reserve(view),
        *offers.text,
        "If that is all, tap **Done**.",
    )
    shown_loss = view.allowance.discard  # so that the button does not ask about it again
    done = Button(label="Done with this round", id=control("done", public.id, public.round, shown_loss))
    return SealedPost(text=text, rows=(*offers.rows, (done,)))


def yes(view: SeatView) -> SealedPost:
    offers = open_offers(view)
    if not offers.rows:
        return SealedPost(text="No offer is waiting for a yes. Send `status` to see what you have placed.")
    return SealedPost(text=lines(*offers.text, "A typed yes places nothing, so tap the button."), rows=offers.rows)


def no() -> SealedPost:
    return SealedPost(text="An offer counts only if you tap it. Send the slip that you want instead.")
