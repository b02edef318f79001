"""`erase`, on databases that the real bot wrote."""

import asyncio
import json
import shutil
import sqlite3
import stat
import sys
from contextlib import closing
from datetime import date
from pathlib import Path

import pytest

from bot import erasing
from bot.__main__ import main
from bot.cli.run import alone_on
from bot.games.saturn.game import SATURN
from bot.games.stars.rules.phase import Phase
from bot.rehearsal.world import add_server
from bot.store import schema
from tests.cogs.test_saturn import resign
from tests.games.stars.desk import SHORT
from tests.server import Server, answers

SAVED = Path(__file__).parents[1] / "saved_matches"
SOMEBODY = "123456789012345678"
needs_file_modes = pytest.mark.skipif(sys.platform == "win32", reason="Files take their folder's permissions there")


@pytest.fixture
def database(tmp_path, monkeypatch):
    monkeypatch.setenv("STARS_DATABASE", str(tmp_path / "stars.db"))
    return tmp_path / "stars.db"


@pytest.fixture
def released(database):
    """A database from the first release, with its games marked as over, and one of its players."""
    shutil.copy(SAVED / "schema-1.db", database)
    sql(database, "UPDATE matches SET live = 0")
    return str(sql(database, "SELECT account FROM seats")[0][0])


def sql(path, statement, *parameters):
    with closing(sqlite3.connect(path)) as db, db:
        return db.execute(statement, parameters).fetchall()


def tables(path):
    names = sql(path, "SELECT name FROM sqlite_master WHERE type = 'table'")
    return {name: sql(path, f"SELECT * FROM {name}") for (name,) in names}


def traces(path, number, *words):
    """Each table or file that holds the id, as text or as SQLite's eight bytes, or one of the words."""
    contents = {file.name: file.read_bytes() for file in path.parent.glob(f"{path.name}*")}
    contents |= {name: str(rows).encode() for name, rows in tables(path).items()}
    needles = [number.to_bytes(8), str(number).encode(), *(word.encode() for word in words)]
    return [(where, needle) for where, data in contents.items() for needle in needles if needle.lower() in data.lower()]


async def erase(server, *arguments):
    async def while_stopped():
        assert main(["erase", *map(str, arguments), "--yes"]) == 0

    await server.restart(while_stopped)


async def finished_match(server):
    players = await server.start(3, **SHORT, buy_rounds="1", end_players=2)
    await server.play("B2 A2 buy", "B2 N5 V5", "")
    await server.play("I1 H1 P1", "U5", "")
    assert (await server.match()).phase is Phase.FINISHED
    return players


async def leave_traces_everywhere(server, database):
    """Quillon hosts, plays both games, gives, is talked about, declines, and has posts stuck on their way."""
    managers = [role for role in server.guild.roles.values() if role.name == "Managers"]
    quillon = server.guild.add_member(server.env.create_user("xq_user", global_name="Quillon"), roles=managers)
    bravo = server.world.member("Bravo")
    charlie = server.world.member("Charlie")
    await server.slash(quillon, "host setup")
    for player in (quillon, bravo):
        await server.command("add", player=player)
    await server.slash(quillon, "host garnets", balance=5, why="zebra crossing")
    await server.slash(quillon, "garnets give", player=bravo, amount=1)
    await server.slash(bravo, "garnets give", player=quillon, amount=2)
    await server.slash(quillon, "host start")
    await quillon.send_dm("maybe A5 B5?")
    await quillon.send_dm("hosts, where is my zebra?")
    await quillon.send_dm("is a zebra allowed?")
    sql(database, "INSERT OR IGNORE INTO threads VALUES (1, ?, ?, 2)", quillon.id, server.guild.id)
    await server.slash(quillon, "host close", why="zebra time")
    await server.order("substitute", player="Quillon", to=charlie, why=f"QUILLON (<@{quillon.id}>) is away")
    await server.order("substitute", player="Charlie", stand_in=True, why="Asked")
    await server.order("cancel", why="Asked")
    await server.command("start")
    log = server.channel("host-log").id
    server.env.inject_error("POST", f"/channels/{log}/messages", status=403, code=50013, times=None)
    server.close_private_messages(quillon)
    await quillon.send_dm("zebra " * 330)
    await server.slash(quillon, "host garnets", player=bravo, change=1, why="zebra stripes")
    await server.slash(quillon, "host close", why="zebra again")
    await server.slash(quillon, "host pause", why="zebra")
    await server.order("cancel", why="xq_user asked")
    await server.command("garnets", season="reset")
    for starter, opponent in ((quillon, bravo), (bravo, charlie)):
        await server.slash(starter, "saturn start", opponent=opponent)
        await opponent.click(server.last("general"), label="Join")
        await server.slash(quillon, "saturn cancel", player=starter)
    sql(database, "INSERT INTO seasons VALUES (?, 1)", server.guild.id)
    sql(database, "INSERT INTO ties VALUES (?, ?, 3, 4, NULL)", server.guild.id, quillon.id)
    sql(database, "INSERT INTO declines VALUES (?, ?, 'Quillon')", server.guild.id, quillon.id)
    sql(database, "INSERT OR IGNORE INTO left_seats SELECT account, match, '2026-01-01' FROM seats WHERE NOT live")
    empty = [name for name, rows in tables(database).items() if not rows]
    assert empty == [], "Give each new table a row here, so that erasing is tested on it"
    return quillon, bravo


async def test_an_erased_account_is_in_no_table_and_no_byte(server, database):
    quillon, bravo = await leave_traces_everywhere(server, database)
    others = f"SELECT id, account, name, amount FROM garnets WHERE account != {quillon.id}"
    ledger = sql(database, others)

    async def while_stopped():
        assert main(["erase", "--account", str(quillon.id), "--yes"]) == 0
        assert traces(database, quillon.id, "Quillon", "xq_user", "zebra") == []
        assert traces(database, quillon.user.dm_channel.id) == []

    await server.restart(while_stopped)
    assert sql(database, others) == ledger
    assert await asyncio.to_thread(main, ["verify"]) == 0
    history = await server.slash(bravo, "garnets history")
    assert "Gift from (erased)" in history
    assert "Set by (erased) ·" in history


async def test_an_erased_server_is_in_no_table_and_its_neighbour_is_untouched(server, database):
    other = Server(await add_server(server.env, "Elsewhere"))
    await other.start([other.world.member("Yankee"), other.world.member("Zulu")])
    neighbour = tables(database)
    quillon, _ = await leave_traces_everywhere(server, database)

    async def while_stopped():
        assert main(["erase", "--server", str(other.guild.id), "--yes"]) == 2
        assert main(["erase", "--server", str(server.guild.id), "--yes"]) == 0
        assert traces(database, server.guild.id, "Observatory", "Bravo", str(quillon.id)) == []
        assert tables(database) == neighbour

    await server.restart(while_stopped)


async def test_a_match_with_two_erased_players_can_be_exported_amended_and_reopened(server, database, tmp_path):
    alpha, bravo, charlie = await finished_match(server)
    result = (await server.match()).result
    *_, balance = await server.balances()
    written = [len(server.posts(player)) for player in (alpha, bravo)]
    await erase(server, "--account", alpha.id)
    await erase(server, "--account", bravo.id)
    assert (await server.match()).result == result
    assert await server.balances() == [0, 0, balance]
    standings = await server.slash(charlie, "stars standings")
    assert "Erased player 1" in standings
    assert "Erased player 2" in standings
    for file in answers(await server.world.command("export"))[0].attachments:
        (tmp_path / file.filename).write_bytes(server.file(file))
    assert await asyncio.to_thread(main, ["verify", str(tmp_path), str(database)]) == 0

    await server.order("amend", player="Erased player 1", round=1, bids="B2 A2", why="Asked")
    await server.order("reopen", why="Asked")
    match = await server.match()
    assert match.phase is Phase.BIDDING
    assert not match.done
    assert "Erased player 1" in await server.command("status")
    await server.to_deadline()
    assert (await server.match()).last.round == 2
    assert [len(server.posts(player)) for player in (alpha, bravo)] == written
    for table in ("garnets", "seats"):
        assert sql(database, f"SELECT DISTINCT account FROM {table}") == [(charlie.id,)]
    assert sql(database, "SELECT * FROM outbox") == []
    assert await asyncio.to_thread(main, ["verify"]) == 0


async def test_no_stand_in_takes_an_erased_players_place_in_a_rematch(server, database):
    alpha = server.world.member("Alpha")
    bravo = server.world.member("Bravo")
    await server.slash(alpha, "saturn start", opponent=bravo, first=alpha)
    await bravo.click(server.last("general"), label="Join")
    await resign(alpha, server.general)
    await erase(server, "--account", alpha.id)
    await bravo.click(server.last("general"), label="Rematch")
    table = (await server.bot.hosting.latest(SATURN, server.guild.id)).state
    assert not table.is_over
    assert not table.players
    assert str(alpha.id) not in server.last("general").content


def test_an_account_is_found_in_any_event_and_a_name_breaks_none():
    account = int(SOMEBODY)
    namesake = {"account": 7, "name": "Vote", "username": "other"}
    events = [
        {"players": [{"account": account, "name": "Vote (voter)", "username": "voter"}, namesake]},
        {"kind": "future", "payer": account, "owed": {SOMEBODY: 3}},
        {"how": "vote", "by": {"account": 8, "name": "Host", "why": "Vote devoted"}},
    ]
    person = erasing.Person(account, set(erasing.names_in(events, account)))
    placeholder = erasing.PLACEHOLDERS + 1
    assert erasing.from_match(events, person) == [
        {"players": [{"account": placeholder, "name": "Erased player 1", "username": ""}, namesake]},
        {"kind": "future", "payer": placeholder, "owed": {str(placeholder): 3}},
        {"how": "vote", "by": {"account": 8, "name": "Host", "why": "(erased) devoted"}},
    ]


@pytest.mark.parametrize(("typed", "code"), [(None, 1), ("y", 1), ("erase", 0)])
def test_it_previews_and_erases_only_when_confirmed(released, database, monkeypatch, capsys, typed, code):
    monkeypatch.setattr("sys.stdin.isatty", lambda: typed is not None)
    monkeypatch.setattr("builtins.input", lambda prompt: typed)
    assert main(["backup"]) == 0
    schema.back_up_daily(database, date(2026, 1, 1))
    before = tables(database)
    assert main(["erase", "--account", released]) == code
    printed = capsys.readouterr().out
    assert "Match events: take the person out of" in printed
    assert (tables(database) == before) == (code == 1)
    assert ("Delete this backup" in printed) == (code == 0)
    assert (schema.daily_backups(database) == []) == (code == 0)


def test_a_name_with_no_id_beside_it_can_be_given(released, database):
    sql(database, "UPDATE garnets SET reason = 'Set by Old Nick: for luck'")
    assert main(["erase", "--account", SOMEBODY, "--name", "old nick", "--yes"]) == 0
    assert sql(database, "SELECT DISTINCT reason FROM garnets") == [("Set by (erased)",)]


def test_a_damaged_event_hides_nobody(released, database):
    sql(database, "UPDATE events SET data = ? WHERE number = 1", json.dumps({"account": int(released)})[:-1])
    assert main(["erase", "--account", released, "--yes"]) == 0
    assert traces(database, int(released)) == []


def test_each_refusal_says_why_and_changes_nothing(released, database, capsys):
    def refusal(*arguments):
        assert main(["erase", *arguments, "--yes"]) == 2
        return capsys.readouterr().err

    sql(database, "UPDATE matches SET live = 1 WHERE game = 'saturn'")
    before = tables(database)
    server = str(sql(database, "SELECT server FROM matches")[0][0])
    channel = str(sql(database, "SELECT id FROM places WHERE slot = 'host-log'")[0][0])
    assert "still running: saturn match" in refusal("--account", released)
    assert "`/host cancel`" in refusal("--server", server)
    assert "use --server" in refusal("--account", server)
    assert "a channel or a role" in refusal("--account", channel)
    assert "holds nothing about" in refusal("--account", SOMEBODY)
    assert "holds nothing about" in refusal("--server", released)
    assert "goes with --account" in refusal("--server", server, "--name", "Sam")
    assert "is empty" in refusal("--account", released, "--name", " ")
    with alone_on(database):
        assert "The bot is running" in refusal("--account", released)
    assert tables(database) == before


@pytest.mark.parametrize("text", ["Alpha", "12", "9" * 19, "0" * 18, "١" * 18])
def test_what_is_no_id_is_refused(text, capsys):
    with pytest.raises(SystemExit):
        main(["erase", "--account", text])
    assert "is no Discord id" in capsys.readouterr().err


@needs_file_modes
@pytest.mark.parametrize(("name", "folder_mode"), [("when-stars-align", 0o700), ("shared", 0o755)])
def test_files_that_are_open_to_others_are_tightened(tmp_path, name, folder_mode):
    folder = tmp_path / name
    folder.mkdir()
    folder.chmod(0o755)
    for file in ("stars.db", "stars.db.lock", "stars-20260101-120000.db"):
        Path(shutil.copy(SAVED / "schema-1.db", folder / file)).chmod(0o644)
    with closing(sqlite3.connect(folder / "stars.db")) as reader:
        reader.executescript("PRAGMA journal_mode=WAL; SELECT * FROM matches")
        schema.migrate(folder / "stars.db")
        modes = [stat.S_IMODE(file.stat().st_mode) for file in folder.iterdir()]
    assert modes == [0o600] * 6
    assert stat.S_IMODE(folder.stat().st_mode) == folder_mode


@needs_file_modes
def test_run_makes_a_private_folder(tmp_path, monkeypatch):
    def stop_before_connecting(*arguments, **options):
        raise KeyboardInterrupt

    monkeypatch.setattr("bot.client.build", stop_before_connecting)
    monkeypatch.setenv("DISCORD_TOKEN", "token")
    monkeypatch.setenv("STARS_DATABASE", str(tmp_path / "new" / "stars.db"))
    assert main(["run"]) == 130
    assert stat.S_IMODE((tmp_path / "new").stat().st_mode) == 0o700
