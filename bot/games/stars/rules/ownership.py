"""Who owns a star. Seats are numbered from 0, and `stakes` holds one mapping for each."""

from collections.abc import Mapping, Sequence

from bot.games.stars.rules.star_map import StarMap

Stakes = Sequence[Mapping[str, int]]
Owners = dict[str, tuple[int, ...]]


def owners(sky: StarMap, stakes: Stakes) -> Owners:
    return {star: _owners_of(sky, stakes, star) for star in sky.stars}


def _owners_of(sky: StarMap, stakes: Stakes, star: str) -> tuple[int, ...]:
    # The highest stake that finds no slot. Whoever ties with it misses too.
    bar = nth([held.get(star, 0) for held in stakes], sky.stars[star].size + 1)
    return tuple(seat for seat, held in enumerate(stakes) if held.get(star, 0) > bar)


def tied_out(sky: StarMap, stakes: Stakes, star: str) -> tuple[int, ...]:
    """The seats that miss only because they tie across the last slot."""
    amounts = [held.get(star, 0) for held in stakes]
    size = sky.stars[star].size
    last_in = nth(amounts, size)
    first_out = nth(amounts, size + 1)
    if last_in == 0 or last_in != first_out:
        return ()
    return tuple(seat for seat, amount in enumerate(amounts) if amount == last_in)


def to_own(sky: StarMap, stakes: Stakes, seat: int, star: str) -> int:
    """The further sparks that would own the star if nobody else bid. Negative is a margin of safety."""
    rivals = [held.get(star, 0) for other, held in enumerate(stakes) if other != seat]
    to_beat = nth(rivals, sky.stars[star].size)
    return to_beat + 1 - stakes[seat].get(star, 0)


def stars_of(owned: Owners, seat: int) -> tuple[str, ...]:
    return tuple(star for star, seats in owned.items() if seat in seats)


def nth(amounts: list[int], place: int) -> int:
    """The amount in this place, from 1 for the highest. An empty place holds 0."""
    if place > len(amounts):
        return 0
    return sorted(amounts, reverse=True)[place - 1]
