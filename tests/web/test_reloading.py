"""The game follows edits to the rules."""

import json

MOVES = ("work", "work", "work", "dig", "buy", "work")  # Player 1 buys the lamp with two days' wages
DEAR_LAMP = "patch: {components.charm.lamp.price: 3 coins}"


def steps(picture):
    return picture["timeline"]["last"]


def test_the_game_is_replayed_under_the_new_rules(serve, house):
    table = serve()
    table.play(*MOVES)
    house("patch: {values.wage: 10}")
    assert "all 6 moves were replayed" in table("picture")["news"]["notice"]
    assert [seat["coin"] for seat in table.table.game.view(None)["seats"]] == [18, 20]


def test_it_stops_where_a_move_is_no_longer_legal_and_comes_back_when_the_rules_do(serve, house):
    table = serve()
    table.play(*MOVES)
    table("sit", seat=0)
    house(DEAR_LAMP)
    cut = table("picture")
    assert steps(cut) == 4
    assert "stops at move 5: `buy` isn't offered" in cut["news"]["cut"]
    restarted = serve()
    assert steps(restarted("picture")) == 4
    house()
    assert steps(restarted("picture")) == 6


def test_playing_on_from_the_cut_shelves_the_whole_game(serve, house):
    table = serve()
    table.play(*MOVES)
    house(DEAR_LAMP)
    table("pulse")
    assert not table.play("work")["news"]["cut"]
    (kept,) = table("saves")["saves"]
    opened = table("open", name=kept["name"])
    assert steps(opened) == 6 and opened["news"]["other_rules"]
    assert steps(table("reload")) == 4


def test_where_it_stops_tells_nothing_of_another_players_secret_move(serve, house, vault):
    table = serve()
    table.play(*["work"] * 8, "wish 73")
    table("sit", seat=1)
    rules = vault / "game.yaml"
    rules.write_text(rules.read_text().replace("71..73", "[71, 72]"))
    news = table("picture")["news"]
    assert "stops at move 9, a decision of Player 1" in news["cut"] and "73" not in json.dumps(news)
    assert "`wish 73`" in table("analyse", on=True)["news"]["cut"]


def test_a_faulty_file_leaves_the_game_as_it_was_even_across_a_restart(serve, house):
    table = serve()
    table.play(*MOVES)
    house("patch: {values.wgae: 2}")
    for served in (table, serve()):
        seen = served("picture")
        assert steps(seen) == 6
        assert "house.yaml:4:" in seen["news"]["faults"][0] and "wage" in seen["news"]["faults"][0]
    house()
    assert table("picture")["news"]["faults"] == []


def test_a_deleted_module_and_too_few_seats_are_reported(serve, house):
    table = serve()
    table.play("work")
    house.path.unlink()
    assert "no module file" in table("picture")["news"]["trouble"]
    house("patch: {players.min: 3}")
    seen = table("picture")
    assert "for 3 players" in seen["news"]["trouble"] and steps(seen) == 1


def test_a_fault_in_play_is_shown_and_the_move_is_not_made(serve, house):
    house("rules:\n  slip: after turn.work do gain (1 / (my coins - 1) rounded down) coins")
    table = serve()
    table("sit", seat=0)
    assert "divides by 0" in table.refusal("move", move="work")
    assert steps(table("picture")) == 0
