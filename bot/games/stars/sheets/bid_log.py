"""A log of slips, played through under the full rules."""

from collections.abc import Callable, Iterator
from itertools import combinations
from typing import TypeVar

from bot.game import Player, Refusal
from bot.games.stars.reading.slips import read_exact
from bot.games.stars.rules.bids import Allowance, Slip, together
from bot.games.stars.rules.rounds import Reveal, opening, settle
from bot.games.stars.rules.settings import Settings
from bot.games.stars.rules.star_map import StarMap
from bot.games.stars.sheets.headings import few, in_rows, shown
from bot.games.stars.sheets.labels import is_label, may_be_label, summary_of
from bot.games.stars.sheets.log_layouts import Entry, read_entries
from bot.games.stars.sheets.players import bare, players_named, rare_players
from bot.games.stars.sheets.table import MAX_NAMES, Table

_Key = TypeVar("_Key")
_FORM_HEADINGS = {"timestamp", "completion time", "submitted at"}
_TEXT_FOR_A_SPARK = 100  # characters, over all of the players
_SPARE_TEXT = 20_000


def read_log(table: Table, sky: StarMap, settings: Settings) -> tuple[list[Player], list[Reveal]]:
    entries = read_entries(table, settings)
    most_sparks = settings.starting_sparks + len(settings.buy_rounds) * settings.buy_sparks
    if sum(len(entry.bids) for entry in entries) > _SPARE_TEXT + _TEXT_FOR_A_SPARK * most_sparks:
        raise Refusal("The log holds more bids than a match has sparks for. Keep one match, or pass its rules.")
    entries = _of_players(entries, settings, table.warnings)
    players = players_named(entry.name for entry in entries)
    by_player = _grouped(entries, lambda entry: entry.name.casefold())
    _check_spellings(by_player)
    table.warnings.extend(_odd_names(players, by_player))
    table.warnings.extend(_repeats(entries, is_form=not _FORM_HEADINGS.isdisjoint(table.headings)))
    return players, _play(players, entries, sky, settings)


def _grouped(entries: list[Entry], key: Callable[[Entry], _Key]) -> dict[_Key, list[Entry]]:
    groups: dict[_Key, list[Entry]] = {}
    for entry in entries:
        groups.setdefault(key(entry), []).append(entry)
    return groups


def _play(players: list[Player], entries: list[Entry], sky: StarMap, settings: Settings) -> list[Reveal]:
    rounds = _grouped(entries, lambda entry: entry.round)
    reveals = [opening(sky, settings, len(players))]
    for number in range(1, max(rounds) + 1):
        last = reveals[-1]
        if last.is_final:
            late = min(entry for entry in entries if entry.round >= number)
            raise Refusal(
                f"Row {late.row}: The match ended with round {last.round}, and this is for round {late.round}."
            )
        allowances = {
            player.name.casefold(): Allowance(sky, settings, number, sparks, Slip())
            for player, sparks in zip(players, last.sparks, strict=True)
        }
        for entry in rounds.get(number, []):
            player = entry.name.casefold()
            allowances[player] = _place(entry, allowances[player])
        reveals.append(settle(sky, settings, last, [allowance.placed for allowance in allowances.values()]))
    return reveals


def _place(entry: Entry, allowance: Allowance) -> Allowance:
    try:
        slip = _slip(entry, allowance.settings)
        if entry.ticked and not allowance.placed.buy:
            slip = Slip(bids=slip.bids, buy=True)
        allowance.check(slip)
    except Refusal as refusal:
        tick = f", with a tick under {shown(entry.ticked)}" if entry.ticked else ""
        place = f"Row {entry.row} ({entry.name}, round {entry.round})"
        raise Refusal(f"{place}: {refusal} Its cell is {shown(entry.bids)}{tick}.") from None
    return allowance.plus(slip)


def _slip(entry: Entry, settings: Settings) -> Slip:
    return read_exact(entry.bids, entry.round, settings) if entry.bids else Slip()


def _of_players(entries: list[Entry], settings: Settings, warnings: list[str]) -> list[Entry]:
    """An export may have a player called Total, so a label is passed over only if its cells are no player's."""
    by_name = _grouped(entries, lambda entry: entry.name)
    labels = {name: own for name, own in by_name.items() if may_be_label(name)}
    if not labels or len(by_name) > MAX_NAMES:
        return entries
    others = [together(_readable(own, settings)).bids for name, own in by_name.items() if name not in labels]
    left_out = set()
    for name, own in labels.items():
        is_summary = is_label(name) and summary_of(together(_readable(own, settings)).bids, others)
        if is_summary or _holds_no_slips(name, own, settings):
            left_out.add(name)
            warnings.append(f"{in_rows(entry.row for entry in own)}: I passed over {shown(name)}, which is no player.")
    return [entry for entry in entries if entry.name not in left_out]


def _holds_no_slips(name: str, own: list[Entry], settings: Settings) -> bool:
    written = [entry for entry in own if entry.bids]
    if not is_label(name):  # Max's one mistyped slip is refused, as anyone's is
        return len(written) > 1 and all(entry.bids.isdigit() for entry in written)
    return bool(written) and not any(_readable(written, settings))


def _readable(entries: list[Entry], settings: Settings) -> Iterator[Slip]:
    for entry in entries:
        try:
            yield _slip(entry, settings)
        except Refusal:
            continue


def _odd_names(players: list[Player], by_player: dict[str, list[Entry]]) -> Iterator[str]:
    rounds_played = {}
    for player in players:
        own = by_player[player.name.casefold()]
        rounds_played[player.name] = len({entry.round for entry in own})
        spellings = sorted({entry.name for entry in own})
        if len(spellings) > 1:
            yield f"I took {few(map(shown, spellings))} for one player."
        if not any(entry.bids for entry in own):
            yield f"I seated {shown(player.name)}, who never bids. If that is no player, remove it."
    yield from rare_players(rounds_played)


def _repeats(entries: list[Entry], *, is_form: bool) -> Iterator[str]:
    """Rows for one round add up, but a row may be pasted twice, and a form may be sent again to correct it."""
    slips = [entry for entry in entries if entry.bids]
    alike = _grouped(slips, lambda entry: (entry.round, entry.name.casefold(), "" if is_form else entry.bids))
    repeated = [entry.row for same in alike.values() if len(same) > 1 for entry in same]
    if repeated:
        yield f"{in_rows(repeated)}: I added up a player's slips for one round. Remove any copy or replaced slip."


def _check_spellings(by_player: dict[str, list[Entry]]) -> None:
    """Names that differ only in accents or punctuation, and never share a round, are probably one player."""
    rounds_played = {player: {entry.round for entry in own} for player, own in by_player.items()}
    rarest_first = sorted(rounds_played, key=lambda player: len(rounds_played[player]))
    for rare, usual in combinations(rarest_first, 2):
        if bare(rare) == bare(usual) and rounds_played[rare].isdisjoint(rounds_played[usual]):
            odd = by_player[rare][0]
            raise Refusal(
                f"Row {odd.row}: {shown(odd.name)} looks like {shown(by_player[usual][0].name)}. "
                "Spell a player's name the same on every row."
            )
