import base64
import re
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import Error, expect, sync_playwright

from tests.stories.making import chirp, sentence
from voice_game.audio.files import read_sound
from voice_game.audio.samples import Clip
from voice_game.errors import GameError
from voice_game.languages.wording import Words
from voice_game.stories.readback import script
from voice_game.stories.story import Sentence
from voice_game.stories.storybook import export_storybook

WORDS = {"play": "Play", "play_all": "Play it all", "told_by": "Told by", "the_end": "The end"}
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

    def export(*sentences, title="The castle", world=""):
        story_id = shelf.begin(title, "en", world=world)
        for each in sentences:
            shelf.keep(story_id, each, chirp(each.index, 1), None if each.play_voice else chirp())
        export_storybook(
            shelf,
            shelf.get(story_id),
            tmp_path / "book.html",
            words=WORDS,
            picture={"castle": art}.get,
            world=world.capitalize(),
            sound=lambda position: spoken(shelf.get(story_id), position),
        )
        return tmp_path / "book.html"

    return export


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        try:
            chromium = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        except Error:
            pytest.skip("no Chromium")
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


def test_a_book_opens_with_its_world(export):
    assert re.search(
        'class="world".*alt="Castle"', export(sentence(), world="castle").read_text("utf-8")
    )


def test_a_book_is_not_overwritten(export):
    before = export(sentence()).read_bytes()
    with pytest.raises(GameError, match="already exists"):
        export(sentence(), title="Another")
    assert before.count(b"The castle") == 2


@pytest.mark.full
def test_the_book_plays_offline_and_names_stay_text(export, browser):
    guess = Sentence(0, "castle", MARKUP, "bear", MARKUP, caption=MARKUP, caption_state="doubtful")
    book = export(guess, sentence(1, "frog", caption="A frog.", caption_state="sure"), title=MARKUP)
    page, fetched, errors = browser.new_page(offline=True), [], []
    page.on("request", lambda request: fetched.append(request.url))
    page.on("pageerror", lambda error: errors.append(error))
    page.goto(book.as_uri())
    assert page.title() == page.inner_text("h1") == page.inner_text(".guess") == MARKUP
    assert page.locator(".guess").count() == 1
    assert page.evaluate("[...document.images].map(image => image.naturalWidth)") == [1024]

    page.evaluate("window.ended = 0; player.addEventListener('ended', () => window.ended++)")
    page.get_by_role("button", name="Play it all").press("Enter")
    expect(page.get_by_role("button", pressed=True)).to_have_count(0, timeout=30_000)
    assert page.evaluate("[window.ended, window.ran]") == [4, None]
    page.get_by_role("button", name="Play 2, the frog").click()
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
