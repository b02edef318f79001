"""`/help` fits who asks, and what is running."""

from tests.cogs.episodes import host, to_the_result, to_the_table
from tests.cogs.test_hosted import collecting, seat
from tests.cogs.test_saturn import resign, sit
from tests.server import said


async def test_before_a_match_it_names_no_game_and_then_fits_each_asker(server):
    alpha, *_ = await seat(server)
    watcher = server.world.member("Watcher")
    for text in (await server.slash(alpha, "help"), said(await alpha.user.slash("help"))):
        assert "No match is running" in text
        assert not any(word in text.lower() for word in ("stars", "bid", "/host"))
    assert "/host status" in await server.slash(server.host, "help")

    await server.command("rules", setting="reserve_slips", value="off")
    await server.command("start")
    for text in (await server.slash(alpha, "help"), await server.write(alpha, "help")):
        assert "`/bid`" in text
        assert not any(word in text for word in ("reserve", "/buy", "/vote", "/host", "submit"))
    watching = await server.slash(watcher, "help")
    assert ("/stars rules" in watching, "/bid" in watching) == (True, False)
    hosting = await server.slash(server.host, "help")
    assert ("/host close" in hosting, "/bid" in hosting) == (True, False)


async def test_a_hand_run_match_has_its_own_help(server):
    alpha, *_ = await collecting(server)
    for text in (await server.slash(alpha, "help"), await server.write(alpha, "help")):
        assert all(word in text for word in ("Open Pass", "`submit`", "`hosts`"))
        assert "/stars" not in text
    watching = await server.slash(server.world.member("Watcher"), "help")
    assert ("Open Pass" in watching, "submit" in watching) == (True, False)


async def test_before_the_challenge_it_tells_those_at_risk_what_comes(server):
    alpha, _, charlie, delta, _ = await to_the_result(server, channel=server.general)
    for text in (await server.slash(charlie, "help"), said(await charlie.user.slash("help"))):
        assert "You are the elimination candidate" in text
    assert "you pick an opponent" in await server.write(charlie, "help")
    assert "may pick you" in await server.slash(delta, "help")
    assert "No match is running" in await server.slash(alpha, "help")
    await host(server, "challenge")
    picking = await server.slash(charlie, "help")
    assert ("The choice is yours" in picking, "Once the hosts" in picking) == (True, False)


async def test_only_a_death_matchs_players_are_told_how_to_move(server):
    alpha, _, charlie, *_ = await to_the_table(server)
    assert "/saturn place" in said(await charlie.user.slash("help"))
    watching = await server.slash(alpha, "help")
    assert f"The board is in <#{server.general.id}>" in watching
    assert not any(word in watching for word in ("/saturn place", "/bid"))


async def test_at_a_table_of_saturn_it_says_what_the_asker_can_do_there(server):
    alpha, _ = await sit(server)
    assert "You are playing Saturn" in await server.slash(alpha, "help")
    assert "You can watch" in await server.slash(server.world.member("Watcher"), "help")
    elsewhere = server.guild.create_text_channel("elsewhere")
    assert "You are playing" not in said(await alpha.slash(elsewhere, "help"))


async def test_typed_help_follows_the_episode_past_the_pick(server):
    alpha, _, charlie, *_ = await to_the_table(server)
    for text in ("help", "/help", "how do i play saturn", "what happens next"):
        playing = await server.write(charlie, text)
        assert ("/saturn place" in playing, "pick" in playing) == (True, False)
    assert "The board is in" in await server.write(alpha, "whose turn is it")
    assert "a host's answer" in await server.write(charlie, "I need help")
    await resign(charlie, server.general)
    for player in (alpha, charlie):
        afterwards = await server.write(player, "help")
        assert ("Charlie lost it" in afterwards, "pick" in afterwards) == (True, False)
    assert "Charlie lost it" in await server.write(alpha, "who got eliminated?")
