"""Who is shown what: before a match starts, and in one that is played without aids."""

from bot.pages import trace
from tests.server import answers, controls

LOOKS = {"rules": {}, "map": {}, "star": {"star": "A"}, "whatif": {"stars": "A B C"}}


async def looks(server, person):
    shown = [answers(await person.slash(server.general, f"stars {name}", **LOOKS[name])) for name in LOOKS]
    return [
        "\n".join(f"{post.content} {[file.description for file in post.attachments]}" for post in posts)
        for posts in shown
    ]


async def tapped(person, post, label):
    (answer,) = (await person.click(post, label=label)).followups
    assert answer.ephemeral
    return answer.content


async def prepare_another_game(server):
    await server.order("map", seed=7)
    assert "Saved" in await server.command("rules", starting_sparks=77)


async def test_what_is_prepared_changes_nothing_that_others_see(server):
    alpha = server.world.member("Alpha")
    await server.command("setup")
    await server.command("add", player=alpha)
    assert "Stars" not in server.text(alpha)
    standard = await looks(server, alpha)
    assert all("This is the standard game" in answer for answer in standard)
    await prepare_another_game(server)
    assert await looks(server, alpha) == standard
    rules, sky, *_ = prepared = await looks(server, server.host)
    assert "77 sparks" in rules
    assert "Standard sky" not in sky
    assert all("Only hosts see it" in answer for answer in prepared)
    assert "Integrations" in await server.command("status")


async def test_between_matches_others_see_the_last_one(server):
    alpha, *_ = await server.start(starting_sparks=33)
    await server.order("cancel")
    last = await looks(server, alpha)
    assert "33 sparks" in last[0]
    assert all("This is the last match" in answer for answer in last)
    await prepare_another_game(server)
    assert await looks(server, alpha) == last
    assert "77 sparks" in (await looks(server, server.host))[0]


async def test_without_aids_only_a_host_with_no_stake_is_given_them(server):
    alpha, bravo = server.world.member("Alpha"), server.world.member("Bravo")
    await server.start([alpha, bravo], setting="aids", value="off")
    await server.play("A5 B5", "B5 C5")
    spectator = server.world.member("Spectator")
    for name, options in {"standings": {}, "whatif": {"stars": "A B"}, "report": {}}.items():
        assert "without aids" in await server.slash(alpha, f"stars {name}", **options)
        assert "without aids" in await server.slash(spectator, f"stars {name}", **options)
        assert "❌" not in await server.slash(server.host, f"stars {name}", **options)
    assert "⭐Alpha" in await server.slash(server.host, "stars star", star="A")
    assert "To score it again" in await server.command("export")
    assert [button.label for button in controls(server.last(alpha))] == ["Bid", "Finish round 2"]
    assert "⭐" not in await tapped(alpha, server.last("size-2"), "All stakes")
    assert "⭐Alpha" in await tapped(server.host, server.last("size-2"), "All stakes")


async def test_a_host_who_plays_has_no_aids_either(server):
    await server.start([server.host, server.world.member("Alpha")], setting="aids", value="off")
    await server.play("A5 B5", "B5 C5")
    assert "without aids" in await server.slash(server.host, "stars standings")
    assert "without aids" in await server.command("export")


async def test_the_rest_of_a_reveal_is_a_tap_away_and_a_what_if_takes_bids(server):
    alpha, bravo, _ = await server.start()
    await server.play("A5 B5", "B4 C5")
    standings = await server.slash(bravo, "stars standings")
    assert await tapped(bravo, server.last("announcements"), "Standings") == standings
    assert await tapped(bravo.user, server.last(bravo), "Standings") == standings
    assert "**E:** no stakes" in await tapped(bravo, server.last("size-2"), "All stakes")
    as_bids = await server.slash(alpha, "stars whatif", bids="H5 I5")
    assert await server.slash(alpha, "stars whatif", stars="H5 I5") == as_bids
    assert "What if you owned H I" in await server.slash(server.host, "stars whatif", stars="H5 I5")


async def test_saving_a_setting_answers_with_the_rule_that_it_changes(server):
    saved, rule = (await server.command("rules", buy_price=2)).splitlines()
    assert saved == "Saved for the next match: `buy_price` is 2."
    assert "2 garnets" in rule


async def test_the_tracing_page_is_a_tap_away_from_the_map_and_from_a_picture(server):
    picture = ("sky.png", b"\x89PNG\r\n\x1a\n".ljust(2_000_000))
    for options in ({}, {"file": picture}):
        shown = answers(await server.world.command("map", **options))[-1]
        sent = answers(await server.host.click(shown, label="Trace a map from a picture"))[-1]
        (file,) = sent.attachments
        assert server.file(file).decode() == trace.page()


async def test_the_hosts_are_shown_the_running_match_s_settings(server):
    await server.start(reminders=False)
    assert "No reminders" in await server.command("rules")
    await server.command("rules", reminders=True)
    assert "No reminders" not in await server.command("rules")
