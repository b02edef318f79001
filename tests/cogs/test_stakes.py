"""A host who has a stake learns no more than a player, and referees no Death Match of their own."""

import pytest

from bot.cogs import delivery
from bot.store import servers
from tests.cogs.episodes import confirm, host, resign, roster, to_the_result, to_the_table
from tests.cogs.test_past_episodes import first_file
from tests.games.stars.desk import SHORT
from tests.server import NAMES, answers, said

WINNING = ("A5 B5 C5 H5", "D5 E5", "G5 M5")


async def make_host(server, player):
    places = await servers.places(server.bot.db, server.guild.id)
    server.env.backend.add_member_role(server.guild.id, player.id, places[servers.HOST_ROLE])


async def make_owner(server, player):
    server.env.backend.get_guild(server.guild.id).owner_id = player.id
    await server.restart()


async def after_a_private_gift(server):
    """No match has started. Alpha is a host, and Bravo has given Charlie 7 of 20 garnets."""
    await server.command("setup")
    alpha, bravo, charlie = server.players = [server.world.member(name) for name in NAMES[:3]]
    for player in server.players:
        await server.command("add", player=player)
    await server.command("garnets", balance=20)
    await host(server, "settings", gifts="private")
    await make_host(server, alpha)
    assert "You gave" in await server.slash(bravo, "garnets give", player=charlie, amount=7)
    return server.players


async def test_a_private_gift_before_any_match_is_kept_from_a_player_who_reads_the_log(server):
    await after_a_private_gift(server)
    assert "gave" not in server.text("host-log")
    assert "Alpha can read" in await server.command("check")


async def test_no_host_command_shows_a_player_the_private_gifts_of_others(server):
    alpha, _, charlie = await after_a_private_gift(server)
    shown = [
        await server.slash(alpha, "garnets history", player=charlie),
        await server.slash(alpha, "host garnets"),
        await server.slash(alpha, "host garnets", balances="Charlie 1"),
        await server.slash(alpha, "season eliminate", player="Charlie", quit=True),
        await server.slash(alpha, "host garnets", player=charlie, change=10),
    ]
    assert all("20" in text or "30" in text for text in shown), shown
    assert not any(secret in text for text in shown for secret in ("27", "37", "Gift", "With private")), shown
    assert "37" not in server.log_itself()
    assert "Gift" not in first_file(server, await alpha.slash(server.general, "host garnets", season="export"))
    assert "**37** · Charlie" in await server.command("garnets")
    assert "Gift from Bravo" in await server.slash(server.host, "garnets history", player=charlie)


async def test_a_right_guess_at_a_private_balance_is_not_confirmed_in_silence(server):
    alpha, _, charlie = await after_a_private_gift(server)
    assert "nobody's balance" not in await server.slash(alpha, "host garnets", player=charlie, balance=27)
    assert "Set by Alpha" in server.text(charlie)


async def test_a_host_who_lost_does_not_come_back_as_a_substitute(server):
    *_, charlie, _, _ = await to_the_table(server)
    await resign(server, charlie)
    await make_host(server, charlie)
    await server.command("start")
    assert "another host" in await server.slash(charlie, "host substitute", player="Echo", to=charlie, why="Mine")


async def test_a_corrections_preview_leaves_them_out_too(server):
    alpha, *_ = await after_a_private_gift(server)
    await server.command("start")
    newcomer = server.world.member("Hotel")
    (preview,) = answers(await alpha.slash(server.general, "host substitute", player="Charlie", to=newcomer, why="Ill"))
    assert "Hotel: +20" in preview.content
    assert "27" not in said(await alpha.click(preview, label="Confirm"))
    assert "**27** · Hotel" in await server.command("garnets")


async def test_a_seated_host_is_not_shown_the_result_before_a_paced_finale_has_told_it(server):
    alpha, *_ = await server.start(**SHORT, finale_pace=3000)
    await make_host(server, alpha)
    await server.play(*WINNING)
    await server.close()
    amendment = {"player": "Bravo", "round": 1, "bids": "D5 Z5", "why": "Typo"}
    assert "result early" in await server.slash(alpha, "host export")
    assert "result early" in await server.slash(alpha, "host amend", **amendment)
    assert "scored again" in await server.command("amend", **amendment)
    await server.command("reveal")
    assert "To score it again" in await server.slash(alpha, "host export")


async def test_no_look_up_overtakes_the_finale(server, monkeypatch):
    monkeypatch.setattr(delivery, "_back_off", lambda failures, refused: 60)  # simcord would sit through a short one
    alpha, bravo, _ = await server.start(**SHORT)
    await make_host(server, bravo)
    await server.play(*WINNING)
    path = f"/channels/{server.channel('announcements').id}/messages"
    server.env.inject_error("POST", path, status=503, times=None)
    await server.close()
    for name in ("stars standings", "stars report", "status", "garnets balance", "season standings"):
        assert "being posted" in await server.slash(alpha, name), name
    assert "being posted" in said(await alpha.user.slash("garnets history"))
    for name in ("host status", "host export", "host garnets", "season challenge"):
        assert "being posted" in await server.slash(bravo, name), name
    assert "being posted" in await server.slash(bravo, "season token", player="Charlie")
    assert "### Bidding" in await server.slash(alpha, "stars rules")
    assert await server.write(alpha, "standings") == ""
    assert "No match is running" in await server.command("status")
    server.env.backend.faults.clear()
    await server.env.advance_time(120)
    assert "Final standings" in await server.slash(alpha, "stars standings")
    assert "Final standings" in server.text(alpha)


OWN_STEPS = {
    "undo": ("season undo", {}),
    "reopen": ("host reopen", {"why": "Again"}),
    "amend": ("host amend", {"player": "Alpha", "round": 1, "bids": "none", "why": "Typo"}),
    "eliminate": ("season eliminate", {"player": "Delta", "same_episode": True}),
}


@pytest.mark.parametrize("has_lost", [False, True])
async def test_a_host_does_not_referee_their_own_death_match(server, has_lost):
    *_, charlie, _, echo = await to_the_table(server)
    await make_host(server, charlie)
    await make_host(server, echo)
    if has_lost:
        await resign(server, charlie)
        assert "another host" in await server.slash(charlie, "host add", player=charlie)
    assert "another host" in await server.slash(charlie, "host remove", name="Delta")
    for name, options in OWN_STEPS.values():
        assert "another host" in await server.slash(charlie, name, **options), name
        assert "Preview" in await server.slash(echo, name, **options), name


async def test_nor_one_that_is_played_elsewhere(server):
    *_, charlie, _, _ = await to_the_result(server, death_match="elsewhere")
    await make_host(server, charlie)
    for next_step in ({}, {"opponent": "Delta"}, None):
        assert "another host" in await server.slash(charlie, "season eliminate", player="Delta")
        assert "another host" in await server.slash(charlie, "season challenge", candidate="Delta", opponent="Echo")
        if next_step is not None:
            assert "Done" in await server.slash(charlie, "season challenge", **next_step)
    assert "another host" in await server.slash(charlie, "season settings", losers_garnets="go to the winner")
    assert "Preview" in await server.slash(charlie, "season eliminate", player="Charlie")
    await confirm(server, "eliminate", player="Delta")


@pytest.mark.parametrize("step", ["undo", "reopen"])
async def test_the_owner_may_and_everyone_is_told(server, step):
    *_, charlie, _, _ = await to_the_table(server)
    await resign(server, charlie)
    await make_host(server, charlie)
    await make_owner(server, charlie)
    name, options = OWN_STEPS[step]
    (preview,) = answers(await charlie.slash(server.general, name, **options))
    assert "everyone will be told" in preview.content
    assert "Done" in said(await charlie.click(preview, label="Confirm"))
    assert "Charlie" in await roster(server)
    assert "**Charlie** has a part in the Death Match, and as the server's owner" in server.text("announcements")
