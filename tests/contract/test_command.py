"""What `verify` says of damage that belongs to no one game."""

import shutil

import pytest

from bot.__main__ import main
from tests.cli.test_erase import SAVED, sql

FIRST = "(SELECT data FROM events AS own WHERE own.match = events.match AND number = 0)"
SECOND = FIRST.replace("= 0", "= 1")


@pytest.mark.parametrize(
    ("damage", "words"),
    [
        ("DELETE FROM events", "all of its events are missing"),
        ("DELETE FROM events WHERE number < 2", "events 0 to 1 are missing"),
        ("UPDATE events SET data = json_remove(data, '$.at')", "because of started > at. Field required"),
        ("UPDATE events SET data = CAST(x'ff' AS TEXT)", "event 0 can't be read, because of its text"),
        (f"UPDATE events SET data = {FIRST} WHERE number = 2", "event 2 (started) does not fit those before it"),
        (f"UPDATE events SET data = {SECOND} WHERE number = 0", "no match can begin with event 0"),
        ("UPDATE matches SET game = 'chess'", "this release has no such game"),
        (
            """UPDATE events SET data = json_set(data, '$.ball[2]', 99) WHERE data LIKE '%"moved"%'""",
            "could not have played",
        ),
    ],
)
def test_it_says_what_is_wrong(tmp_path, capsys, damage, words):
    database = shutil.copy(SAVED / "schema-1.db", tmp_path)
    sql(database, damage)
    assert main(["verify", database]) == 1
    assert words in capsys.readouterr().out
