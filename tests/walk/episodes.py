"""What must hold of a season after every step: its roster, and its Death Match's table."""

from bot.games.saturn.game import SATURN
from bot.season.episode import Stage
from bot.season.game import SEASON


def faults(before, after):
    for stored in after.of(SEASON):
        earlier = before.matches[stored.id].state if stored.id in before.matches else None
        yield from _roster(earlier, stored.state, after.rosters.get(stored.server, ()))
    for server in {stored.server for stored in after.of(SEASON)}:
        yield from _tables(after, server)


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
    steps = [step for step in record.steps if step.event.kind == "eliminated"]
    return {step.number: step.event for step in steps if step.event.player.account}


def _tables(records, server):
    episodes = [stored.state.under_way for stored in records.of(SEASON, server)]
    expected = [episode.table for episode in episodes if episode and episode.stage is Stage.PLAYING]
    running = [each.id for each in records.of(SATURN, server) if each.state.opened.episode and not each.state.is_over]
    if running != expected:
        yield f"Death Match: the tables {running} are running, where the season has {expected}"
