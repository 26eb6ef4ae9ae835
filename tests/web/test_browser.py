"""The page, in a real Chromium."""

import random
import shutil

import pytest

from riad.scenarios import read_scenarios, run_scenario

playwright = pytest.importorskip("playwright.sync_api", reason="the tests in a browser need Playwright")
expect = playwright.expect
expect.set_options(timeout=30_000)

BROWSERS = ("chromium", "chromium-browser", "google-chrome", "chrome")
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
AGAINST_A_BOT = ("human", "random")
YOUR_TURN = "body:not([aria-busy]) :is(.move, #decision .reasons)"


@pytest.fixture(scope="module")
def browser():
    path = next(filter(None, map(shutil.which, BROWSERS)), None)
    if path is None:
        pytest.skip(f"the tests in a browser need one of these on PATH: {', '.join(BROWSERS)}")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture
def visit(browser):
    """Opens a table's page on a laptop's screen. No script may fail, and nothing may come from elsewhere."""
    context = browser.new_context(viewport={"width": 1366, "height": 768}, reduced_motion="reduce")
    mishaps = []

    def open_page(served):
        page = context.new_page()
        page.on("pageerror", mishaps.append)
        page.on("request", lambda each: each.url.startswith(served.address) or mishaps.append(each.url))
        page.goto(served.address)
        page.wait_for_selector("#decision h2")
        return page

    yield open_page
    context.close()
    assert mishaps == []


NEXT_TURN = """async ([seen, yourTurn]) => {
    for (let tries = 0; document.body.dataset.version === seen || !document.querySelector(yourTurn); tries += 1) {
        if (tries > 6000) throw new Error(`the game is stuck: ${document.getElementById("news").innerText}`);
        await new Promise((resolve) => setTimeout(resolve, 5));
    }
    const keys = [...document.querySelectorAll(".move[aria-keyshortcuts]")].map((move) => move.ariaKeyShortcuts);
    return [document.body.dataset.version, document.querySelectorAll(".offered").length, keys];
}"""


def play_until(page, done):
    """Chooses at random: mostly by key, and now and then by a click on a thing. Gives the number of such clicks."""
    chooser, clicks = random.Random(1), 0
    version, things, keys = page.evaluate(NEXT_TURN, [None, YOUR_TURN])
    while not done():
        if things and chooser.random() < 0.1:
            page.locator(".offered").nth(chooser.randrange(things)).click()
            clicks += 1
        else:
            page.keyboard.press(chooser.choice(keys))
        version, things, keys = page.evaluate(NEXT_TURN, [version, YOUR_TURN])
    return clicks


def fits(page):
    sizes = "[...document.querySelectorAll('html, #shared, #boards')].map(each => each.scrollWidth - each.clientWidth)"
    return page.evaluate(sizes) == [0, 0, 0] and page.evaluate("document.documentElement.scrollHeight") == 768


def test_asara_is_played_to_its_end(serve, visit):
    served = serve("asara", seats=AGAINST_A_BOT, settings={"values.years": "2"})
    page = visit(served)
    assert play_until(page, lambda: served.table.game.is_over)
    game = served.table.game
    expect(page.locator("#decision h2")).to_contain_text(f"Player {game.winners[0] + 1}")
    expect(page.locator("#decision .total td")).to_have_text([str(score) for score in game.scores])
    expect(page.locator(".stack")).to_have_count(sum(len(seat["towers"]) for seat in game.view(None)["seats"]))
    assert fits(page)


def test_a_season_of_marrakesh_with_every_module(serve, visit):
    served = serve("marrakesh", ["all"], AGAINST_A_BOT)
    page = visit(served)
    assert play_until(page, lambda: served.table.game.view(None)["shared"]["season_number"] == 2)
    expect(page.locator("#headlines")).to_contain_text("Season 2")
    expect(page.locator(".board[data-seat='0'] .graph .node")).to_have_count(13)
    expect(page.locator(".track")).to_have_count(3)
    assert fits(page)
    before = page.inner_text("main")
    page.reload()
    page.wait_for_selector(YOUR_TURN)
    assert page.inner_text("main") == before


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
        f"title: '{markup}'\ncomponents: {{charm: {{orb: {{title: '{markup}', about: '{markup}', price: nothing}}}}}}\n"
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
    page.locator("#log button").last.click()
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
    page.get_by_role("button", name="Hand it over").click()
    expect(page.locator(".board[data-seat='0'] .tile")).to_contain_text("modify wage add 2")
    expect(page.locator(".move").first).to_contain_text("gain 3 coins")
    with page.expect_download() as download:
        page.get_by_role("button", name="as a scenario").click()
    path = vault / "scenarios" / download.value.suggested_filename
    download.value.save_as(path)
    shutil.copy(house.path, path.parent)
    assert "lamp" in path.read_text()
    assert run_scenario(read_scenarios(path)[0]).failures == []
    page.keyboard.press("u")
    expect(page.locator(".board[data-seat='0'] .tile")).to_have_count(0)


def test_the_dialogs_and_the_timeline(serve, visit):
    page = visit(serve("tic-tac-toe"))
    page.locator(".cell", has_text="B2").click()
    expect(page.locator(".cell.offered")).to_have_count(8)
    page.locator(".cell", has_text="B2").click()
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
