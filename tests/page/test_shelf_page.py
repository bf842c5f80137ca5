"""The shelf in a browser."""

import shutil
import zipfile

import pytest
from playwright.sync_api import expect

from tests.page.browsing import HOSTILE, axe_findings, button, eventually, pass_gate, shelve, staged
from tests.stories.making import chirp
from voice_game.audio.files import encode, read_sound
from voice_game.family.adding import add_tile
from voice_game.family.own_words import OwnWords
from voice_game.family.settings import change_setting, load_settings
from voice_game.stories import manifest
from voice_game.stories.shelf import Shelf


@pytest.fixture(autouse=True)
def quick_voice(home):
    change_setting(home, "voice", "system")


@pytest.mark.full
def test_one_switch_picks_a_cover_and_its_tiles_light_up_in_turn(visit, home):
    shelve(home, "Older", ("moon", "owl"))
    shelve(home, "Newer")
    change_setting(home, "pace", "2")
    with staged(game=False) as table:
        tab = visit(table.url)
        expect(tab.locator(".cover")).to_have_text(["Newer", "Older"])
        tab.keyboard.press("Space")
        tab.locator(".scanned", has_text="Older").wait_for()
        tab.keyboard.press("Space")
        expect(tab.locator(".book h2")).to_have_text("Older")
        for tile in ("moon", "owl"):
            tab.locator(f".path [aria-current] [alt={tile}]").wait_for()
        tab.locator(".caption", has_text="The end").wait_for()
        expect(tab.locator("dialog")).to_have_count(0)
        expect(tab.locator("#message")).to_be_empty()


@pytest.mark.full
def test_a_story_plays_only_while_the_game_is_not_listening(visit, home):
    shelve(home)
    with staged() as table:
        tab = visit(f"{table.url}shelf")
        expect(tab.locator("#to-game")).to_be_visible()
        tab.tap(".cover")
        assert axe_findings(tab) == []
        button(tab, "Mute the microphone").tap()
        button(tab, "Wait").tap()
        assert table.inputs.muted
        table.inputs.muted = False
        table.ask("story")
        expect(tab.locator(".player")).to_have_count(0)


@pytest.mark.full
def test_an_adult_corrects_exports_and_deletes(visit, home):
    story, shelf = shelve(home, HOSTILE, teller=HOSTILE, caption=HOSTILE), Shelf(home / "stories")
    with staged(game=False) as table:
        tab = visit(table.url, "laptop")
        expect(tab.locator(".cover")).to_have_text(HOSTILE)
        button(tab, "Grown-ups").tap()
        for _ in range(6):
            button(tab, "5").tap()
        button(tab, "Cancel").tap()
        expect(tab.locator(".desk")).to_have_count(0)
        pass_gate(tab, table.words)
        tab.click(".entry")
        first = tab.locator(".sentence").first
        expect(
            first.get_by_label(f"1. {shelf.get(story).sentences[0].tile}, told by {HOSTILE}")
        ).to_have_value(HOSTILE)
        assert tab.locator("b").count() == 0

        first.get_by_role("textbox").fill("Un château énorme")
        button(first, "Save").click()
        expect(tab.locator("#message")).to_have_text("Saved.")
        corrected = shelf.get(story).sentences[0]
        assert (corrected.caption, corrected.caption_state) == ("Un château énorme", "corrected")
        tab.get_by_label("Title", exact=True).fill("a" * 201)
        tab.keyboard.press("Enter")
        expect(tab.locator("#message")).to_contain_text("200")
        tab.get_by_label("Title", exact=True).fill("Le château")
        tab.keyboard.press("Enter")
        expect(tab.locator(".sheet h2")).to_have_text("Le château")

        saved = {}
        for suffix in ("mp3", "wav", "html", "zip"):
            with tab.expect_download() as download:
                button(tab, table.words[f"export_{suffix}"]).click()
            assert download.value.suggested_filename == f"{story}-Le-château.{suffix}"
            saved[suffix] = download.value.path()
        assert min(read_sound(saved[suffix]).seconds for suffix in ("mp3", "wav")) > 2
        assert "Un château énorme" in saved["html"].read_text(encoding="utf-8")
        with zipfile.ZipFile(saved["zip"]) as archive:
            assert sum(name.endswith(".flac") for name in archive.namelist()) == 2

        button(first, "Delete this sentence").click()
        tab.keyboard.press("Enter")  # Cancel has the focus.
        button(tab.locator(".sentence").last, "Delete this sentence").click()
        button(tab, "Delete for good").click()
        expect(tab.locator(".sentence")).to_have_count(1)
        assert shelf.get(story).sentences == (corrected,)
        button(tab, "Delete this story").click()
        button(tab, "Delete for good").click()
        expect(tab.locator(".sheet")).to_contain_text("No stories yet")
        assert shelf.stories() == []


@pytest.mark.full
def test_a_cover_shows_its_world_and_an_adult_erases_its_recorded_title(visit, home):
    story, shelf = shelve(home, tiles=("crab",), world="sea"), Shelf(home / "stories")
    shelf.keep_title(story, chirp())
    with staged(game=False) as table:
        tab = visit(table.url, "laptop")
        expect(tab.locator(".cover .world img")).to_have_attribute("src", "picture/sea")
        pass_gate(tab, table.words)
        tab.click(".entry")
        button(tab, "Delete the recorded title").click()
        button(tab, "Delete for good").click()
        expect(button(tab, "Delete the recorded title")).to_have_count(0)
        expect(tab.locator(".sentence")).to_have_count(1)
        assert len(shelf.get(story).files) == len(list(shelf.folder.glob("*/*.flac"))) == 1


@pytest.mark.full
def test_an_adult_is_warned_of_an_incomplete_backup_and_of_a_copy_that_remains(visit, home):
    folder = home / "stories" / shelve(home)
    copy = shutil.copytree(folder, f"{folder} for Granny")
    (recording := min(folder.glob("*.flac"))).write_bytes(b"")
    with staged(game=False) as table:
        tab = visit(table.url, "laptop")
        pass_gate(tab, table.words)
        with tab.expect_download():
            button(tab, table.words["export_all"]).click()
        expect(tab.locator("#message")).to_contain_text(f"incomplete. The recording {recording}")
        tab.locator(".entry").first.click()
        button(tab, "Delete this story").click()
        button(tab, "Delete for good").click()
        expect(tab.locator("#message")).to_contain_text(f"check this: {copy} may still hold")


@pytest.mark.full
def test_an_adult_changes_the_settings(visit, home, whisper_models):
    with staged("fr", game=False) as table:
        tab = visit(table.url)
        pass_gate(tab, table.words)
        button(tab, "Réglages").click()
        tab.get_by_label("Volume").fill("0.4")
        tab.get_by_label("Prénom").fill("<b>Zoé")
        button(tab, "Ajouter cet enfant").click()
        child = tab.get_by_role("group", name="<b>Zoé")
        child.get_by_label("Animal").select_option(label="Renard")
        eventually(tab, lambda: load_settings(home).children[0].animal)
        settings = load_settings(home)
        assert settings.volume == 0.4
        assert [(each.name, each.animal) for each in settings.children] == [("<b>Zoé", "fox")]
        sounds = []
        for spelling in ("Zo", "Zoé de la lune et des étoiles"):
            child.get_by_label("comme il se prononce").fill(spelling)
            with tab.expect_response("**/name-sound/0") as answer:
                child.get_by_role("button", name="Écouter").click()
            sounds.append(int(answer.value.headers["content-length"]))
        assert 10_000 < sounds[0] < sounds[1]
        OwnWords(home).agree("<b>Zoé")
        button(child, "Effacer ses mots appris").click()
        with tab.expect_response("**/erase-own-words"):
            button(tab, "Supprimer pour de bon").click()
        assert not OwnWords(home).has("<b>Zoé")
        (home / "speech").mkdir()
        button(child, "Retirer <b>Zoé").click()
        button(tab, "Supprimer pour de bon").click()
        expect(child).to_have_count(0)
        assert load_settings(home).children == ()
        assert not (home / "speech").exists()


def test_a_page_of_covers_reads_only_its_own_stories(visit, home, monkeypatch):
    for number in range(26):
        shelve(home, f"Story {number}", ("moon",))
    read, really_read = [], manifest.read
    monkeypatch.setattr(manifest, "read", lambda *given: read.append(given) or really_read(*given))
    with staged(game=False) as table:
        tab = visit(table.url)
        for newest in ("Story 25", "Story 13"):
            expect(tab.locator(".cover").first).to_have_text(newest)
            button(tab, "Older stories").tap()
        expect(tab.locator(".cover")).to_have_text(["Story 1", "Story 0"])
        assert len(read) == 26


@pytest.mark.full
@pytest.mark.parametrize(("language", "size"), [("en", "laptop"), ("fr", "small phone")])
def test_every_screen_passes_axe_and_a_childs_buttons_are_large(visit, home, language, size):
    def check(showing, childs=""):
        tab.locator(showing).first.wait_for()
        assert axe_findings(tab) == [], showing
        assert tab.evaluate("document.documentElement.scrollWidth <= innerWidth"), showing
        for each in tab.locator(childs).all() if childs else ():
            assert min(each.bounding_box()[side] for side in ("width", "height")) >= 64

    change_setting(home, "animal", "fox", child="Sam")
    add_tile(home, {"en": "Rex"}, None, encode(chirp(), "wav"))
    with staged(language, game=False) as table:
        tab, words = visit(table.url, size), table.words
        check(".empty")
        for _ in range(13):
            shelve(home, tiles=("moon",))
        tab.reload()
        check(".cover", "button")
        tab.locator(".cover").first.evaluate("cover => { cover.click(); cover.click(); }")
        button(tab, words["pause"]).click()
        check(".player", "dialog button")
        expect(tab.locator(".player")).to_have_count(1)
        button(tab, words["stop"]).click()
        button(tab, words["adults"]).click()
        check(".keypad")
        tab.keyboard.press("Escape")
        pass_gate(tab, words)
        check(".entry")
        tab.locator(".entry").first.click()
        check(".sentence")
        button(tab, words["delete_story"]).click()
        check("dialog")
        tab.keyboard.press("Escape")
        button(tab, words["settings"]).click()
        check("fieldset")
        button(tab, words["own_things"]).click()
        check(".own")
