"""Each player's thread under the host log."""

import sqlite3
from contextlib import closing

import pytest

from bot.confessionals import MOST_PICTURE_BYTES
from tests.cogs.test_host import set_bot_permissions
from tests.server import DAY


def attach(server, player, *files):
    return server.env.backend.store_attachments(player.user.dm_channel.id, files)


async def test_a_message_and_its_outcome_make_one_post_in_its_writers_thread(server):
    alpha, bravo, _ = await server.start()
    before = server.log_itself()
    for text in ("What a day", "A5 B5", "bid C9"):
        await alpha.send_dm(text)
    await bravo.send_dm("D5 E5")
    diary, placed, refused = [post.content for post in server.thread("Alpha")]
    assert "> What a day" in diary
    assert "> A5 B5\n✅" in placed
    assert "> bid C9\n❌" in refused
    assert len(server.thread("Bravo")) == 1
    assert server.log_itself() == before


async def test_pictures_are_passed_on_within_the_stated_size(server):
    alpha, *_ = await server.start()
    files = attach(server, alpha, ("plan.png", b"small"), ("huge.png", bytes(MOST_PICTURE_BYTES)), ("a.exe", b"no"))
    await alpha.send_dm("", attachments=files)
    (post,) = server.thread("Alpha")
    assert [(file.filename, server.file(file)) for file in post.attachments] == [("plan.png", b"small")]
    assert "huge.png, a.exe" in post.content
    assert "8 MB" in server.last(alpha).content


async def test_a_picture_that_has_gone_holds_nothing_up(server):
    alpha, *_ = await server.start()
    (file,) = attach(server, alpha, ("plan.png", b"small"))
    await alpha.send_dm("Look", attachments=[{**file, "url": file["url"] + "-gone"}])
    (post,) = server.thread("Alpha")
    assert "plan.png" in post.content
    assert not post.attachments


@pytest.mark.parametrize("lacking", ["create_public_threads", "send_messages_in_threads"])
async def test_without_threads_everything_goes_in_the_log(server, lacking):
    alpha, *_ = await server.start()
    set_bot_permissions(server, **{lacking: False})
    log = server.env.backend.get_channel(server.channel("host-log").id)
    own = next(overwrite for overwrite in log.overwrites if overwrite.target_id == server.bot.user.id)
    own.allow &= ~type(server.bot.get_guild(server.guild.id).me.guild_permissions)(**{lacking: True}).value
    server.env.backend.set_overwrite(log.id, own)
    await server.env.settle()
    await alpha.send_dm("A5 B5")
    assert "> A5 B5" in server.log_itself()
    assert not server.channel("host-log").threads


async def test_a_refused_thread_falls_back_to_the_log(server):
    alpha, *_ = await server.start()
    server.env.inject_error("POST", f"/channels/{server.channel('host-log').id}/threads", status=403, code=50013)
    await alpha.send_dm("A5 B5")
    assert "> A5 B5" in server.log_itself()


async def test_a_deleted_thread_is_replaced(server):
    alpha, *_ = await server.start()
    await alpha.send_dm("first")
    server.env.backend.delete_channel(server.channel("host-log").threads[0].id)
    await alpha.send_dm("second")
    assert ["second" in post.content for post in server.thread("Alpha")] == [True]


async def test_a_thread_opened_just_before_a_crash_is_found_again(server):
    alpha, *_ = await server.start()
    await alpha.send_dm("first")
    path = server.bot.db.path

    async def forget():
        with closing(sqlite3.connect(path)) as db, db:
            db.execute("DELETE FROM threads")

    await server.restart(forget)
    await alpha.send_dm("second")
    assert len(server.thread("Alpha")) == 2


async def test_no_thread_is_opened_where_a_player_can_read(server):
    alpha, _ = await server.start([server.world.member("Alpha"), server.host])
    await alpha.send_dm("A5 B5")
    assert not server.channel("host-log").threads


async def test_stand_ins_share_one_thread(server):
    await server.command("setup")
    await server.command("add", stand_ins=3)
    await server.command("start")
    await server.env.advance_time(DAY + 10)
    assert len(server.thread("The stand-ins")) == 6
