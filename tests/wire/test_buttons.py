"""Buttons that were not drawn for the person, the place or the game."""

from tests.messages import buttons_of


def forged(message, custom_id):
    button = {"type": 2, "style": 2, "label": "x", "custom_id": custom_id}
    return message | {"components": [{"type": 1, "components": [button]}]}


async def test_someone_elses_or_a_made_up_button_shows_and_changes_nothing(discord, players, bot):
    table_message = await players.begin(1, 10, 11)
    first, second = players.in_turn(1)
    elsewhere = (await discord.slash(12, 3, "start")).message
    panel = (await discord.slash(first, 1, "hand")).message
    challenge = (await discord.slash(13, 5, "challenge", player=14)).message
    in_a_dm = (await discord.slash(12, discord.rest.dm_of(12), "me")).message
    await discord.quiet()
    table, before = players.state(1), dict(panel)
    own = next(iter(buttons_of(panel, "ask:").values()))

    attempts = [(second, panel, own), (12, panel, own), (first, table_message, own)]
    attempts += [
        (user, forged(message, custom_id), custom_id)
        for user, message, custom_id in [
            (second, table_message, f"replay:{table.id}"),
            (second, table_message, f"replay_step:{table.id}:0:0"),
            (second, table_message, f"review:{table.id}"),
            (12, table_message, f"hand:{table.id}"),
            (12, elsewhere, f"log:{table.id}"),
            (13, challenge, f"deal:{players.state(5).id}"),
            (12, in_a_dm, f"log:{table.id}"),
            (12, elsewhere, f"join:{table.id}"),
            (first, elsewhere, own),
            (second, table_message, f"forget:0:{first}"),
            (second, table_message, "option:0:0"),
            (second, table_message, f"thread:5:{second}:99:99:99"),
            (first, table_message, f"ask:{table.id}"),
            (first, table_message, f"hand:{'9' * 19}"),
            (first, table_message, "hand:1; DROP TABLE games"),
            (first, table_message, "nothing"),
        ]
    ]
    for user, message, custom_id in attempts:
        answer = await discord.tap(user, message, custom_id=custom_id)
        assert (answer.kind, answer.private) == (4, True), custom_id
        assert not answer.message["components"], custom_id  # a refusal is only a sentence
        assert "_of_" not in answer.text
        assert "went wrong" not in answer.text
    assert not players.state(5).game
    assert "over 100 characters" in (await discord.slash(first, 1, "ask", rank="7" * 6000)).text
    assert (players.state(1).version, panel) == (table.version, before)
    at_themselves = f"target:{table.id}:{first}:{table.seat_of(first)}"
    await discord.tap(first, forged(panel, at_themselves), custom_id=at_themselves)
    assert players.state(1).version == table.version
