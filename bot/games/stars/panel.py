"""The builder's panel: a draft in words and on the map, and the controls that change it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from bot.games.stars import drafts
from bot.games.stars.drafts import Draft
from bot.games.stars.posts import scenes
from bot.games.stars.posts.phrases import clock, end_warning, slip_text, still_allowed
from bot.games.stars.posts.seat import discarding
from bot.games.stars.rules.bidding import purchase_warning
from bot.games.stars.rules.bids import Allowance
from bot.games.stars.rules.ownership import Stakes
from bot.games.stars.views import SeatView
from bot.post import Button, Menu, Row, SealedPost, rows_of
from bot.text import count, lines

_MOST_OPTIONS = 25  # Discord's limit for a menu
_HALF_THE_ALPHABET = 13
_MOST_AMOUNT_BUTTONS = 10  # the two rows that the menus and Place leave


@dataclass(frozen=True)
class Panel:
    view: SeatView
    draft: Draft
    at: datetime
    picked: str = ""
    """The star that was just tapped, if any."""
    note: str | None = None

    @cached_property
    def before(self) -> Allowance:
        """What the draft has to fit into. A purchase alone never replaces earlier bids."""
        if self.draft.slip.bids:
            return self.view.allowance.for_new_slip()
        return self.view.allowance

    @cached_property
    def after(self) -> Allowance:
        """Where the seat would stand with the draft placed."""
        return self.before.plus(self.draft.slip)

    @cached_property
    def _stakes(self) -> Stakes:
        return self.view.stakes_with(self.after.placed)

    @cached_property
    def _prices(self) -> dict[str, int]:
        return self.view.public.prices(self._stakes, self.view.seat)

    @property
    def _star_in_hand(self) -> str | None:
        """The star whose amounts are shown."""
        chosen = list(self.draft.slip.bids)
        if self.picked in chosen:
            return self.picked
        return chosen[-1] if chosen else None

    def post(self, effect: Sequence[str] = ()) -> SealedPost:
        """`effect` is what the draft would do to the seat's measures."""
        view = self.view
        text = lines(*self._slip(), *effect, *self._warnings(), clock(view.public), self._question())
        picture = scenes.drafted(view.public, view.seat, self._stakes, self.draft.slip.bids)
        rows = (*self._star_menus(), *self._amounts(), tuple(self._actions()))
        return SealedPost(text=text, picture=picture, rows=rows)

    def _slip(self) -> Iterator[str | None]:
        slip = self.draft.slip
        yield f"## Your slip for round {self.draft.round}"
        placed = self.view.allowance.placed
        if placed:
            replaced = ", which this replaces" if self.before.placed != placed else ""
            yield f"This round so far: {slip_text(placed)}{replaced}."
        if slip:
            yield f"**Not placed yet:** {slip_text(slip)}"
        else:
            yield "Choose a star. Nothing counts until you tap Place."
        yield self.note
        fault = self.before.fault(slip)
        if fault:
            yield f"❌ {fault}"
        else:  # a tap adds to the draft, even in a match where a new slip replaces the last
            yield still_allowed(self.after)
            yield discarding(self.after.discard)

    def _warnings(self) -> Iterator[str | None]:
        yield end_warning(self.view.public)
        if self.draft.slip.buy:
            yield purchase_warning(self.before, self.view.public.last.final_round)

    def _question(self) -> str | None:
        star = self._star_in_hand
        if star is None:
            return None
        return f"**How many sparks on {star}?** Keep {self.draft.slip.bids[star]}, or tap another amount."

    def _amounts(self) -> tuple[Row, ...]:
        star = self._star_in_hand
        if star is None:
            return ()
        room = drafts.beside(self.view, self.draft.slip, star).room_on(star)
        amounts = list(range(1, room + 1))
        if room <= _MOST_AMOUNT_BUTTONS:
            return rows_of([self._amount_button(star, amount) for amount in amounts])
        if room > _MOST_OPTIONS:
            amounts = [*amounts[: _MOST_OPTIONS - 1], room]
        options = {f"{star}{amount}": f"{amount} on {star}" for amount in amounts}
        return (Menu(prompt=f"Sparks on {star}", id=self._menu_id("n"), options=options),)

    def _amount_button(self, star: str, amount: int) -> Button:
        is_chosen = amount == self.draft.slip.bids[star]
        step = self.draft.id(self.view, f"{star}{amount}")
        return Button(label=str(amount), id=step, style="primary" if is_chosen else "secondary")

    def _star_menus(self) -> Iterator[Menu]:
        slip = self.draft.slip
        left = self.view.allowance.for_new_slip().plus(slip)
        letters = [star for star in self.view.public.sky.stars if star in slip.bids or left.room_on(star) > 0]
        if not letters:
            return
        groups = [letters]
        if len(letters) > _MOST_OPTIONS:
            groups = [letters[:_HALF_THE_ALPHABET], letters[_HALF_THE_ALPHABET:]]
        for number, group in enumerate(groups):
            yield Menu(
                prompt=f"Choose a star: {group[0]} to {group[-1]}",
                id=self._menu_id(str(number)),
                options={star: self._facts(star) for star in group},
            )

    def _menu_id(self, name: str) -> str:
        """A menu that comes back with the same id may go on showing the last pick, so every tap makes a new one."""
        milliseconds = self.at.second * 1000 + self.at.microsecond // 1000
        return self.draft.id(self.view, f"m{name}{self._star_in_hand or ''}{milliseconds}")

    def _facts(self, star: str) -> str:
        sky = self.view.public.sky
        stake = self._stakes[self.view.seat].get(star, 0)
        drafted = " with this slip" if star in self.draft.slip.bids else ""
        facts = f"{star} · size {sky.stars[star].size} · your stake {stake}{drafted}"
        price = self._prices.get(star)
        if price is None:
            return facts
        return f"{facts} · {price} more to own" if price > 0 else f"{facts} · enough for now"

    def _actions(self) -> Iterator[Button]:
        view = self.view
        draft = self.draft
        can_place = bool(draft.slip) and not self.before.fault(draft.slip)
        seen = str(len(view.slips))
        yield Button(label="Place", id=draft.id(view, seen, "built"), style="success", disabled=not can_place)
        star = self._star_in_hand
        if star:
            yield Button(label=f"Remove {star}", id=draft.id(view, f"{star}0"))
        if draft.slip.buy:
            yield Button(label="Don't buy", id=draft.id(view, "buy"))
        elif view.allowance.can_buy:
            rules = view.public.settings
            label = f"Buy {rules.buy_sparks} for {count(rules.buy_price, 'garnet')}"
            yield Button(label=label, id=draft.id(view, "buy"))
