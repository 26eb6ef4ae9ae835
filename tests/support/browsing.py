"""What the tests in a browser share."""

import pytest

expect = pytest.importorskip("playwright.sync_api", reason="the tests in a browser need Playwright").expect
expect.set_options(timeout=30_000)

AGAINST_A_BOT = ("human", "random")
YOUR_TURN = "body:not([aria-busy]) :is(.move, #decision .reasons)"
_NEXT_TURN = """async ([seen, wanted]) => {
    for (let tries = 0; document.body.dataset.version === seen || !document.querySelector(wanted); tries += 1) {
        if (tries > 6000) throw new Error(`the game is stuck: ${document.getElementById("news").innerText}`);
        await new Promise((resolve) => setTimeout(resolve, 5));
    }
    return document.body.dataset.version;
}"""


def next_turn(page, seen=None, wanted=YOUR_TURN):
    """Waits for a picture after the version `seen` in which a person is asked, and gives its version."""
    return page.evaluate(_NEXT_TURN, [seen, wanted])


def fits(page):
    sizes = "[...document.querySelectorAll('html, #shared, #boards')].map(each => each.scrollWidth - each.clientWidth)"
    return page.evaluate(sizes) == [0, 0, 0] and page.evaluate("document.documentElement.scrollHeight") == 768
