"""Diaries for the spectators."""

from bot.rehearsal.world import add_server
from tests.games.stars.desk import SHORT, TIED_SLIPS
from tests.server import Server


async def test_a_rounds_entries_follow_its_reveal_once(server, gallery):
    alpha, bravo, _ = await server.start(review_rounds=True)
    assert "Spectators read your diary" in server.text(alpha)
    await bravo.send_dm("I trust @everyone")
    assert await server.write(alpha, "What a day") == ""
    await server.play()
    assert server.posts("gallery") == []
    await server.command("reveal")
    (post,) = server.posts("gallery")
    assert post.content.startswith("## Diaries from round 1\n\n**Alpha**\n> What a day\n\n**Bravo**\n> I trust @")
    assert "@everyone" not in post.content
    await server.order("reopen", why="Too soon")
    await server.play()
    await server.command("reveal")
    assert len(server.posts("gallery")) == 1


async def test_slips_votes_and_private_entries_never_go_there(server, gallery):
    alpha, bravo, *_ = await server.start(5, **SHORT)
    for text in ("K3", "bid K9", "ugh fine, put me down for K5 L5", "Private: I am scared", "scared 🔒", "Shown"):
        await bravo.send_dm(text)
    await server.play(*TIED_SLIPS)
    await server.play()
    await alpha.send_dm("Charlie is going home")
    await alpha.send_dm("I vote Charlie")
    assert "not counted" in server.thread("Alpha")[-1].content
    await server.slash(alpha, "vote", player="Charlie")
    await server.slash(bravo, "vote", player="Charlie")
    assert server.text("gallery") == "## Diaries from round 1\n\n**Bravo**\n> Shown"


async def test_an_edited_or_deleted_entry_is_held_back(server, gallery):
    alpha, *_ = await server.start()
    await alpha.user.edit(await alpha.send_dm("Bravo is a snake"), "private")
    await alpha.user.delete(await alpha.send_dm("So is Charlie"))
    await server.play()
    assert server.posts("gallery") == []
    assert server.text(alpha).count("spectators won't see that entry") == 2


async def test_an_entry_edited_before_its_server_is_chosen_is_held_back(server, gallery):
    alpha, *_ = await server.start()
    other = Server(await add_server(server.env, "Planetarium"))
    await other.start([other.guild.add_member(alpha.user), other.world.member("Zulu")])
    entry = await alpha.send_dm("Bravo is a snake")
    question = server.last(alpha)
    await alpha.user.edit(entry, "private")
    await alpha.user.click(question, label="Observatory")
    await alpha.send_dm("What a day")
    await alpha.user.click(server.last(alpha), label="Observatory")
    await server.play()
    assert server.text("gallery") == "## Diaries from round 1\n\n**Alpha**\n> What a day"


async def test_nothing_is_posted_while_a_player_can_read_it(server, gallery):
    alpha, bravo, _ = await server.start()
    server.env.backend.edit_member(server.guild.id, bravo.id, {"role_ids": [server.guild.roles["Spectators"].id]})
    await alpha.send_dm("What a day")
    await server.play()
    assert server.posts("gallery") == []
    assert f"Bravo can read <#{gallery.id}>" in server.log_itself()
    assert f"Bravo can read <#{gallery.id}>" in await server.command("check")


async def test_sharing_is_fixed_for_a_match(server, gallery):
    await server.command("setup", diaries_off=True)
    alpha, *_ = await server.start()
    assert "Spectators" not in server.text(alpha)
    assert "from the next match" in await server.command("setup", diaries=gallery)
    await alpha.send_dm("What a day")
    await server.play()
    assert server.posts("gallery") == []


async def test_the_diaries_need_a_channel_of_their_own(server):
    await server.command("setup")
    for name in ("announcements", "host-log"):
        assert "channel of their own" in await server.command("setup", diaries=server.channel(name))
    assert "no diary will be posted there" in await server.command("setup", diaries=server.general)
