"""In Chromium: an author tries a module in analysis mode, and edits it meanwhile."""

import re
import shutil
from pathlib import Path

import pytest

from browsing import AGAINST_A_BOT, YOUR_TURN, expect
from riad.scenarios import read_scenarios, run_scenario

CARAVANSERAI = Path(__file__).parents[2] / "examples" / "caravanserai.yaml"
ORB = "components: {charm: {%s: {price: 1 coin, rules: modify wage add 5}}}"


def hand_over(page, kind, what, how=None, amount=None):
    page.get_by_role("button", name="Hand something").click()
    page.get_by_label("Kind").select_option(label=kind)
    page.get_by_label("What").select_option(label=what)
    if how:
        page.get_by_role("combobox", name="How").select_option(label=how)
    if amount:
        page.get_by_label("How many").fill(amount)
    page.get_by_role("button", name="Hand it over").click()


@pytest.fixture
def marrakesh(serve, visit):
    served = serve("marrakesh", [CARAVANSERAI], AGAINST_A_BOT, seed=5)
    served("analyse", on=True)
    page = visit(served)
    page.wait_for_selector(YOUR_TURN)
    return served, page


@pytest.fixture
def orb(serve, visit, house):
    """The vault, where Player 1 has been handed the module's orb and has worked once."""
    house(ORB % "orb")
    served = serve()
    served("analyse", on=True)
    served("give", seat=0, gift="charm.house/orb to worn")
    served.play("work")
    return served, visit(served)


def coins(page):
    return page.locator(".board[data-seat='0'] .stock b")


def test_a_tile_is_put_on_display_then_taken_and_its_effect_accounted_for(marrakesh):
    served, page = marrakesh
    hand_over(page, "Scroll", "Ferry", "Put it on the table: scroll on top, pink, shelf 1")
    expect(page.locator("#shared .tile", has_text="Ferry")).to_have_count(1)
    dinars = served.table.game.view(None)["seats"][0]["dinar"]
    hand_over(page, "Scroll", "Ferry", "Take it as if gained")
    page.locator("dialog").get_by_role("button", name="Gain 3 dinars").click()
    stock = page.locator(".board[data-seat='0'] .stock[data-ref$='.dinar']")
    expect(stock.locator("b")).to_have_text(str(dinars + 3))
    hand_over(page, "Resource", "Dinar", amount="4")
    expect(stock.locator("b")).to_have_text(str(dinars + 7))
    stock.click()
    for words in ("+3", "+4", f"{dinars + 7} dinars"):
        expect(page.locator("dialog")).to_contain_text(words)


def test_a_position_with_a_gift_is_saved_as_it_stands(marrakesh, tmp_path):
    served, page = marrakesh
    served.play(*served.table.game.legal_moves()[:1])
    served("give", seat=0, gift="scroll.13 to scrolls")
    page.reload()
    with page.expect_download() as download:
        page.get_by_role("button", name="as a scenario").click()
    expect(page.locator("dialog")).to_contain_text(f"in one folder with {CARAVANSERAI}")
    download.value.save_as(path := tmp_path / "position.yaml")
    shutil.copy(CARAVANSERAI, tmp_path)
    assert "scroll.13" in path.read_text(encoding="utf-8")
    assert run_scenario(read_scenarios(path)[0]).failures == []


def test_the_words_on_the_screen_are_understood_and_a_refusal_has_values(serve, visit):
    page = visit(serve(seats=AGAINST_A_BOT, settings={"values.wage": "3"}))
    page.locator(".move", has_text="Work").click()
    expect(coins(page)).to_have_text("3")
    page.wait_for_selector(YOUR_TURN)
    page.get_by_role("button", name="Explain").click()
    for typed, answer in (("Dig", "is offered"), ("Lamp", "Buy"), ("crown", "50 coins")):
        page.get_by_label("A move, or a thing").fill(typed)
        page.keyboard.press("Enter")
        expect(page.locator("dialog .remarks")).to_contain_text(answer, ignore_case=True)


def test_a_click_on_a_barred_thing_gives_the_values(serve, visit, house):
    house(
        "patch: {choices.turn.options.buy: 'choose charm from shop where my coins >= total(it.price)'}\n"
        "components: {charm: {ring: {price: 1 coin}}}"
    )
    served = serve(settings={"values.wage": "3"})
    served.play("work", "work", "buy")
    page = visit(served)
    page.locator("#shared .tile", has_text="Crown").click()
    expect(page.locator("dialog .remarks")).to_contain_text(re.compile(r"3.*50|50.*3"))


def test_a_renamed_tile_can_take_the_old_one_s_place(orb, house):
    _, page = orb
    house(ORB % "globe")
    expect(page.locator(".gone")).to_contain_text("orb is gone")
    page.get_by_role("button", name="It is now").click()
    expect(page.locator(".board[data-seat='0'] .tile")).to_contain_text("Globe")
    expect(coins(page)).to_have_text("6")
    expect(page.locator("#cut, .gone")).to_have_count(0)


def test_saving_a_game_that_is_cut_short_warns_and_keeps_it_all(orb, house):
    served, page = orb
    house(ORB % "orb" + "\nremove: [choices.turn.options.work]")
    expect(page.locator("#cut")).to_be_visible()
    page.get_by_role("button", name="Save / open").click()
    page.get_by_label("Save this game as").fill("Cut")
    page.keyboard.press("Enter")
    expect(page.locator("dialog")).to_contain_text("only a part of this game")
    assert served.table.shelf.read("Cut").history[-1].name == "work"


def test_a_gift_just_after_an_edit_is_made(orb, house):
    served, page = orb
    page.get_by_role("button", name="Hand something").click()
    page.route("**/api/pulse", lambda route: route.fulfill(json={"version": version}))
    version = served.table.version
    house(ORB % "orb" + "\npatch: {values.wage: 2}")
    served("pulse")
    page.get_by_role("combobox", name="To").select_option(label="Player 1")
    page.get_by_role("button", name="Hand it over").click()
    expect(page.locator("dialog")).to_be_hidden()
    assert served.table.game.view(None)["seats"][0]["coin"] == 8


def test_an_opened_save_keeps_its_rules_over_a_restart(orb, house, serve, visit):
    served, _ = orb
    served("save", name="Old")
    house("remove: [choices.turn.options.work]")
    served("pulse")
    served("open", name="Old")
    page = visit(serve())
    expect(page.locator("#news")).to_contain_text("the rules that it was saved with")
    expect(page.locator("#step")).to_have_text("Step 2 of 2")
