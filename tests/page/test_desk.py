"""The shelf and the adults' desk, used in the ways that people slip into."""

from datetime import datetime, timedelta

import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect

from tests.harness.released import move_in
from tests.harness.worlds import PICTURES
from tests.page.browsing import button, eventually, pass_gate, press_gate_numbers, shelve, staged
from tests.stories.making import chirp, sentence
from voice_game.conversation.tale import Quote
from voice_game.family.own_words import OwnWords
from voice_game.family.settings import change_setting, load_settings
from voice_game.sharing.archive import export_backup
from voice_game.stories.set_aside import SetAside
from voice_game.stories.shelf import Shelf
from voice_game.stories.story import FriendName, Narration, Sentence

pytestmark = pytest.mark.full

NOTING_THE_CHOOSER = """(input) => {
  delete input.dataset.opened;
  input.onclick = (event) => {
    event.preventDefault();
    input.dataset.opened = navigator.userActivation.isActive;
  };
}"""


@pytest.fixture
def shelf(home):
    change_setting(home, "voice", "system")
    return Shelf(home / "stories")


@pytest.fixture
def page(shelf):
    with staged(language=None, game=False) as page:
        yield page


def test_a_box_is_saved_however_it_is_left(visit, page, home, shelf):
    story = shelve(home)
    tab = visit(page.url, "laptop")
    pass_gate(tab, page.words)
    tab.click(".entry")
    boxes = tab.locator(".sentence textarea")
    tab.get_by_label("Title", exact=True).fill("The big cake")
    boxes.first.fill("One")
    boxes.last.fill("Typed just before the export")
    with tab.expect_download() as download:
        button(tab, page.words["export_html"]).click()
    book = download.value.path().read_text("utf-8")
    assert "The big cake" in book
    assert "Typed just before the export" in book
    leaving = {
        "Back": button(tab, "Back").click,
        "The browser's Back": lambda: tab.evaluate("history.back()"),
    }
    for text, leave in leaving.items():
        boxes.first.fill(text)
        leave()
        tab.click(".entry")
        expect(boxes.first).to_have_value(text)
    boxes.first.fill("Reloaded")
    tab.reload()
    expect(tab.locator(".cover")).to_be_visible()
    eventually(tab, lambda: shelf.get(story).sentences[0].caption == "Reloaded")


def test_one_sentence_plays_alone_and_the_last_one_warns_that_the_story_goes(
    visit, page, home, shelf
):
    story = shelve(home, tiles=("moon", "owl"))
    tab, fetched = visit(page.url, "phone"), []
    tab.on("request", lambda sent: fetched.extend(sent.url.split("/sound/")[1:]))
    pass_gate(tab, page.words)
    tab.click(".entry")
    button(tab, "Play this sentence").last.click()
    tab.locator(".path [aria-current] [alt=owl]").wait_for()
    eventually(tab, lambda: fetched)
    button(tab, "Stop").click()
    assert fetched == ["2/0.00"]
    for warning in ("Delete sentence 1", "the whole story “The castle story”"):
        button(tab, "Delete this sentence").first.click()
        expect(tab.locator("dialog")).to_contain_text(warning)
        button(tab, "Delete for good").click()
        expect(tab.locator(".sentence")).not_to_have_count(2)
    expect(tab.locator(".sheet")).to_contain_text("No stories yet")
    assert not (shelf.folder / story).exists()


def test_a_child_follows_the_family_until_given_their_own_and_can_be_renamed(visit, page, home):
    change_setting(home, "animal", "fox", "Zoe")
    OwnWords(home).agree("Zoe")
    tab = visit(page.url, "laptop")
    pass_gate(tab, page.words)
    button(tab, "Settings").click()
    family, child = (tab.locator("fieldset").nth(place) for place in (0, 1))
    childs_way = child.get_by_label("Way of answering")

    def zoe():
        return load_settings(home).children[0]

    family.get_by_label("Way of answering").select_option("one-switch")
    expect(childs_way.locator(":checked")).to_have_text("same as the family: one switch")
    childs_way.select_option("voice")
    eventually(tab, lambda: zoe().answering == "voice")
    childs_way.select_option("")
    eventually(tab, lambda: zoe().answering == "one-switch")

    for label, typed, shown in (("Time limit", "1h", "60"), ("Seconds on each", "3,5", "3.5")):
        family.get_by_label(label).clear()
        family.get_by_label(label).press_sequentially(typed)
        tab.keyboard.press("Tab")
        expect(family.get_by_label(label)).to_have_value(shown)
    expect(child.get_by_label("Seconds on each")).to_have_attribute(
        "placeholder", "same as the family: 3.5"
    )
    family.get_by_label("Time limit").fill("5h")
    tab.keyboard.press("Tab")
    expect(tab.locator("#message")).to_contain_text("from 0 to 240")
    expect(family.get_by_label("Time limit")).to_have_attribute("aria-invalid", "true")
    assert (load_settings(home).time_limit, zoe().pace) == (60, 3.5)

    tab.get_by_label("A child's name").fill("Zoé")
    button(tab, "Add this child").click()
    expect(tab.locator("#message")).to_contain_text("Zoe is already here")
    assert zoe().name == "Zoe"
    child.get_by_label("Name", exact=True).fill("Lou")
    child.get_by_label("Animal").focus()
    child.get_by_label("Animal").select_option("bear")
    eventually(tab, lambda: (zoe().name, zoe().animal) == ("Lou", "bear"))
    assert (len(load_settings(home).children), OwnWords(home).has("Lou")) == (1, True)
    family.get_by_label("Language").select_option("fr")
    expect(tab.locator(".sheet h2")).to_have_text("Réglages")
    expect(tab.locator("#to-adults")).to_have_text("Retour aux histoires")


def test_the_shelf_marks_last_nights_story_and_follows_the_disk(visit, page, home, shelf):
    for title, days, demo in (("Old", 3, False), ("Last", 1, False), ("Shown", 0, True)):
        then = Shelf(shelf.folder, lambda days=days: datetime.now() - timedelta(days))
        then.keep(then.begin(title, "en", demo), Sentence(0, "moon", "moon", "bear", "Bear", "Hi"))
    tab = visit(page.url)
    books = tab.locator(".covers li")
    expect(books).to_have_text(["ShownDemo", "LastLast night's", "Old"])
    story = shelve(home, "New")
    expect(books).to_have_text(["NewToday's", "ShownDemo", "Last", "Old"])
    stale = tab.locator(".cover").first.element_handle()
    shelf.delete(story)
    stale.evaluate("cover => cover.click()")
    expect(tab.locator("#message")).to_have_text("That story is not on the shelf any more.")
    expect(books).to_have_count(3)


def test_a_long_caption_shows_and_a_double_tap_on_stop_starts_nothing(visit, page, home):
    for _ in range(12):
        shelve(home, tiles=("moon",), caption="and then the cake " * 25)
    tab = visit(page.url, "phone")
    tab.locator(".cover").first.tap()
    button(tab, "Stop").tap()
    pass_gate(tab, page.words)
    tab.locator(".entry").first.click()
    button(tab, "Play this sentence").click()
    caption = tab.locator(".caption.long")
    assert caption.evaluate("node => node.scrollHeight <= node.clientHeight")
    button(tab, "Stop").click()
    button(tab, "Back to the shelf").click()

    tab.locator(".cover").first.tap()
    button(tab, "Stop").click(trial=True)
    box = button(tab, "Stop").bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    beneath = "([x, y]) => document.elementFromPoint(x, y).closest('.cover') !== null"
    tab.clock.install()  # So that the second tap is soon enough on a slow computer too.
    tab.clock.pause_at(datetime.now() + timedelta(seconds=60))
    tab.mouse.click(x, y)
    expect(tab.locator(".player")).to_have_count(0)
    assert not tab.evaluate(beneath, [x, y])
    tab.clock.run_for(1000)
    expect(tab.locator(".shield")).to_have_count(0)
    eventually(tab, lambda: tab.evaluate(beneath, [x, y]))


def test_the_gates_numbers_can_be_typed(visit, page):
    tab = visit(page.url)
    button(tab, "Grown-ups").click()
    digits = page.words["digits"].split()
    for name in tab.locator("#gate").inner_text().rstrip(".").split(":")[-1].split(","):
        tab.keyboard.press(str(digits.index(name.strip()) + 1))
        assert tab.locator(".scanned").count() == 0
    expect(tab.locator(".sheet h2")).to_have_text("Stories")


def test_adding_a_name_that_cannot_be_read_asks_how_it_sounds(visit, page, home):
    tab = visit(page.url, "laptop")
    pass_gate(tab, page.words)
    button(tab, "Settings").click()
    tab.get_by_label("A child's name").fill("美美")
    button(tab, "Add this child").click()
    expect(tab.get_by_text("cannot read “美美”")).to_be_visible()
    expect(tab.get_by_label("spelt as it sounds")).to_be_focused()
    tab.keyboard.type("May May\n")
    expect(tab.get_by_text("cannot read “美美”")).to_be_hidden()
    assert load_settings(home).children[0].said_as == "May May"


def test_an_empty_shelf_offers_to_restore_a_backup(visit, page, home, tmp_path):
    export_backup(Shelf(move_in(tmp_path / "old") / "stories"), tmp_path / "backup.zip")
    (tmp_path / "half.zip").write_bytes((tmp_path / "backup.zip").read_bytes()[:9999])
    tab = visit(page.url, "phone")
    for name, told in (("half", "That file is not a whole zip"), ("backup", "Stories added: 2")):
        button(tab, "Restore a backup").click()
        # Firefox does not tell Playwright of its file chooser, which opens only just after a click.
        chooser = tab.locator("input[type=file]")
        chooser.evaluate(NOTING_THE_CHOOSER)
        press_gate_numbers(tab, page.words)
        expect(chooser).to_have_attribute("data-opened", "true")
        chooser.set_input_files(tmp_path / f"{name}.zip")
        expect(tab.locator("#message")).to_contain_text(told)
    expect(tab.locator(".cover")).to_have_count(2)
    assert [child.name for child in load_settings(home).children] == ["Léa", "Tom"]
    assert not list(home.glob(".voice-game*"))


def test_a_friend_is_seen_and_erased_and_what_was_set_aside_is_put_back(visit, page, home, shelf):
    story = shelf.begin("The castle", "en")
    shelf.narrate(story, 0, (Narration(0, "The moon lost her hat."),))
    shelf.keep(story, sentence(text="Who hid?", friend=FriendName("Biscuit")), chirp(), chirp(1))
    shelf.narrate(story, None, (Narration(None, "They hugged…", Quote("", 0, "friend")),))
    SetAside(home).keep(shelf.get(story), sentence(1, "owl"), chirp(2), "I was scared")
    tab = visit(page.url)
    expect(tab.locator(".friend")).to_contain_text("Biscuit")
    assert "scared" not in tab.content()
    pass_gate(tab, page.words)
    expect(tab.locator(".set-aside")).to_contain_text("I was scared (a guess)")
    button(tab, "Put it in the story").click()
    expect(tab.locator(".set-aside")).to_have_count(0)
    assert [each.tile for each in shelf.get(story).sentences] == ["castle", "owl"]
    tab.click(".friend")
    expect(tab.locator(".narration").last).to_have_text("They hugged… “Biscuit”")
    button(tab, "Delete this friend").click()
    button(tab, "Delete for good").click()
    expect(tab.locator(".narration")).to_have_text(["The moon lost her hat."])
    assert shelf.get(story).with_a_friend is None


def test_deleting_a_sentence_keeps_the_place_and_one_deleted_elsewhere_is_said_to_be(
    visit, page, home, shelf
):
    story = shelve(home, tiles=PICTURES[:8])
    tab = visit(page.url, "phone")
    pass_gate(tab, page.words)
    tab.click(".entry")

    def delete(place):
        button(tab.locator(".sentence").nth(place), page.words["delete_sentence"]).click()
        top = tab.evaluate("scrollY")
        tab.locator("dialog .danger").click()
        return top

    top = delete(4)
    expect(tab.locator(".sentence")).to_have_count(7)
    expect(tab.locator(".sentence").nth(4)).to_be_focused()
    assert tab.evaluate("scrollY") == top > 500

    gone = page.words["refused_sentence_gone"]
    for index, word in enumerate(("listen_sentence", "save")):
        shelf.delete_sentence(story, index)
        button(tab.locator(".sentence").nth(index), page.words[word]).click()
        expect(tab.locator("#message")).to_have_text(gone)
        tab.locator("#message").evaluate("message => message.replaceChildren()")
    delete(0)
    expect(tab.locator("#message")).to_have_text(gone)
    expect(tab.locator(".sentence")).to_have_count(5)


def test_one_childs_stories_are_listed_and_shared_oldest_first(visit, page, home):
    for title, teller in (("First", "Zoé & co"), ("Other", "Tom"), ("Second", "Zoé & co")):
        shelve(home, title, teller=teller)
    tab = visit(page.url, "phone")
    pass_gate(tab, page.words)
    tab.get_by_label(page.words["whose_stories"]).select_option("Zoé & co")
    expect(tab.locator(".entry b")).to_have_text(["First", "Second"])
    with tab.expect_download(timeout=180_000) as download:
        button(tab, page.words["export_html"]).click()
    assert "Zoé-co" in download.value.suggested_filename
    book = BeautifulSoup(download.value.path().read_text("utf-8"), "html.parser")
    assert [title.text for title in book.select("h2.title")] == ["First", "Second"]
