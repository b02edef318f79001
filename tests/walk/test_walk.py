from collections import Counter

from tests.walk.commands import COMMANDS, in_tree
from tests.walk.walk import walk

SEEDS = (1, 9, 30, 24, 21, 2, 4, 5)
"""The first three always run. The rest run only if a change to the bot or the walk has left a milestone unreached.

Only a multiple of 3 is likely to reach a champion.
"""
LEAST_WALKS = 3
LENGTH = 250
MILESTONES = {
    "purchase",
    "reserve placed",
    "post in a confessional channel",
    "retreat from a rival",
    "stars struck",
    "stars substituted",
    "stars amended",
    "stars reopened",
    "stars voted",
    "stars ended",
    "stars called",
    "stars answered",
    "used ask",
    "used reply",
    "used bid",
    "used whatif",
    "used done",
    "saturn moved",
    "season eliminated",
    "hosted submitted",
    "hosted published",
    "used submit",
    "season recorded",
    "season game_won",
    "champion",
    "peek by /host status",
    "submission shown to its own seat",
    "submission shown to the hosts",
    "submission shown to a reveal",
    "secret shown to its own seat",
    "secret shown to the hosts",
    "secret shown to a reveal",
    "secret shown to the spectators",
}


async def test_every_command_has_a_generator(server):
    assert in_tree(server.bot).keys() == COMMANDS.keys(), "Each command needs an entry in tests/walk/commands.py"


async def test_sparks_garnets_secrets_and_replays_hold_after_every_step(tmp_path):
    reports = []
    happened = Counter()
    for seed in SEEDS:
        report = await walk(tmp_path / f"{seed}.db", seed, LENGTH)
        assert not report.faults, report.story()
        reports.append(report)
        happened += report.happened
        if len(reports) >= LEAST_WALKS and happened.keys() >= MILESTONES:
            break
    assert MILESTONES - happened.keys() == set()
    never_used = set.intersection(*(report.unused for report in reports))
    print(f"{len(reports)} walks never used: {', '.join(sorted(never_used)) or 'nothing'}")
