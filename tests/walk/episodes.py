"""What must hold of a season after every step: its roster, its results, its final and its table."""

from collections import Counter

from bot.games.hosted.game import HOSTED
from bot.games.saturn.game import SATURN
from bot.season.episode import Stage
from bot.season.game import SEASON
from bot.text import plain


def faults(before, after, shown):
    for stored in after.of(SEASON):
        earlier = before.matches[stored.id].state if stored.id in before.matches else None
        yield from _roster(earlier, stored.state, after.rosters.get(stored.server, ()))
        yield from _rehearsal(before, after, stored)
    for server in {stored.server for stored in after.matches.values()}:
        yield from _tables(after, server)
        yield from _main_matches(after, server)
        yield from _crowning(before.final(server), after.final(server), _in(server, shown))


def _roster(earlier, record, roster):
    seated = [player.account for player in roster if player.account]
    if len(seated) != len(set(seated)):
        yield "roster: somebody has two places"
    was_out = _out(earlier) if earlier else {}
    is_out = _out(record)
    for number in is_out.keys() - was_out.keys():
        if is_out[number].player.account in seated:
            yield f"roster: {is_out[number].player.name} was eliminated, and still has a place"
    for number in was_out.keys() - is_out.keys():
        if was_out[number].place is not None and was_out[number].player.account not in seated:
            yield f"roster: {was_out[number].player.name}'s elimination was taken back, and they have no place"


def _out(record):
    """The people's eliminations, by step."""
    steps = [step for step in record.steps if step.event.kind == "eliminated" and not step.event.is_rehearsed]
    return {step.number: step.event for step in steps if step.event.player.account}


def _rehearsal(before, after, season):
    for event in after.new_events.get(season.id, ()):
        is_rehearsed = event.kind == "eliminated" and event.is_rehearsed
        if is_rehearsed and (before.rosters, before.ledger) != (after.rosters, after.ledger):
            yield "rehearsal: its elimination changed the roster or the garnets"


def _main_matches(records, server):
    for stored in records.main_matches(server)[:-1]:
        if not stored.state.over_since:
            yield f"Main Match: {stored.id} is running, and a later one has begun"
    steps = [step.event for stored in records.of(SEASON, server) for step in stored.state.steps]
    recorded = {step.episode.id for step in steps if step.kind == "recorded"}
    for stored in records.of(HOSTED, server):
        is_cancelled = any(event.kind == "cancelled" for event in stored.events)
        has_ended = stored.state.over_since is not None and not is_cancelled
        if has_ended != (stored.id in recorded):
            yield f"result: {stored.id} has {'ended with no result' if has_ended else 'a result, and has not ended'}"


def _in(server, shown):
    """What was posted in the server."""
    return [each.text for each in shown if each.place and each.place.id == server and each.reader is None]


def _crowning(earlier, final, posted):
    winners = _with_most_games(final)
    if len(winners) > 1:
        yield f"final: {winners} have each won most of its games"
    due = [name for name in winners if name not in _with_most_games(earlier)]
    crownings = [text for text in posted if text.startswith("# 👑")]
    if len(crownings) != len(due) or not all(plain(name) in text for name, text in zip(due, crownings, strict=True)):
        yield f"final: the step should have crowned {due}, and announced {crownings}"


def _with_most_games(final):
    wins = Counter(final.wins) if final else {}
    return [player.short_name for player, won in wins.items() if 2 * won > final.games]


def _tables(records, server):
    episodes = [stored.state.under_way for stored in records.of(SEASON, server)]
    expected = [episode.table for episode in episodes if episode and episode.stage is Stage.PLAYING]
    running = [each.id for each in records.of(SATURN, server) if each.state.opened.episode and not each.state.is_over]
    if running != expected:
        yield f"Death Match: the tables {running} are running, where the season has {expected}"
