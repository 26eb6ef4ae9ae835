"""In Chromium: no slip of the hand makes a move that wasn't meant, shows a secret, or loses a game."""

import pytest

from browsing import AGAINST_A_BOT, YOUR_TURN, expect, next_turn

TWO_PEOPLE = ("human", "human")


def twice(page, target, how):
    """The second comes when the page has already drawn what the first led to."""
    box, version = target.bounding_box(), next_turn(page)
    target.focus()
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    page.evaluate("Object.defineProperty(Event.prototype, 'timeStamp', {get: () => 1e9})")  # however slow the machine
    for count in (1, 2):
        if how == "click":
            page.mouse.down(click_count=count)
            page.mouse.up(click_count=count)
        else:
            page.keyboard.press("Enter")
        if count == 1:
            version = next_turn(page, version, "body:not([aria-busy])")
    page.wait_for_timeout(150)
    assert page.evaluate("document.body.dataset.version") == version


@pytest.mark.parametrize("how", ["click", "enter"])
class TestDoubles:
    def test_the_hand_over_stays_up(self, serve, visit, how):
        served = serve("asara", seats=TWO_PEOPLE, seed=9)
        served("sit", seat=(seat := served.table.game.current_player))
        while True:
            (after := served.table.game.clone()).apply(move := served.table.game.legal_moves()[0])
            if after.current_player != seat and len(served.table.game.legal_moves()) > 1:
                break
            served.play(move)
        page = visit(served)
        twice(page, page.locator(".move").first, how)
        expect(page.locator(".hand-over")).to_be_visible()
        assert served.table.seating.curtain

    def test_the_next_prompt_is_not_answered(self, serve, visit, how):
        served = serve("marrakesh", seats=AGAINST_A_BOT, seed=11)
        page = visit(served)
        page.wait_for_selector(YOUR_TURN)
        steps = len(served.table.games)
        twice(page, page.locator(".offered" if how == "click" else ".move").first, how)
        assert len(served.table.games) == steps + 1 and served.table.game.current_player == 0


def test_a_digit_means_that_number(serve, visit):
    served = serve("goofspiel", seats=AGAINST_A_BOT)
    page = visit(served)
    version = next_turn(page)
    for keys in ("1", "5", "12"):
        page.keyboard.type(keys)
        version = next_turn(page, version)
    bids = [served.table.step(at).name for at, game in enumerate(served.table.games[:-1]) if game.current_player == 0]
    assert bids == ["bid 1", "bid 5", "bid 12"]


def test_two_servers_keep_both_games(serve, visit):
    first, second = serve("tic-tac-toe"), serve("tic-tac-toe")
    first.play("a1")
    second.play("b2")
    expect(visit(second).locator("#notice")).to_contain_text("Another server")
    kept = [each.table.shelf.read(each.table.shelf.current).history[0].name for each in (first, second)]
    assert kept == ["square a1", "square b2"]


def test_the_account_of_a_screened_stock_stays_hidden(serve, visit):
    served = serve("asara", seats=TWO_PEOPLE, seed=9)
    served("sit", seat=(seat := served.table.game.current_player))
    page = visit(served)
    page.locator(f".board[data-seat='{1 - seat}'] .stock", has_text="?").click()
    expect(page.locator("dialog")).to_contain_text(f"only Player {2 - seat} can see this")
    assert "20" not in page.inner_text("dialog")


def test_the_timeline_undo_and_pause_do_what_was_asked(serve, visit):
    served = serve("tic-tac-toe", seats=TWO_PEOPLE)
    served.play("a1", "b2", "c3", "a2")
    page = visit(served)
    page.get_by_role("slider").evaluate(
        "slider => [3, 2, 1].forEach((at) => { slider.value = at; slider.dispatchEvent(new Event('input')); })"
    )
    expect(page.locator("#step")).to_have_text("Step 1 of 4")
    page.keyboard.press("u")
    expect(page.locator("#news")).to_contain_text("You are looking back")
    assert len(served.table.games) == 5
    served("start", seats=list(AGAINST_A_BOT))
    page.get_by_role("button", name="Pause bots").click()
    served.play("a1")
    page.reload()
    expect(page.get_by_role("button", name="Let the random bot move")).to_be_visible()
    assert len(served.table.games) == 2


def test_a_new_game_has_the_focus_and_a_draw_is_a_draw(serve, visit):
    served = serve("tic-tac-toe", seats=TWO_PEOPLE)
    served.play("a1", "b2", "c3", "a2", "c2", "c1", "a3", "b3")
    page = visit(served)
    expect(page.locator("#decision h2")).to_have_text("It is a draw")
    expect(page.locator("#log summary").last).to_contain_text("b1", ignore_case=True)  # the forced last mark
    page.locator("#new").click()
    page.get_by_role("button", name="Start").click()
    expect(page.locator(".move").first).to_be_focused()
