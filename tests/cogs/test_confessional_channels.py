"""Players who bid in a channel of their own."""

import discord
import pytest
from simcord.backend.models import Overwrite

from bot.cogs import inbox
from bot.store import servers, ties
from tests.cogs.episodes import confirm, host, season
from tests.cogs.test_stakes import make_host
from tests.games.stars.desk import SHORT, TIED_SLIPS
from tests.server import DAY, HOUR, NAMES, answers, controls, said

VIEW = discord.Permissions(view_channel=True).value
SEES = discord.PermissionOverwrite(view_channel=True)


def own(server, player):
    return server.guild.channels[f"confessional-{player.name}"]


def heard(server, player):
    return server.text(f"confessional-{player.name}")


async def say(server, player, text, channel=None, **options):
    """Write in their channel, and return what the bot answered there."""
    channel = channel or own(server, player)
    sent = await player.send(channel, text, **options)
    return "\n".join(message.content for message in channel.history() if message.id > sent.id)


async def set_sight(server, channel, member, *, sees):
    allow, deny = (VIEW, 0) if sees else (0, VIEW)
    server.env.backend.set_overwrite(channel.id, Overwrite(member.id, 1, allow, deny))
    await server.env.settle()


async def placed(server, seat):
    return " ".join(map(str, (await server.match()).slips_of(seat)))


async def seated(server, players=3):
    await server.command("setup")
    server.players = [server.world.member(name) for name in NAMES[:players]]
    for player in server.players:
        await server.command("add", player=player)
    return server.players


async def with_channels(server, players=3, **rules):
    await seated(server, players)
    assert "Made" in await server.command("setup", confessional_channels=True)
    await server.command("garnets", balance=3)
    if rules:
        await server.command("rules", **rules)
    assert "has started" in await server.command("start")
    return server.players


def private_channel(server, name, *members, **options):
    overwrites = {server.guild.default_role: discord.PermissionOverwrite(view_channel=False), server.bot.user: SEES}
    return server.guild.create_text_channel(name, overwrites=overwrites | dict.fromkeys(members, SEES), **options)


@pytest.fixture
async def blind(server):
    """The application has no Message Content intent."""
    return server


@pytest.fixture
async def server(server, request):
    server.reads_channels = "blind" not in request.fixturenames
    await server.restart()
    return server


async def test_a_made_channel_is_for_its_player_the_hosts_and_the_bot(server):
    alpha, bravo, _ = await with_channels(server)
    channel = server.bot.get_channel(own(server, alpha).id)
    hosts = (await servers.places(server.bot.db, server.guild.id))[servers.HOST_ROLE]
    allowed = {target.id for target, overwrite in channel.overwrites.items() if overwrite.view_channel}
    assert allowed == {alpha.id, hosts, server.bot.user.id}
    assert channel.overwrites_for(channel.guild.default_role).view_channel is False
    assert "No seated player lacks" in await server.command("setup", confessional_channels=True)
    assert "no other role" in await server.command("check")
    assert f"<@{bravo.id}>" in heard(server, bravo) and "Round 1" in heard(server, bravo)
    assert "Round 1" not in server.text(bravo)


async def test_a_bid_is_answered_where_it_was_sent_and_both_places_share_the_caps(server):
    alpha, bravo, _ = await with_channels(server)
    receipt = await say(server, alpha, "bid A5 B5 C5")
    assert "Placed" in receipt and f"<@{alpha.id}>" not in receipt
    assert "Placed" in await server.write(alpha, "bid D5")
    assert "Not placed" in await server.write(alpha, "bid A1")
    assert "D5" not in heard(server, alpha)
    assert "D 5" in await say(server, alpha, "status")
    assert "placed `A5 B5 C5`" in server.text("host-log")
    await bravo.slash(own(server, bravo), "bid", bids="E1")
    assert "E1" in heard(server, bravo) and "E1" not in server.text(bravo)


async def test_reminders_and_briefings_go_there_and_ping(server):
    alpha, *_ = await with_channels(server)
    await server.to_deadline(-HOUR / 2)
    reminder = own(server, alpha).history()[-1]
    assert "Reminder" in reminder.content and reminder.raw_mentions == [alpha.id]
    await server.to_deadline()
    assert "ound 2" in own(server, alpha).history()[-1].content
    assert "Reminder" not in server.text(alpha)


async def test_talk_with_the_hosts_gets_no_answer_no_reaction_and_no_copy(server):
    alpha, *_ = await with_channels(server)
    channel = own(server, alpha)
    assert await say(server, server.host, "bid A5", channel) == ""
    question = await server.host.send(channel, "How is it going?")
    assert await say(server, alpha, "who owns C?", reply_to=question) == ""
    assert await say(server, alpha, f"{server.host.mention} maybe A5?") == ""
    assert await say(server, alpha, "I trust nobody at all today") == ""
    assert not any(message.reactions for message in channel.history())
    assert "trust nobody" not in server.text("host-log")
    assert await placed(server, 0) == ""
    assert "Not placed" in await say(server, alpha, "bid A5 B5 C", reply_to=question)
    assert "Placed" in await say(server, alpha, "bid B2", reply_to=question)
    assert "Placed" in await say(server, alpha, f"{server.host.mention} bid C2")
    assert await placed(server, 0) == "B2 C2"


async def test_only_the_player_can_use_a_button_there(server):
    alpha, *_ = await with_channels(server)
    assert "Not placed" in await say(server, alpha, "maybe A5")
    offer = own(server, alpha).history()[-1]
    label = controls(offer)[0].label
    assert "Only the player" in said(await server.host.click(offer, label=label))
    assert await placed(server, 0) == ""
    await alpha.click(offer, label=label)
    assert await placed(server, 0) == "A5"
    assert "Placed" in own(server, alpha).history()[-1].content


async def test_while_a_rival_can_read_it_nothing_sealed_goes_there_and_a_bid_still_counts(server):
    alpha, bravo, _ = await with_channels(server)
    channel = own(server, alpha)
    await set_sight(server, channel, bravo, sees=True)
    assert await say(server, alpha, "bid A5") == ""
    assert await say(server, alpha, "bid B4") == ""
    assert await say(server, bravo, "bid C1", channel) == ""
    assert (await placed(server, 0), await placed(server, 1)) == ("A5 B4", "")
    assert "B 4" in server.text(alpha)
    assert server.text(alpha).count("Bravo can read") == server.text("host-log").count("Bravo can read") == 1
    assert "Bravo has a stake, and can read" in await server.command("check")

    await set_sight(server, channel, bravo, sees=False)
    assert "Placed" in await say(server, alpha, "bid D1")
    assert "again" in server.log_itself()


async def test_a_rival_who_becomes_a_host_is_kept_from_every_other_channel(server):
    alpha, bravo, _ = await with_channels(server)
    await make_host(server, bravo)
    assert await say(server, alpha, "bid A5") == ""
    assert "A 5" in server.text(alpha)
    assert "Placed" in await say(server, bravo, "bid B5")


async def test_the_check_names_the_other_roles_that_can_read(server):
    alpha, *_ = await with_channels(server)
    viewers = server.guild.create_role("Viewers")
    server.env.backend.set_overwrite(own(server, alpha).id, Overwrite(viewers.id, 0, VIEW, 0))
    await server.env.settle()
    assert f"<#{own(server, alpha).id}> can be read by: Viewers" in await server.command("check")


async def test_catching_up_reads_both_places_in_the_order_of_sending(server):
    alpha, *_ = await with_channels(server, stars_per_round=3)

    async def meanwhile():
        await alpha.send(own(server, alpha), "bid A1")
        await alpha.send_dm("bid B1")
        await alpha.send(own(server, alpha), "bid C1")
        await alpha.send_dm("bid D1")
        await server.env.advance_time(DAY + HOUR)

    await server.restart(meanwhile)
    await server.close()
    match = await server.match()
    assert match.round == 2 and [str(slip) for slip in match.slips[1, 0]] == ["A1", "B1", "C1"]
    assert "C 1" in heard(server, alpha) and "Not placed" in server.text(alpha)


async def test_messages_that_are_sent_between_the_two_reads_keep_their_order(server, monkeypatch):
    alpha, *_ = await with_channels(server)
    await alpha.send_dm("bid A1")
    private = alpha.user.dm_channel.id
    unsent = {private: "bid B1", own(server, alpha).id: "bid C1"}
    read = inbox.history

    async def read_and_then_write(bot, channel, after):
        found = await read(bot, channel, after)
        while channel == private and unsent:
            place = next(iter(unsent))
            server.env.backend.create_message(place, alpha.id, unsent.pop(place), broadcast=False)
        return found

    monkeypatch.setattr(inbox, "history", read_and_then_write)
    await server.restart()
    assert await placed(server, 0) == "A1 B1 C1"


async def test_a_deleted_channel_falls_back_to_private_messages(server):
    alpha, *_ = await with_channels(server)
    server.env.backend.delete_channel(own(server, alpha).id)
    await server.env.settle()
    assert "has been deleted" in server.text(alpha) and "has been deleted" in server.log_itself()
    await server.to_deadline()
    assert "ound 2" in server.text(alpha)


@pytest.mark.parametrize("hidden_from", ["bot", "player"])
async def test_a_hidden_channel_falls_back_and_holds_up_no_close(server, hidden_from):
    alpha, *_ = await with_channels(server)
    await set_sight(server, own(server, alpha), alpha if hidden_from == "player" else server.bot.user, sees=False)
    assert "in private instead" in server.text(alpha)
    await server.to_deadline(60)
    assert (await server.match()).round == 2
    assert "ound 2" in server.text(alpha) and server.text(alpha).count("I write to you in private instead") == 1


async def test_an_existing_channel_is_tied_and_untied(server):
    alpha, bravo, _ = await server.start()
    channel = private_channel(server, "alphas-room", alpha, server.host)
    await server.env.settle()
    assert await say(server, alpha, "bid A1", channel) == ""
    assert "confessional" in await server.command("add", player=alpha, channel=channel)
    assert "is your confessional now" in server.text("alphas-room")
    assert "Choose another" in await server.command("add", player=bravo, channel=channel)
    assert "own channels" in await server.command("add", player=bravo, channel=server.channel("host-log"))
    assert "Placed" in await say(server, alpha, "bid B1", channel)
    await say(server, alpha, "The hosts cannot read this room", channel)
    assert "cannot read this room" in server.text("host-log")

    await server.restart()
    assert "Untied" in await server.command("setup", confessional_channels=False)
    assert "I no longer read" in server.text(alpha)
    assert await say(server, alpha, "bid C1", channel) == ""
    await server.close()
    assert [str(slip) for slip in (await server.match()).slips[1, 0]] == ["B1"]


async def test_the_panel_matches_a_category_and_previews_the_pairs(server):
    alpha, bravo, charlie = await seated(server)
    category = server.guild.create_category("Confessionals")
    first = private_channel(server, "one", alpha, category=category)
    second = private_channel(server, "two", bravo, category=category)
    private_channel(server, "alliance", alpha, charlie, category=category)
    await server.env.settle()
    (panel,) = answers(await server.world.command("status"))
    screen = answers(await server.host.click(panel, label="Confessional channels"))[-1]
    preview = answers(await server.host.select(screen, [category], custom_id="ties:match:0"))[-1]
    assert f"Alpha: <#{first.id}>" in preview.content and "No one channel fits Charlie" in preview.content
    assert await ties.every(server.bot.db) == []
    await server.host.click(preview, label="Confirm")
    pairs = {(tie.account, tie.channel) for tie in await ties.every(server.bot.db)}
    assert pairs == {(alpha.id, first.id), (bravo.id, second.id)}

    (panel,) = answers(await server.world.command("status"))
    screen = answers(await server.host.click(panel, label="Confessional channels"))[-1]
    await server.host.select(screen, [str(alpha.id)], custom_id="ties:untie:0")
    assert [tie.account for tie in await ties.every(server.bot.db)] == [bravo.id]


async def test_a_substitute_gets_their_own_and_the_leavers_places_nothing(server):
    alpha, *_ = await with_channels(server)
    golf = server.world.member("Golf")
    await server.order("substitute", player="Alpha", to=golf, why="Ill")
    assert "Placed" not in await say(server, alpha, "bid A5")
    assert await placed(server, 0) == ""
    assert "Placed" in await say(server, golf, "bid B5")
    assert await placed(server, 0) == "B5" and "B 5" not in heard(server, alpha)


async def test_the_pick_final_words_and_the_next_episodes_submissions_work_there(server):
    alpha, bravo, charlie, delta, _ = await with_channels(server, 5, **SHORT)
    await server.play(*TIED_SLIPS)
    await server.close()
    await alpha.click(own(server, alpha).history()[-1], label="Charlie")
    await bravo.slash(own(server, bravo), "vote", player="Charlie")
    await host(server, "challenge", channel=server.general)
    assert "Delta" in await say(server, charlie, f"I pick {delta.mention}")
    await charlie.click(own(server, charlie).history()[-1], label=controls(own(server, charlie).history()[-1])[0].label)
    assert (await season(server)).latest.opponent.name == "Delta"
    await confirm(server, "eliminate", player="Delta")
    assert "final words" in await say(server, delta, "Well played, all")
    assert await say(server, delta, "Bye") == ""

    await host(server, "match", name="Open Pass")
    await host(server, "collect", prompt="Your deck?", when="4h")
    assert "not submitted" in await say(server, alpha, "hi")
    assert await say(server, alpha, "one moment") == ""
    assert "Submitted" in await say(server, alpha, "submit red")
    assert "Submitted" not in await say(server, delta, "submit red")
    assert "Your deck?" in heard(server, bravo) and "Your deck?" in heard(server, charlie)


async def test_without_the_intent_a_mention_works_and_the_rest_is_answered_once_a_round(blind, server):
    alpha, *_ = await with_channels(server)
    assert "I can't read that" in await say(server, alpha, "bid A5")
    assert await say(server, alpha, "bid A5") == ""
    assert "Placed" in await say(server, alpha, f"{server.bot.user.mention} bid B5")
    assert await placed(server, 0) == "B5"
    assert "Message Content Intent" in await server.command("status")
    await server.env.advance_time(DAY + HOUR)
    assert "I can't read that" in await say(server, alpha, "bid A5")


async def test_a_message_in_any_other_channel_costs_no_query_and_no_request(server, monkeypatch):
    alpha, *_ = await with_channels(server)
    monkeypatch.setattr(server.bot, "db", None)  # any query would raise
    before = len(server.env.http_requests)
    message = await alpha.send(server.general, "bid A5")
    await alpha.edit(message, "bid A4")
    await alpha.delete(message)
    monkeypatch.undo()
    assert len(server.env.http_requests) == before and await placed(server, 0) == ""


async def test_the_check_finds_a_player_who_sees_no_command_and_a_role_out_of_reach(server):
    await server.start()
    assert "commands" not in await server.command("check")
    everyone = server.bot.get_guild(server.guild.id).default_role.permissions
    everyone.update(use_application_commands=False)
    managers = discord.utils.get(server.bot.get_guild(server.guild.id).roles, name="Managers")
    allowed = discord.Permissions(manage_guild=True, use_application_commands=True)
    server.env.backend.edit_role(server.guild.id, managers.id, {"permissions": allowed.value})
    server.env.backend.edit_role(server.guild.id, server.guild.id, {"permissions": everyone.value})
    cast = server.guild.create_role("Cast")
    await server.command("setup", cast=cast)
    server.env.backend.edit_role(server.guild.id, cast.id, {"position": 99})
    await server.env.settle()
    checked = await server.command("check")
    assert "Alpha, Bravo and Charlie can't see my commands" in checked
    assert f"My role is below <@&{cast.id}>" in checked


async def test_a_tie_ends_with_its_season(server):
    await seated(server)
    await server.command("setup", confessional_channels=True)
    await server.command("garnets", balance=3)
    assert "channels are untied" in await server.order("garnets", season="reset")
    assert await ties.every(server.bot.db) == []


async def test_saturn_in_a_confessional_is_not_taken_for_a_restore(server):
    alpha, *_ = await with_channels(server)
    await alpha.slash(own(server, alpha), "saturn start", stand_ins=1, first=alpha)
    await server.env.advance_time(30)
    await server.restart()
    await server.env.advance_time(30)
    assert "restored from a backup" not in server.text("host-log")


@pytest.mark.parametrize("change", ["none", "tie again", "untie", "move"])
async def test_a_bid_whose_event_was_dropped_outlasts_any_change_of_the_tie(server, monkeypatch, change):
    alpha, *_ = await with_channels(server)
    other = private_channel(server, "other", alpha, server.host)
    with monkeypatch.context() as deaf:
        deaf.setitem(server.bot._connection.parsers, "MESSAGE_CREATE", lambda event: None)
        await alpha.send(own(server, alpha), "bid A5")
    assert await placed(server, 0) == ""
    if change == "untie":
        await server.command("setup", confessional_channels=False)
    elif change != "none":
        await server.command("add", player=alpha, channel=other if change == "move" else own(server, alpha))
    await server.close()
    assert (await server.match()).last.stakes[0] == {"A": 5}


async def test_changing_a_bid_is_answered_and_changing_talk_is_not(server):
    alpha, *_ = await with_channels(server)
    channel = own(server, alpha)
    await alpha.edit(await alpha.send(channel, "helo"), "hello")
    await alpha.delete(await alpha.send(channel, "oops"))
    assert "never places" not in heard(server, alpha)
    await alpha.edit(await alpha.send(channel, "bid A1"), "never mind")
    await alpha.delete(await alpha.send(channel, f"{server.bot.user.mention} B1"))
    assert heard(server, alpha).count("never places") == 2


async def test_spectators_get_only_what_is_marked_as_diary(server, gallery):
    alpha, *_ = await with_channels(server)
    await say(server, alpha, "Sorry, I was at the hospital")
    await say(server, alpha, "Diary: I fear Bravo")
    await server.close()
    assert "I fear Bravo" in server.text("gallery") and "hospital" not in server.text("gallery")


async def test_tying_an_open_channel_warns(server):
    alpha, *_ = await server.start()
    assert "Bravo and Charlie can read" in await server.command("add", player=alpha, channel=server.general)


@pytest.mark.parametrize("loss", ["history", "channel"])
async def test_a_bid_that_cannot_be_read_after_downtime_is_asked_for_again(server, loss):
    alpha, *_ = await with_channels(server)
    channel = own(server, alpha)
    the_bot = server.bot.user.id

    async def meanwhile():
        await alpha.send(channel, "bid A5 B5")
        if loss == "channel":
            server.env.backend.delete_channel(channel.id)
        else:
            history = discord.Permissions(read_message_history=True).value
            server.env.backend.set_overwrite(channel.id, Overwrite(the_bot, 1, VIEW, history))

    await server.restart(meanwhile)
    await server.env.advance_time(60)
    assert server.text(alpha).count("any that got no receipt") == 1
    assert "Placed" in await server.write(alpha, "bid A5 B5")


async def test_a_substitutes_preview_names_a_rivals_channel_that_they_can_read(server):
    _, bravo, charlie = await with_channels(server)
    golf = server.world.member("Golf")
    await set_sight(server, own(server, bravo), golf, sees=True)
    preview = await server.order("substitute", player="Alpha", to=golf, why="Ill")
    assert f"Golf can read <#{own(server, bravo).id}>" in preview
    assert str(own(server, charlie).id) not in preview


async def test_a_command_shows_the_whole_receipt_in_a_channel_that_gets_none(server):
    alpha, bravo, _ = await with_channels(server)
    assert "B5" not in said(await alpha.slash(own(server, alpha), "bid", bids="B5"))
    await set_sight(server, own(server, alpha), bravo, sees=True)
    assert "C5" in said(await alpha.slash(own(server, alpha), "bid", bids="C5"))


async def test_talk_with_a_person_is_not_interrupted_for_a_word(server):
    alpha, bravo, _ = await with_channels(server)
    question = await server.host.send(own(server, alpha), "How is it going?")
    assert await say(server, alpha, "bid wars are scary lol", reply_to=question) == ""
    assert await say(server, alpha, f"{bravo.mention} will vote with me, who owns C?") == ""
    for order in ("bid A9", "bid A B C", "bid max on a and b"):
        assert "Not placed" in await say(server, alpha, order, reply_to=question)


async def test_a_refused_read_of_a_channel_that_still_takes_posts_moves_nobody(server):
    alpha, *_ = await with_channels(server)
    server.env.inject_error("GET", f"/channels/{own(server, alpha).id}/messages", status=403, code=50001, times=None)
    await server.to_deadline(60)
    assert (await server.match()).round == 2
    assert "won't let me read" in server.log_itself()
    assert "private instead" not in server.log_itself()


async def test_a_mention_of_the_bots_own_role_is_for_the_bot(server):
    alpha, *_ = await with_channels(server)
    (role,) = [role for role in server.bot.get_guild(server.guild.id).roles if role.managed]
    assert "Unspent sparks" in await say(server, alpha, f"{role.mention} status")
