"""The manual, as the game serves it."""

from urllib.error import HTTPError
from urllib.parse import unquote, urldefrag, urljoin
from urllib.request import ProxyHandler, build_opener

import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect

from tests.page.browsing import axe_findings, pass_gate, staged
from voice_game.family.adults_language import family_language
from voice_game.family.settings import change_setting
from voice_game.messages import follow_language


@pytest.fixture
def page(home):
    follow_language(family_language)
    with staged(language=None, game=False) as page:
        yield page


def fetch(address):
    with build_opener(ProxyHandler({})).open(address) as response:
        return response.url, BeautifulSoup(response.read(), "html.parser")


def test_it_opens_in_the_familys_language_of_the_moment(page, home):
    for code, title in (("fr", "Votre première soirée"), ("en", "Your first evening")):
        change_setting(home, "language", code)
        _, shown = fetch(urljoin(page.url, "manual"))
        assert (shown.html["lang"], shown.h1.text) == (code, title)


def test_every_link_that_is_shown_can_be_followed_with_no_network(page, home):
    change_setting(home, "language", "fr")
    first, _ = fetch(urljoin(page.url, "manual"))
    pages, links = {}, [first]
    for link in links:
        address, heading = urldefrag(link)
        if address not in pages:
            pages[address] = fetch(address)[1]
            found = (urljoin(address, a["href"]) for a in pages[address].select("a[href]"))
            links += [each for each in found if not each.startswith("https:")]
        assert not heading or pages[address].find(id=unquote(heading)), link
    assert {"Vie privée", "Architecture"} <= {each.h1.text for each in pages.values()}


@pytest.mark.parametrize("name", ["missing.md", "parents", "..%2FREADME.md"])
def test_nothing_but_its_pages_is_served(page, name):
    with pytest.raises(HTTPError, match="404"):
        fetch(urljoin(page.url, f"manual/{name}"))


@pytest.mark.full
def test_a_grown_up_opens_it_from_the_shelf(visit, page):
    tab = visit(page.url, "phone")
    pass_gate(tab, page.words)
    with tab.context.expect_page() as opened:
        tab.get_by_role("link", name=page.words["manual"]).click()
    manual = opened.value
    manual.get_by_role("navigation").get_by_role("link", name="Privacy").click()
    expect(manual.locator("h1")).to_have_text("Privacy")
    assert manual.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert axe_findings(manual) == []
