"""Own tiles and good-night messages, from a browser with a made-up microphone."""

import re

import pytest
from PIL import Image, ImageOps
from playwright.sync_api import expect

from tests.family.test_adding import PHOTO, memo, murmur
from tests.page.browsing import (
    HOSTILE,
    axe_findings,
    button,
    dodo_view,
    eventually,
    pass_gate,
    staged,
)
from voice_game.app.household import household_for
from voice_game.audio.files import encode, read_sound
from voice_game.events import ViewShown
from voice_game.family.own_tiles import load_own_tiles
from voice_game.family.settings import change_setting, load_settings

pytestmark = pytest.mark.full


def open_own_things(visit, table, size="laptop"):
    tab = visit(f"{table.url}shelf", size)
    pass_gate(tab, table.words)
    button(tab, table.words["own_things"]).click()
    return tab, tab.locator("[data-kind=tile]"), tab.locator("[data-kind=message]")


def choose(box, path, data):
    path.write_bytes(data)
    box.set_input_files(path)


def test_a_tile_with_a_photo_and_a_recording_is_added_beside_a_game_and_removed(
    visit, home, tmp_path
):
    with staged() as table:
        table.emit(ViewShown(dodo_view()))
        table.ask("any", ["draw"])
        tab, tile, _ = open_own_things(visit, table)
        tile.get_by_label("Name in English").fill(HOSTILE)
        tile.get_by_label("Name in French").fill("un tracteur")
        choose(tile.get_by_label("Photo"), tmp_path / "photo.jpg", PHOTO)
        expect(tile.locator(".preview")).to_be_visible()
        button(tile, "Record").click()
        button(tab.locator("dialog"), "Mute the microphone").click()
        assert (table.press_from(tab), table.inputs.muted) == (("option", "wait"), True)
        expect(tile.locator(".take")).to_contain_text(re.compile(r"Recording: ([2-9]|\d\d) of 30"))
        assert axe_findings(tab) == []
        button(tile, "Stop recording").click()
        button(tile, "Listen").click()
        button(tile, "Add this tile").click()
        expect(tab.locator("#message")).to_contain_text("in the next story")
        (added,) = load_own_tiles(home).values()
        assert (added.name, added.words_in("fr")[0]) == (HOSTILE, "un tracteur")
        assert read_sound(added.sound).seconds > 1
        expect(tab.locator(".own strong")).to_have_text(HOSTILE)
        expect(tile.get_by_label("Name in English")).to_have_value("")
        with Image.open(added.picture) as photo:
            upright = ImageOps.exif_transpose(photo)
        expect(tab.locator(".own img")).to_have_js_property("naturalWidth", upright.width)
        with tab.expect_response("**/own/*/sound") as answer:
            button(tab, f"Listen to {HOSTILE}").click()
        assert answer.value.ok
        button(tab, f"Remove {HOSTILE}").click()
        button(tab, "Delete for good").click()
        expect(tab.locator(".own")).to_have_count(0)
        assert load_own_tiles(home) == {}


def test_a_message_is_refused_in_the_familys_language_and_keeps_what_was_typed(
    visit, home, tmp_path
):
    with staged("fr", game=False) as table:
        tab, _, message = open_own_things(visit, table, "phone")
        add, told = button(message, "Ajouter ce message"), tab.locator("#message")
        box = message.get_by_label("Mémo vocal")
        message.get_by_label("De la part de qui").fill("Mamie")
        choose(box, tmp_path / "film.mp4", bytes(20_000_001))
        expect(told).to_contain_text("dépasse 20 Mo")
        add.click()
        expect(told).to_contain_text("Enregistrez d’abord")
        for name, data, answer in (
            ("long.wav", encode(murmur(125), "wav"), "plus de 120 secondes"),
            ("empty.m4a", b"", "aucun son lisible"),
        ):
            choose(box, tmp_path / name, data)
            expect(told).to_contain_text(answer)
        assert load_own_tiles(home) == {}
        choose(box, tmp_path / "Mémo.m4a", memo("ipod", "aac"))
        add.click()
        expect(told).to_contain_text("au prochain coucher")
        (added,) = load_own_tiles(home).values()
        assert (added.name, added.is_message) == ("Mamie", True)


def test_the_menu_waits_for_a_parent_and_leaving_the_screen_closes_the_microphone(visit):
    with staged() as table:
        table.ask("choice", ["play", "story"])
        table.inputs.mute(True)
        tab, _, message = open_own_things(visit, table)
        assert table.press_from(tab) == ("option", "wait")
        tab.evaluate("""() => {
          const open = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
          navigator.mediaDevices.getUserMedia = async (wish) => (window.opened = await open(wish));
        }""")
        button(message, "Record").click()
        button(message, "Stop recording").wait_for()
        assert tab.evaluate("opened.active")
        button(tab, "Stories").click()
        eventually(tab, lambda: not tab.evaluate("opened.active"))


def test_a_recording_outlasts_another_tab_and_the_end_of_the_game(visit, home):
    with staged(game=False) as table:
        tab, _, message = open_own_things(visit, table)
        message.get_by_label("Who is it from?").fill("Granny")
        button(message, "Record").click()
        expect(message.locator(".take")).to_contain_text("Recording: 1 of")
        button(tab, "Stories").click()
        button(tab, "Our own things").click()
        expect(message.locator(".take")).to_have_text("Kept, but not added yet")
        button(message, "Record again").click()
        expect(message.locator(".take")).to_contain_text(re.compile(r"Recording: ([4-9]|\d\d) of"))
    expect(message.locator(".take")).to_have_text("The recording was cut short")
    with staged(game=False) as table:
        tab, _, message = open_own_things(visit, table)
        expect(message.get_by_label("Who is it from?")).to_have_value("Granny")
        with tab.expect_response("**/draft/message/sound") as answer:
            button(message, "Listen").click()
        assert answer.value.ok
        button(message, "Add this message").click()
        expect(tab.locator("#message")).to_contain_text("next tuck-in")
    (added,) = load_own_tiles(home).values()
    assert read_sound(added.sound).seconds > 2.5
    assert not list((home / "tiles" / ".drafts").iterdir())


def test_bad_files_are_shown_and_mended_and_the_real_box_is_promised_nothing(visit, home, tmp_path):
    change_setting(home, "real_box", "yes")
    with open(home / "settings.ini", "a") as file:
        file.write("sped = 0.8\n")
    (home / "tiles").mkdir()
    (home / "tiles" / "tiles.ini").write_text("[Rex]\npicture = moved.jpg\nsound = gone.m4a\noops")
    with staged(game=False) as table:
        tab = visit(f"{table.url}shelf", "laptop")
        pass_gate(tab, table.words)
        expect(tab.locator(".notices li")).to_have_count(4)
        assert axe_findings(tab) == []
        button(tab, "Keep it that way").click()
        expect(tab.locator(".notices li")).to_have_count(3)
        button(tab, "Set those lines aside").click()
        expect(tab.locator(".notices li")).to_have_count(2)
        button(tab, "Choose it again").first.click()
        choose(tab.get_by_label("The photo for “Rex”"), tmp_path / "photo.jpg", PHOTO)
        expect(tab.locator(".mender")).to_have_count(1)
        with Image.open(tmp_path / "photo.jpg") as photo:
            upright = ImageOps.exif_transpose(photo)
        expect(tab.locator(".own img")).to_have_js_property("naturalWidth", upright.width)
        assert axe_findings(tab) == []
        button(tab, "Do without it").click()
        expect(tab.locator(".mender")).to_have_count(0)
        tab.get_by_label("Name in English").fill("a tractor")
        button(tab, "Add this tile").click()
        expect(tab.locator("#message")).to_contain_text("only when a child draws it")
    assert (household_for().notices, load_settings(home).speed) == ((), 0.8)
