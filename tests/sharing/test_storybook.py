import base64
import re
import shutil
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

from tests.stories.making import chirp, keepsake, sentence
from voice_game.audio.files import read_sound
from voice_game.audio.samples import Clip
from voice_game.errors import GameError
from voice_game.languages.wording import Words
from voice_game.sharing import storybook
from voice_game.sharing.storybook import export_storybook
from voice_game.stories.readback import positions, script
from voice_game.stories.story import Sentence

MARKUP = '"></title></script><img src=x onerror=window.ran=1>{{ 7*7 }}'


@pytest.fixture
def export(shelf, tmp_path):
    art = tmp_path / "castle.svg"
    art.write_text('<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>')

    def spoken(story, position):
        """The child takes a second and the narrator two a word, for what is the story's own."""
        parts = script(shelf, story, position, narrated=False)
        said = [part.text for part in parts if isinstance(part, Words)]
        seconds = sum(isinstance(part, Clip) for part in parts) + 2 * len(" ".join(said).split())
        return chirp(99, seconds or 0.2, 22_050)

    def export(*sentences, title="The castle", world="", copies=1):
        story_id = shelf.begin(title, "en", world=world)
        for each in sentences:
            shelf.keep(story_id, each, chirp(each.index, 1), None if each.play_voice else chirp())
        story = shelf.get(story_id)
        pieces = [spoken(story, position) for position in positions(story)]
        book = [keepsake(shelf, story, pieces, {"castle": art}.get)] * copies
        export_storybook(book, tmp_path / "book.html", contents=copies > 1)
        return tmp_path / "book.html"

    return export


@pytest.fixture(scope="module")
def browser():
    if not (path := shutil.which("chromium")):
        pytest.skip("needs chromium on PATH")
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=path)
        yield chromium
        chromium.close()


def seconds_of_each_sound(book):
    for data in re.findall(r"data:audio/mpeg;base64,([^\"]+)", book.read_text("utf-8")):
        book.with_suffix(".mp3").write_bytes(base64.b64decode(data))
        yield round(read_sound(book.with_suffix(".mp3")).seconds)


def test_each_page_holds_the_right_voices(export):
    book = export(
        sentence(0),
        sentence(1, text="Suddenly"),
        sentence(2, play_voice=False, caption="a frog", caption_state="sure"),
        sentence(3, play_voice=False, caption="a fog", caption_state="doubtful"),
    )
    assert list(seconds_of_each_sound(book)) == [0, 1, 3, 4, 0, 0]


def test_a_guess_is_left_out_and_the_narrators_line_makes_one_word_a_sentence(export):
    book = export(
        sentence(0, caption="La lyramothée Sune", caption_state="doubtful"),
        sentence(1, "frog", caption="Jump!", caption_state="sure", short=True),
        sentence(2, text="It hid…", caption="a cake", caption_state="corrected", short=True),
        sentence(3, caption="They slept.", caption_state="sure"),
    ).read_text("utf-8")
    assert "lyramoth" not in book
    assert re.findall('class="narrator">(.*)</span> (.*)</p>', book) == [
        ("It all began with the castle.", ""),
        ("Then came the frog.", "Jump!"),
        ("It hid…", "a cake"),
        ("", "They slept."),
    ]


def test_a_book_too_large_for_sound_says_so_and_keeps_its_words(export, shelf, monkeypatch):
    monkeypatch.setattr(storybook, "MOST_STORIES_WITH_SOUND", 1)
    book = export(sentence(text="Once"), copies=2).read_text("utf-8")
    assert (book.count(">Once<"), "<audio" in book, "<button" in book) == (2, False, False)
    assert ["words and pictures only" in notice for notice in shelf.notices] == [True]


@pytest.mark.full
def test_the_contents_lead_to_a_story_which_plays_alone(export, browser):
    page = browser.new_page(offline=True)
    page.goto(export(sentence(), title=MARKUP, copies=3).as_uri())
    assert page.locator("nav bdi").all_inner_texts() == [MARKUP] * 3
    assert Axe().run(page).response["violations"] == []
    page.locator("nav a").nth(1).click()
    page.evaluate("window.ended = 0; player.addEventListener('ended', () => window.ended++)")
    page.locator("#story-2:target .all").click()
    expect(page.get_by_role("button", pressed=True)).to_have_count(0, timeout=30_000)
    assert page.evaluate("window.ended") == 3


def test_a_book_opens_with_its_world(export):
    assert re.search(
        'class="world".*alt="castle"', export(sentence(), world="castle").read_text("utf-8")
    )


def test_a_book_is_not_overwritten(export):
    before = export(sentence()).read_bytes()
    with pytest.raises(GameError, match="already exists"):
        export(sentence(), title="Another")
    assert before.count(b"The castle") == 2


@pytest.mark.full
def test_the_book_plays_offline_and_names_stay_text(export, browser):
    told = Sentence(0, "castle", MARKUP, "bear", MARKUP, caption=MARKUP, caption_state="corrected")
    book = export(told, sentence(1, "frog", caption="A frog.", caption_state="sure"), title=MARKUP)
    page, fetched, errors = browser.new_page(offline=True), [], []
    page.on("request", lambda request: fetched.append(request.url))
    page.on("pageerror", lambda error: errors.append(error))
    page.goto(book.as_uri())
    assert page.title() == page.inner_text("h1") == page.inner_text(".caption") == MARKUP
    assert page.evaluate("[...document.images].map(image => image.naturalWidth)") == [1024]

    page.evaluate("window.ended = 0; player.addEventListener('ended', () => window.ended++)")
    page.get_by_role("button", name="Listen to the whole story").press("Enter")
    expect(page.get_by_role("button", pressed=True)).to_have_count(0, timeout=30_000)
    assert page.evaluate("[window.ended, window.ran]") == [4, None]
    page.get_by_role("button", name="Listen 2, the frog").click()
    expect(page.get_by_role("button", pressed=True)).to_have_count(0, timeout=30_000)
    assert page.evaluate("window.ended") == 5
    assert ([url for url in fetched if not url.startswith("data:")], errors) == (
        [book.as_uri()],
        [],
    )

    page.emulate_media(media="print")
    expect(page.get_by_role("button")).to_have_count(0)


def test_without_scripts_the_browsers_own_player_shows(export, browser):
    page = browser.new_page(java_script_enabled=False)
    page.goto(export(sentence()).as_uri())
    assert page.locator(".page audio").is_visible()
    assert page.get_by_role("button").count() == 0


def test_a_book_holds_no_photos_position_and_names_a_damaged_photo(export, shelf, tmp_path):
    photo = (Path(__file__).parents[1] / "family/pictures/photo-with-position.jpg").read_bytes()
    (tmp_path / "castle.svg").write_bytes(photo)
    (data,) = re.findall(r"data:image/jpeg;base64,([^\"]+)", export(sentence()).read_text("utf-8"))
    assert (b"Exif" in photo, b"Exif" in base64.b64decode(data), shelf.losses) == (True, False, [])
    (tmp_path / "book.html").unlink()
    (tmp_path / "castle.svg").write_bytes(photo[: len(photo) // 2])
    assert "<img" not in export(sentence()).read_text("utf-8")
    assert ["castle.svg is damaged" in loss for loss in shelf.losses] == [True]
