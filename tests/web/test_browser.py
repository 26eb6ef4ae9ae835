"""The page, in a real Chromium."""

import shutil

from browsing import AGAINST_A_BOT, YOUR_TURN, expect, next_turn
from riad.scenarios import read_scenarios, run_scenario


def test_an_edited_module_is_reloaded(serve, visit, house):
    page = visit(serve(seats=AGAINST_A_BOT))
    page.get_by_role("button", name="Work").click()
    coins = page.locator(".board[data-seat='0'] .stock b")
    expect(coins).to_have_text("1")
    house("patch: {values.wage: 7}\ncomponents: {charm: {orb: {title: Glass orb, price: 9 coins}}}")
    expect(coins).to_have_text("7")
    expect(page.locator("#shared")).to_contain_text("Glass orb")
    house("patch: {values.wage: 7 +}")
    expect(page.locator("#faults")).to_contain_text("house.yaml:4:")
    expect(coins).to_have_text("7")
    house("remove: [choices.turn.options.work]")
    expect(page.locator("#cut")).to_contain_text("stops at move 1")
    expect(page.locator("#faults")).to_have_count(0)


def test_markup_stays_text(serve, visit, house):
    markup = "<img src=x onerror=alert(1)><u>Orb</u>"
    house(
        f"title: '{markup}'\ncomponents: {{charm: {{orb: {{title: '{markup}', about: '{markup}', price: 1 coin}}}}}}\n"
        f"state: {{n: {{type: number, title: '{markup}', look: {{group: '{markup}', '{markup}': 1}}}}}}\n"
        f"rules: {{greet: 'after setup do say \"{markup}\"'}}"
    )
    page = visit(serve(seats=AGAINST_A_BOT))
    page.locator(".tile", has_text="Orb").hover()
    for place in ("#shared .tile:last-child", ".panel[data-group*=img] h2", "#log", "#card", "#warnings"):
        expect(page.locator(place)).to_contain_text(markup)
    assert page.locator("img, u").count() == 0


def test_no_hidden_card_is_in_any_response(serve, visit):
    served, responses = serve(seats=AGAINST_A_BOT), []
    page = visit(served)
    page.on("requestfinished", lambda request: responses.append(request.response()))
    for move in ("Dig", "Work", "Dig", "Work"):
        page.locator(".move", has_text=move).click()
        page.wait_for_selector(YOUR_TURN)
    page.locator("#log summary").last.click()
    page.locator("#log details button").last.click()
    expect(page.locator("dialog")).to_be_visible()
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Explain").click()
    for expression in ("player2.hand", "first(deck)"):
        page.get_by_label("Any expression").fill(expression)
        page.keyboard.press("Enter")
        expect(page.locator("dialog")).to_contain_text(f"{expression} depends on something hidden")
    page.get_by_role("button", name="Close").click()
    page.locator("#marks").get_by_role("button", name="Day").click()
    expect(page.locator("#decision")).to_contain_text("Looking back at step 0")
    page.get_by_role("button", name="Save / open").click()
    page.get_by_role("button", name="Download").click()
    expect(page.locator("#refusal")).to_contain_text("holds every secret")
    heard = " ".join(response.text() for response in responses.copy())
    truth = served.table.game.view(None)
    assert [card for card in truth["seats"][0]["hand"] if card not in heard] == []
    assert [card for card in truth["seats"][1]["hand"] + truth["shared"]["deck"] if card in heard] == []


def test_an_author_hands_out_a_tile_and_saves_the_position(serve, visit, vault, house):
    served = serve()
    page = visit(served)
    page.get_by_role("button", name="I am Player 1").click()
    page.get_by_text("1 not possible").click()
    expect(page.locator(".barred .place").first).to_contain_text("game.yaml:")
    page.get_by_role("button", name="Analysis", exact=True).click()
    expect(page.locator(".board[data-seat='1'] .piece:not(.stock)")).to_have_count(2)
    page.get_by_role("button", name="Hand something").click()
    page.get_by_label("Kind").select_option(label="Charm")
    page.get_by_label("How").select_option(label="Put it in the player's worn")
    page.get_by_role("button", name="Hand it over").click()
    expect(page.locator(".board[data-seat='0'] .tile")).to_contain_text("Add 2 to the wage")
    expect(page.locator(".move").first).to_contain_text("gain 3 coins")
    with page.expect_download() as download:
        page.get_by_role("button", name="as a scenario").click()
    path = vault / "scenarios" / download.value.suggested_filename
    download.value.save_as(path)
    shutil.copy(house.path, path.parent)
    assert "lamp" in path.read_text()
    assert run_scenario(read_scenarios(path)[0]).failures == []
    page.get_by_role("button", name="Close").click()
    page.keyboard.press("u")
    expect(page.locator(".board[data-seat='0'] .tile")).to_have_count(0)


def test_the_dialogs_and_the_timeline(serve, visit):
    page = visit(serve("tic-tac-toe"))
    page.locator(".cell", has_text="B2").click()
    expect(page.locator(".cell.offered")).to_have_count(8)
    page.locator(".cell", has_text="B2").click(delay=550)
    expect(page.locator("dialog")).to_contain_text("b2 isn't among those of")
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Save / open").click()
    page.get_by_label("Save this game as").fill("Centre")
    page.keyboard.press("Enter")
    expect(page.locator(".saves")).to_contain_text("Centre")
    page.keyboard.press("Escape")
    page.get_by_role("button", name="New game").click()
    for seat in ("Player 1", "Player 2"):
        page.locator("dialog").get_by_label(seat).select_option("random")
    page.get_by_role("button", name="Start").click()
    expect(page.locator("#decision .reasons")).to_be_visible()
    page.get_by_role("slider").fill("3")
    expect(page.locator(".cell .pawn")).to_have_count(3)
    page.get_by_role("button", name="Save / open").click()
    page.get_by_role("button", name="Open Centre").click()
    expect(page.locator("#step")).to_have_text("Step 1 of 1")


def test_what_a_move_leaves_unchanged_is_not_drawn_again(serve, visit):
    page = visit(serve("asara", seats=AGAINST_A_BOT))
    version = next_turn(page)
    page.evaluate("document.querySelectorAll('#log > *, #boards .block').forEach((each) => { each.isOld = true; })")
    for _ in range(2):  # by then a card has left the hand
        page.locator(".move").first.click()
        version = next_turn(page, version)
    for parts in ("#log > *", "#boards .block"):
        are_old = page.locator(parts).evaluate_all("(all) => all.map((each) => Boolean(each.isOld))")
        assert set(are_old) == {True, False}, parts
