"""What a table tells its players, and finding the table that a command means."""

from bot.games.saturn import posts
from bot.games.saturn.picture import painting
from bot.rehearsal.transcript import Recorder
from tests.cogs.test_saturn import resign, sit, table
from tests.server import HOUR, answers, controls, said


async def test_the_picker_carries_the_board_and_the_board_has_the_rules(server):
    alpha, _ = await sit(server)
    board = server.last("general")
    assert said(await server.world.member("Watcher").click(board, label="Rules")).endswith(posts.RULES)
    picker = answers(await alpha.click(board, label="Small"))[-1]
    (before,) = map(server.file, picker.attachments)
    outer = controls(picker)[2]
    assert outer.options[4].label.endswith("holds")
    chosen = answers(await alpha.select(picker, ["small outer 5"], custom_id=outer.custom_id))[-1]
    (after,) = map(server.file, chosen.attachments)
    assert "Pushed 15 east" in chosen.attachments[0].description and after != before


async def test_a_board_whose_picture_is_refused_gives_its_gauges_in_words(server):
    alpha, _ = await sit(server)
    assert "gauge" not in server.last("general").content
    server.env.inject_error("POST", f"/channels/{server.general.id}/messages", status=400, code=20009)
    await server.slash(alpha, "saturn place", move="small outer 5")
    assert "Middle gauge (limit 26.5, east is +): " in server.last("general").content
    server.env.inject_error("PATCH", "/webhooks/*", status=403, code=400001)
    assert "Middle gauge (limit 26.5, east is +): " in await server.slash(alpha, "saturn board")


async def test_so_does_one_whose_picture_cannot_be_drawn(server, monkeypatch, logged_errors):
    monkeypatch.delattr(painting, "Canvas")
    await sit(server)
    assert "Middle gauge (limit 26.5, east is +): " in server.last("general").content
    logged_errors.clear()


async def test_suggestions_are_marked_unless_the_table_turns_marks_off(server):
    async def suggested(player):
        (choice,) = await player.autocomplete(server.general, "saturn place", "move", "large outer 9")
        return choice["name"], choice["value"]

    alpha, _ = await sit(server)
    assert await suggested(alpha) == ("💥 large outer 9 · 9 points · falls", "large outer 9")
    await server.slash(alpha, "saturn cancel")
    alpha, _ = await sit(server, marks=False)
    assert await suggested(alpha) == ("large outer 9 · 9 points", "large outer 9")


async def test_stand_ins_in_a_row_share_one_post(server):
    alpha = server.world.member("Alpha")
    await server.slash(alpha, "saturn start", stand_ins=3, first=alpha)
    recorder = Recorder(server.env, "")
    await server.slash(alpha, "saturn pass")
    assert len(recorder.said[server.general.id]) == 1
    heading, *moves = server.last("general").content.splitlines()[:5]
    assert heading.endswith("turn 5")
    assert [move.split()[1] for move in moves] == [player.name.split()[0] for player in (await table(server)).players]


async def test_the_notice_of_a_takeover_outlasts_the_stand_ins_move(server):
    alpha, _ = await sit(server)
    await server.slash(alpha, "saturn takeover")
    assert "Vega (computer) takes Alpha's seat" in server.last("general").content
    assert (await table(server)).turn == 2


async def test_resigning_asks_first(server):
    alpha, _ = await sit(server)
    assert "not playing" in await server.slash(server.host, "saturn resign")
    (question,) = answers(await alpha.slash(server.general, "saturn resign"))
    assert "Nothing was changed" in said(await alpha.click(question, label="Keep playing"))
    assert not (await table(server)).position.moves
    assert "You have resigned" in await resign(alpha, server.general)
    assert (await table(server)).next.winners == (1,)


async def test_an_unknown_action_does_not_resign(server):
    alpha, _ = await sit(server)
    (question,) = answers(await alpha.slash(server.general, "saturn resign"))
    stored = server.env.backend.get_message(server.general.id, question.id)
    button = stored.components[0]["components"][0]
    button["custom_id"] = button["custom_id"].replace("resign", "shuffle")
    assert "does not work" in said(await alpha.click(question, label="Resign"))
    assert not (await table(server)).position.moves


async def test_the_board_after_the_end_is_the_result(server):
    alpha, bravo = await sit(server)
    watcher = server.world.member("Watcher")
    await resign(alpha, server.general)
    assert "**Bravo** wins" in await server.slash(watcher, "saturn board")
    assert "That game is over" in await server.slash(bravo, "saturn pass")
    await server.slash(watcher, "saturn start")
    assert "**Bravo** wins" in await server.slash(bravo, "saturn board")
    await server.env.advance_time(2 * HOUR)
    assert "is open" in await server.slash(bravo, "saturn board")
    elsewhere = server.guild.create_text_channel("elsewhere")
    assert "no such table" in said(await bravo.slash(elsewhere, "saturn board"))


async def test_a_typed_move_that_fits_two_tables_gets_a_button_for_each(server):
    alpha = server.world.member("Alpha")
    assert "more than one" not in await server.slash(alpha, "saturn start", stand_ins=1, first=alpha)
    assert "more than one" in await server.slash(alpha, "saturn start", stand_ins=1, first=alpha)
    for preview, answer in ((True, "It **holds**"), (False, "Alpha placed small outer 5")):
        (question,) = answers(await alpha.slash(server.general, "saturn place", move="small outer 5", preview=preview))
        assert answer in said(await alpha.click(question, label=controls(question)[1].label))
    (question,) = answers(await alpha.slash(server.general, "saturn pass"))
    assert [button.label[:9] for button in controls(question)] == ["1. Turn 1", "2. Turn 3"]
    assert "Alpha passed" in said(await alpha.click(question, label=controls(question)[0].label))
    assert "resigns at once" in await server.slash(alpha, "saturn resign")


async def test_somebody_who_has_played_only_saturn_can_see_their_garnets_in_private(server):
    alpha, _ = await sit(server)
    await server.command("garnets", player=alpha, balance=2)
    assert "has 2 garnets" in said(await alpha.user.slash("garnets balance"))
    await resign(alpha, server.general)
    assert "**+2**" in said(await alpha.user.slash("garnets history"))
    stranger = server.world.member("Stranger")
    assert "Use that in the server" in said(await stranger.user.slash("garnets balance"))
