import threading
import time
import zipfile

import av
import pytest
from playwright.sync_api import expect

from tests.page.browsing import axe_findings, pass_gate, shelve, staged
from voice_game.app import page
from voice_game.page import export_routes

pytestmark = pytest.mark.full


@pytest.fixture
def private_folders(home):
    """Whether an export's folder is still there, once it has had time to go."""

    def remain():
        for _ in range(200):
            if not (found := list(home.glob(".voice-game-*/*.mp4"))):
                break
            time.sleep(0.1)
        return found

    return remain


def press(tab, words, group, word):
    within = tab.get_by_role("group", name=words[group], exact=True)
    within.get_by_role("button", name=words[word], exact=True).click()


def downloaded(tab, *which):
    with tab.expect_download(timeout=180_000) as download:
        press(tab, *which)
    return download.value


def test_a_box_a_book_and_a_film_are_downloaded(visit, home, private_folders):
    shelve(home, "Zoé's night", ["frog"])
    with staged(game=False) as table:
        tab, words = visit(table.url, "laptop"), table.words
        pass_gate(tab, words)
        box = downloaded(tab, words, "export_week", "export_folder")
        assert box.suggested_filename.endswith("-mp3.zip")
        with zipfile.ZipFile(box.path()) as archive:
            assert sorted(archive.namelist()) == ["001-Zoés-night.mp3", "001-Zoés-night.png"]
        book = downloaded(tab, words, "export_shelf", "export_html").path().read_text("utf-8")
        assert ('href="#story-1"' in book, "It was big" in book) == (True, False)
        tab.locator(".entry").click()
        with av.open(downloaded(tab, words, "export", "export_subtitled").path()) as film:
            assert [stream.type for stream in film.streams] == ["video", "audio"]
        expect(tab.locator("#message")).to_have_text(words["exported"])
        assert private_folders() == []


@pytest.mark.parametrize("how", ["cancelled", "closed"])
def test_a_slow_export_shows_its_progress_and_ends_when_unwanted(
    visit, home, monkeypatch, private_folders, how
):
    ended = threading.Event()

    def endless(shelf, order, out, report):
        out.touch()
        try:
            while True:
                report(0.25)
                time.sleep(0.05)
        finally:
            ended.set()

    monkeypatch.setattr(page, "_export", endless)
    shelve(home)
    with staged(game=False) as table:
        tab = visit(table.url, "phone")
        pass_gate(tab, table.words)
        press(tab, table.words, "export_week", "export_mp4")
        expect(tab.get_by_role("progressbar")).to_have_attribute("value", "0.25")
        assert not ended.is_set()
        if how == "cancelled":
            assert axe_findings(tab) == []
            tab.get_by_role("button", name=table.words["cancel"]).click()
        else:
            tab.close()
            monkeypatch.setattr(export_routes, "_ABANDONED_SECONDS", 0.5)
        assert ended.wait(20)
        assert private_folders() == []


def test_an_empty_week_is_explained(visit, home):
    story = home / "stories" / shelve(home)
    story.rename(story.with_name("20200101-190000-abcd"))
    with staged(game=False) as table:
        tab = visit(table.url)
        pass_gate(tab, table.words)
        press(tab, table.words, "export_week", "export_folder")
        expect(tab.locator("#message")).to_contain_text("No story was told in the last seven days")
        expect(tab.get_by_role("dialog")).to_have_count(0)
