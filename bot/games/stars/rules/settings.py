"""The rulebook's numbers, the house rulings, and how a match is run."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Annotated, Any

from pydantic import ValidationError

from bot.game import Model, Refusal
from bot.players import PLAYERS as PLAYERS
from bot.text import clean, listed
from bot.times import Schedule, read_schedule

LAST_BUY_ROUND = 99
_QUOTED_LENGTH = 40
_WHEN_ROUNDS_CLOSE = "When rounds close: 24h, 90m, daily at 9pm London, weekdays at 8pm ET, or manual"
_WHO_IS_REMINDED = "Remind players who are under the minimum or have an offer open"
_BUY_ROUNDS = f"buy_rounds must be round numbers from 1 to {LAST_BUY_ROUND}, like `3 6 9`, or `none`."
HOUSE_RULINGS = {
    "replace_slips": ("A placed bid is final", "A new slip replaces the old one until the round closes"),
    "own_stars_excluded": ("Enclosed stars count whoever owns them", "Your own stars do not count as enclosed"),
    "ties_earn_garnets": ("Tied leaders earn no garnets", "Tied leaders earn the garnets, but no token"),
}
"""What each ruling means when it is off, and when it is on."""


@dataclass(frozen=True)
class Setting:
    """All that is said of a setting. Its option, its check and its suggestion follow from this."""

    meaning: str
    least: int = 0
    most: int = 0
    """Only a whole number has limits."""
    during_a_match: bool = False
    """Whether a host may change it then. It must be unable to change a result."""


class Settings(Model):
    starting_sparks: Annotated[int, Setting("Sparks for each player", 1, 999)] = 120
    round_maximum: Annotated[int, Setting("Most sparks in a round", 1, 999)] = 20
    round_minimum: Annotated[int, Setting("Sparks used or discarded each round", 1, 999)] = 10
    stars_per_round: Annotated[int, Setting("Most stars in a round", 1, 26)] = 5
    star_maximum: Annotated[int, Setting("Most sparks on one star in a round", 1, 999)] = 5
    buy_rounds: Annotated[tuple[int, ...], Setting("Rounds that allow a purchase, or none")] = (3, 6, 9)
    buy_price: Annotated[int, Setting("Garnets that a purchase costs", 0, 999)] = 3
    buy_sparks: Annotated[int, Setting("Sparks that a purchase brings", 1, 999)] = 10
    end_players: Annotated[int, Setting("Players low on sparks that call the end", 1, 20)] = 3
    end_sparks: Annotated[int, Setting("Low means fewer sparks than this", 1, 999)] = 15
    last_rounds: Annotated[int, Setting("Rounds left once the end is called", 1, 9)] = 1
    sparks_per_garnet: Annotated[int, Setting("Sparks left that pay one garnet", 1, 999)] = 5
    condition_garnets: Annotated[int, Setting("Garnets for winning a condition", 0, 999)] = 3

    replace_slips: Annotated[bool, Setting("House: a new slip replaces the old one")] = False
    own_stars_excluded: Annotated[bool, Setting("House: a player's own stars don't count as enclosed")] = False
    ties_earn_garnets: Annotated[bool, Setting("House: tied leaders earn the garnets")] = False

    schedule: Annotated[Schedule, Setting(_WHEN_ROUNDS_CLOSE)] = Schedule(seconds=24 * 3600)
    reminders: Annotated[bool, Setting(_WHO_IS_REMINDED, during_a_match=True)] = True
    close_when_done: Annotated[bool, Setting("Close early once everyone has said /done", during_a_match=True)] = False
    review_rounds: Annotated[bool, Setting("Each round waits for /host reveal", during_a_match=True)] = False
    review_finale: Annotated[bool, Setting("The finale waits for /host reveal", during_a_match=True)] = False
    finale_pace: Annotated[int, Setting("Seconds between the finale's steps", 0, 3600, during_a_match=True)] = 0
    reserve_slips: Annotated[bool, Setting("Players can leave a slip for a round in which they don't bid")] = True
    aids: Annotated[bool, Setting("Players are shown owners, ranks, prices and what-ifs before the finale")] = True

    def changed(self, changes: Mapping[str, Any]) -> "Settings":
        """These settings with a host's changes, refused unless a match on them works and ends."""
        for name, value in changes.items():
            _check_change(name, value)
        values = {**dict(self), **changes}
        if isinstance(values["schedule"], str):
            values["schedule"] = read_schedule(values["schedule"])
        if isinstance(values["buy_rounds"], str):
            values["buy_rounds"] = _round_numbers(values["buy_rounds"])
        try:
            settings = Settings.model_validate(values)
        except ValidationError as error:
            raise Refusal(_what_it_takes(str(error.errors()[0]["loc"][0]))) from None
        settings._check()
        tidied = {"buy_rounds": tuple(sorted(set(settings.buy_rounds))), "schedule": settings.schedule.checked()}
        return settings.model_copy(update=tidied)

    def _check(self) -> None:
        for name, (least, most) in _LIMITS.items():
            if not least <= getattr(self, name) <= most:
                endless = " Below 1, a match might never end." if name in ("round_minimum", "end_sparks") else ""
                raise Refusal(f"{name} must be from {least} to {most}.{endless}")
        if not all(1 <= number <= LAST_BUY_ROUND for number in self.buy_rounds):
            raise Refusal(_BUY_ROUNDS)
        if self.round_minimum > self.round_maximum:
            raise Refusal(f"round_minimum ({self.round_minimum}) can't be above round_maximum ({self.round_maximum}).")


DECLARED: dict[str, Setting] = {name: field.metadata[0] for name, field in Settings.model_fields.items()}
DURING_A_MATCH = [name for name, setting in DECLARED.items() if setting.during_a_match]
FIXED = (
    "A match is running, and its players, rules and map are fixed. `/host substitute` and `/host deadline` still "
    f"work, and `/host rules` can change {listed(f'`{name}`' for name in DURING_A_MATCH)}."
)
_LIMITS = {name: (setting.least, setting.most) for name, setting in DECLARED.items() if setting.most}


def as_typed(settings: Settings, name: str) -> str:
    """A setting's value, as a host could give it."""
    value = getattr(settings, name)
    if isinstance(value, bool):
        return "on" if value else "off"
    if isinstance(value, tuple):
        return " ".join(map(str, value)) or "none"
    return str(value)


def as_changed(settings: Settings, earlier: Settings) -> str:
    names = [name for name in DECLARED if getattr(settings, name) != getattr(earlier, name)]
    return listed(f"`{name}` is {as_typed(settings, name)}" for name in names)


def described(name: str) -> str:
    return f"{DECLARED[name].meaning} ({as_typed(Settings(), name)})"


def with_named_change(changes: Mapping[str, Any], setting: str | None, value: str | None) -> dict[str, Any]:
    if not setting or not value:
        raise Refusal("Give both `setting` and `value`, like `setting:buy_price value:2`.")
    typed = setting.partition(":")[0]  # a phone may send the whole suggestion
    name = "_".join(re.findall(r"[^\W_]+", typed.lower()))
    _check_change(name, value)
    if name in changes:
        raise Refusal(f"That sets {name} twice. Leave one of them out.")
    return {**changes, name: value.strip()}


def _check_change(name: str, value: object) -> None:
    if name not in Settings.model_fields:
        near = get_close_matches(name, Settings.model_fields, n=1, cutoff=0)[0]
        raise Refusal(f"There is no setting called {clean(name)[:_QUOTED_LENGTH]}. Did you mean {near}?")
    if name in _LIMITS and isinstance(value, bool):
        raise Refusal(f"{name} must be a whole number.")


def _what_it_takes(name: str) -> str:
    if name in _LIMITS:
        return f"{name} must be a whole number."
    if name == "buy_rounds":
        return _BUY_ROUNDS
    if name == "schedule":
        return "schedule must be like `24h`, `daily at 21:00 Europe/London` or `manual`."
    return f"{name} must be true or false."


def _round_numbers(text: str) -> list[str]:
    """The numbers in `3, 6 and 9`, or in `none`."""
    words = text.lower().replace(",", " ").split()
    return [word for word in words if word not in ("none", "and")]
