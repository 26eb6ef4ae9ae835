"""Seats, secrets, undo, saves and analysis, through the server's requests."""

import json
import random
import threading

import pytest

from riad.bots.at_table import nearest_lineup
from riad.saves import SavedGame, replay
from riad.web.faces import ref_of
from riad.web.picture import picture

AGAINST_A_BOT = ("human", "random")
ALL_DAY = ["work"] * 8


def hand(served, seat):
    return served.table.game.view(None)["seats"][seat]["hand"]


def coins(picture, seat):
    return picture["board"]["seats"][seat]["stocks"][0]["items"][0]["amount"]


def texts(answer):
    return [remark["text"] for remark in answer["remarks"]]


def test_a_bot_moves_only_for_its_own_seat(serve):
    table = serve(seats=AGAINST_A_BOT)
    assert "isn't a bot's" in table.refusal("bot")
    assert table("move", move="work")["decision"] is None
    assert "another player's" in table.refusal("move", move="work")
    assert "no person plays Player 2" in table.refusal("sit", seat=1)
    assert table("bot")["decision"]["prompt"] == "What do you do?"


def test_people_play_on_while_the_bots_get_ready(serve, monkeypatch):
    started, go = threading.Event(), threading.Event()

    def slow_lineup(*arguments):
        arguments[-1](1, 4)
        started.set()
        go.wait(60)
        return nearest_lineup(*arguments)

    monkeypatch.setattr("riad.web.seating.nearest_lineup", slow_lineup)
    table = serve(seats=AGAINST_A_BOT)
    started.wait(60)
    table("move", move="work")
    waiting = table("bot")
    assert (waiting["fitting"], waiting["current"]) == (25, 1)
    go.set()
    table.table.seating.prepare_bots(table.table.rules).result(60)
    assert table("bot")["current"] == 0


def test_between_two_people_the_screen_holds_neither_hand(serve):
    table = serve()
    seated = json.dumps(table("sit", seat=0))
    assert all(card in seated for card in hand(table, 0)) and not any(card in seated for card in hand(table, 1))
    curtain = table("move", move="dig")
    assert (curtain["viewer"], curtain["decision"], coins(curtain, 0)) == (None, None, 0)
    assert not any(card in json.dumps(curtain) for card in hand(table, 0) + hand(table, 1))
    assert "take the seat" in table.refusal("why-line", line=0)
    assert "another player's" in table.refusal("move", move="work")


def test_a_game_without_secrets_needs_no_curtain(serve):
    table = serve("tic-tac-toe")
    assert table("move", move="square b2")["viewer"] == 1


def test_a_secret_pick_shows_only_once_all_have_picked(serve):
    table = serve()
    table.play(*ALL_DAY, "wish 73")
    seen = table("sit", seat=1)
    assert "73" not in json.dumps([seen["board"], seen["log"]])
    assert "73" in json.dumps(table("move", move="wish 71")["log"])


@pytest.mark.parametrize(("game", "modules"), [("asara", ["all"]), ("marrakesh", ["all"]), ("kuhn-poker", [])])
def test_no_picture_of_a_shipped_game_names_a_piece_that_the_seat_cannot_place(serve, game, modules):
    table, chooser, hidden = serve(game, modules, AGAINST_A_BOT).table, random.Random(3), 0
    pieces = table.rules.machine.pieces
    while not table.game.is_over and len(table.games) < 200:
        if len(table.games) % 10 == 1:
            seen, state = json.dumps(picture(table)), table.game.position.state
            unknown = [piece for piece in table.rules.model.pieces if not pieces.known_to(state, piece.id) & 2]
            assert [piece.name for piece in unknown if f'"{ref_of(piece)}"' in seen] == []
            hidden += len(unknown)
        table.games.append(table.game.clone())
        table.game.apply(chooser.choice(table.game.legal_moves()))
    assert hidden


def test_an_order_on_an_old_picture_is_not_carried_out(serve):
    table = serve("tic-tac-toe")
    old = table.table.version
    table("move", move="square b2")
    assert table.attempt("move", move="square a1", version=old)[0] == 409
    assert len(table.table.games) == 2


def test_undo_takes_back_a_move_but_stops_at_a_draw_except_in_analysis(serve):
    table = serve()
    after = table.play("work")
    assert (coins(after, 0), coins(table("back", to=after["undo"]["to"]), 0)) == (1, 0)
    drawn = table.play("dig")
    assert drawn["undo"]["to"] is None and "Player 1 has since seen" in drawn["undo"]["why_not"]
    assert "Undo stops here" in table.refusal("back", to=0)
    table("back", to=table("analyse", on=True)["undo"]["to"])
    assert len(hand(table, 0)) == 2


def test_the_timeline_shows_the_past_without_changing_the_game(serve):
    table = serve()
    table.play(*ALL_DAY)
    table("sit", seat=0)
    past = table("picture", at=3)
    assert (coins(past, 0), coins(past, 1), past["decision"]) == (2, 1, None)
    assert past["timeline"]["marks"] == [{"at": 0, "text": "Day"}, {"at": 8, "text": "Night"}]
    assert coins(table("picture"), 0) == 4
    assert "before going back" in table("back", to=3)["news"]["notice"]
    assert table("open", name=table("saves")["saves"][0]["name"])["timeline"]["last"] == 8


def test_a_restart_loses_nothing(serve):
    first = serve()
    first.play("work", "dig", "work")
    again = serve(seed=99)
    assert again.table.game.history == first.table.game.history
    assert again("picture")["viewer"] is None


def test_a_damaged_autosave_is_kept_and_a_new_game_begins(serve, tmp_path):
    serve().play("work")
    (tmp_path / "saves" / "table.json").write_text('{"format": 1, "se')
    assert "ends too soon" in serve()("picture")["news"]["notice"]
    assert [file.read_text() for file in (tmp_path / "saves").glob("*unreadable.json")] == ['{"format": 1, "se']


def test_a_game_goes_on_when_it_cannot_be_saved_and_says_so(serve, tmp_path):
    (tmp_path / "saves").write_text("a file where the folder should be")
    after = serve().play("work")
    assert coins(after, 0) == 1 and "isn't being saved" in after["news"]["notice"]


def test_save_and_open(serve):
    table = serve()
    table.play("work")
    assert table("save", name="Tuesday") == {"exists": False, "warning": ""}
    table("start", seats=["human", "random", "human"], seed="7")
    assert table("save", name="Tuesday") == {"exists": True}
    assert len(table("saves")["saves"]) == 2
    opened = table("open", name="Tuesday")
    assert (len(opened["players"]), coins(opened, 0)) == (2, 1)


def test_a_save_leaves_the_server_only_when_it_has_no_secrets_left(serve):
    table = serve()
    assert "holds every secret" in table.refusal("download")
    assert "holds every secret" in table.refusal("scenario")
    assert table.play(*ALL_DAY, "wish 71", "wish 72")["winners"] == [0, 1]
    assert replay(SavedGame.from_text(table("download")["text"])).game.scores == [4, 4]


def test_neither_a_request_nor_a_file_can_name_a_bot_that_runs_code(serve, tmp_path):
    code = tmp_path / "mine.py"
    code.write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    table = serve()
    assert "there is no bot" in table.refusal("start", seats=["human", f"{code}:Bot"])
    save = json.loads(table.table.saved().to_text()) | {"seats": ["human", f"{code}:Bot"]}
    assert table("upload", name="theirs.json", text=json.dumps(save))["players"][1]["bot"] == "greedy"
    assert table.table.seating.prepare_bots(table.table.rules).result(60).names[1] == "greedy"
    assert not (tmp_path / "ran").exists()


def test_gifts_survive_a_reload_and_a_restart_and_can_be_undone(serve, house):
    table = serve()
    assert "only in analysis" in table.refusal("give", seat=0, gift="5 money.coin")
    table("analyse", on=True)
    table("give", seat=0, gift="50 money.coin")
    given = table("give", seat=0, gift="charm.lamp to worn")
    assert [move["name"] for move in given["decision"]["moves"]] == ["work", "dig", "buy"]
    assert coins(table("move", move="work"), 0) == 50 + 1 + 2
    house("patch: {values.wage: 4}")
    assert coins(table("picture"), 0) == 50 + 4 + 2
    again = serve()
    assert coins(again("analyse", on=True), 0) == 56
    for expected in (50, 50, 0):
        assert coins(again("back", to=again("picture")["undo"]["to"]), 0) == expected
    assert again.table.game.view(None)["shared"]["shop"] == ["lamp", "crown"]


@pytest.mark.parametrize(
    ("seat", "gift", "why"),
    [
        (0, "-1 money.coin", "has only 0 coin"),
        (0, "3 score.points", "no stock of"),
        (0, "charm.orb to worn", "no component"),
        (0, "charm.lamp to hand", "no zone"),
        (2, "1 money.coin", "no Player 3"),
        (0, "everything", "is no gift"),
    ],
)
def test_a_senseless_gift_is_refused(serve, seat, gift, why):
    table = serve()
    table("analyse", on=True)
    assert why in table.refusal("give", seat=seat, gift=gift)
    assert len(table.table.games) == 1


def test_a_gift_may_not_leave_a_player_without_a_move(serve, house):
    house("patch: {components.charm.crown.price: 2 coins}")
    table = serve()
    table("analyse", on=True)
    table("give", seat=0, gift="2 money.coin")
    table("move", move="buy")
    assert "with no move" in table.refusal("give", seat=0, gift="-1 money.coin")


def test_explanations_name_the_file_and_line(serve, vault):
    table = serve()
    (barred,) = table("sit", seat=0)["decision"]["barred"]
    place = barred["remarks"][0]["place"]
    assert (barred["words"], place["source"]) == ("buy", "pay charm.price")
    assert (vault / "game.yaml").read_text().splitlines()[place["line"] - 1].strip() == "pay charm.price"
    table.play("work", "work", "work", "work", "buy", "work", "work")
    table("sit", seat=0)
    assert "lamp" in " ".join(texts(table("why-line", line=0)))
    assert texts(table("how-much", text="wage"))[0] == "wage = 3"
    assert any("lamp" in text and "makes it 3" in text for text in texts(table("why-amount", seat=0, words="coin")))
    assert "wages" in table.refusal("how-much", text="wages + ")
    assert not any(card in json.dumps(table("how-much", text="player2.hand")) for card in hand(table, 1))


def test_copies_that_are_offered_by_number_are_not_also_barred(serve, house):
    house(
        "components: {charm: {ring: {copies: 2, price: nothing}}}\n"
        "state: {shine: {type: number, per: charm}}\n"
        "rules:\n"
        "  one_shines: after setup do set shine[ring] to 1\n"
        "  rubbing: |\n"
        "    offer rub in turn\n"
        "      choose charm from shop\n"
        "      choose effort from 1..3\n"
        "      require effort < 3\n"
    )
    decision = serve().play("house/rub")["decision"]
    assert len(decision["moves"]) == 4 and decision["barred"] == []
