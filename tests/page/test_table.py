"""The table in a browser, with the test in the game's place."""

import io

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.harness.worlds import PICTURES
from tests.page.browsing import HOSTILE, SIZES, axe_findings, dodo_view, eventually, staged
from voice_game.events import (
    AnswerHeard,
    EffectPlayed,
    LevelMeasured,
    LightChanged,
    Notice,
    SentencePlayed,
    SleepBegan,
    ViewShown,
)
from voice_game.family.settings import change_setting
from voice_game.games.dodo.tiles import SHAPE_OF, SHAPES, THINGS

FOUR = ("big-hedgehog", "little-hedgehog", "fox", "mouse")
READING = {"game": "reading", "title": "The castle story", "path": PICTURES[:7], "lit": 2}
SCREENS = [
    ({"game": "menu"}, ("choice", ("rabbit", "bear", "fox", "mouse"))),
    (dodo_view(drawn="teddy"), ("any", ("draw",))),
    (dodo_view(FOUR), ("choice", (*THINGS, "story-tile"))),
    (dodo_view(FOUR, tiles=20, lit=3), ("scan", PICTURES[:12], "moon")),
    (dodo_view(FOUR[1:], tiles=9, lit=0, boards=False), ("story",)),
    (READING, ("reading", (), "", ("wait", "again", "stop"))),
]
# Whatever is out of the window, or too small or too covered for a child's finger.
MISFITS = """() => [...document.querySelectorAll("button, a, .bed, .path li, .book, #sign")]
  .filter((node) => node.checkVisibility({ visibilityProperty: true }))
  .filter((node) => {
    const { left, top, right, bottom, width, height } = node.getBoundingClientRect();
    if (left < 0 || top < 0 || right > innerWidth || bottom > innerHeight) return true;
    const middle = document.elementFromPoint(left + width / 2, top + height / 2);
    return node.matches("button, a") && (Math.min(width, height) < 64 || !node.contains(middle));
  })
  .map((node) => node.outerHTML.slice(0, 90))"""


@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.full
def test_every_screen_fits_every_window_and_passes_axe(visit, language):
    with staged(language) as table:
        tab = visit(table.url)
        for view, question in SCREENS:
            table.emit(ViewShown(view))
            table.emit(EffectPlayed("toothbrush", "brush, brush"))
            table.ask(*question)
            table.shown_in(tab)
            for size, (width, height) in SIZES.items():
                tab.set_viewport_size({"width": width, "height": height})
                assert tab.evaluate(MISFITS) == [], (size, question)
            assert axe_findings(tab) == []
        table.ask("choice", SHAPES)
        table.emit(Notice("The disk is nearly full."))
        expect(tab.get_by_role("alert")).to_have_text("The disk is nearly full.")
        tab.tap("#more")
        assert axe_findings(tab) == []
        expect(tab.locator("html")).to_have_attribute("lang", language)


def test_the_board_shows_each_thing_in_its_shape_and_the_bag_can_be_touched(visit):
    with staged() as table:
        table.emit(ViewShown(dodo_view(turn=1)))
        table.ask("any", ["draw"])
        tab = visit(table.url)
        bed = tab.get_by_role("region", name="Rabbit, whose turn it is")
        for thing, shape in SHAPE_OF.items():
            expect(bed.locator(f"[data-thing={thing}]")).to_have_attribute("data-shape", shape)
        expect(bed.get_by_alt_text("pyjama top: found")).to_be_visible()
        expect(bed.get_by_alt_text("teddy: still to find")).to_be_visible()
        tab.get_by_alt_text("The bag").tap()
        assert table.press_from(tab) == ("option", "draw")


def test_what_the_narrator_names_can_be_touched_and_a_swap_shows_both_things(visit):
    def touched(view, kind, options, selector, **more):
        table.emit(ViewShown(view))
        table.ask(kind, options, **more)
        table.shown_in(tab)
        tab.locator(selector).first.tap()
        return table.press_from(tab)[1]

    with staged() as table:
        tab = visit(table.url, "small phone")
        assert touched(dodo_view(drawn="dog"), "any", ["dog-cry"], ".drawn") == "dog-cry"
        assert touched(dodo_view(), "any", ["teddy", "top"], ".bag", topic="draw") == "draw"
        assert touched(dodo_view(), "choice", SHAPES, "[data-shape=heart]") == "heart"
        assert touched({"game": "menu"}, "choice", ["bear", "fox"], ".menu .fox") == "fox"
        swap = dodo_view(drawn="teddy", wanted=["top", "slippers"])
        assert touched(swap, "choice", ["top", "slippers", "no"], ".swap [data-name=top]") == "top"
        shown = tab.locator(".swap .picture").evaluate_all("all => all.map((p) => p.dataset.name)")
        assert shown == ["teddy", "swap", "top", "slippers"]


@pytest.mark.full
def test_the_sign_follows_the_microphone_and_mute_reaches_every_tab(visit):
    with staged() as table:
        tab, other = visit(table.url), visit(table.url)
        expect(tab.locator("#sign")).to_have_text("My turn")
        table.ask("story")
        table.emit(LevelMeasured(0.6))
        expect(tab.locator("#sign")).to_have_text("Recording")
        expect(tab.locator("#meter .on")).to_have_count(4)
        tab.tap("#mute")
        expect(other.locator("#sign")).to_have_text("Muted")
        assert table.inputs.muted
        tab.keyboard.press("Enter")  # The switch answers; it does not work the touched button.
        assert table.press_from(tab) == ("key", "")
    expect(tab.locator("#sign")).to_have_text("The game is not running")


def test_keys_do_what_they_do_in_the_terminal_and_tab_reaches_the_answers(visit):
    with staged() as table:
        table.ask("choice", SHAPES)
        tab = visit(table.url)
        table.shown_in(tab)
        for key, press in {"x": ("key", ""), "Space": ("next", ""), "2": ("digit", "2")}.items():
            tab.keyboard.press(key)
            assert table.press_from(tab) == press
        for _ in range(5):
            tab.keyboard.press("Tab")
        tab.keyboard.press("Enter")
        assert table.press_from(tab) == ("option", "square")
        table.ask("choice", ["yes", "no"])
        expect(tab.get_by_role("button", name="yes")).to_be_focused()


def test_holding_the_switch_scans_the_other_controls(visit):
    with staged() as table:
        table.ask("any", ["draw"], commands=["wait"])
        tab = visit(table.url)
        table.shown_in(tab)
        tab.clock.install()
        tab.keyboard.down("Enter")
        assert table.press_from(tab) == ("key", "")
        tab.clock.run_for(2600)
        tab.keyboard.up("Enter")
        for wanted in ("#more", "[data-option=wait]"):
            for _ in range(8):
                if tab.locator(f"{wanted}.scanned").count():
                    break
                tab.clock.run_for(2500)
            tab.keyboard.press("Enter")
        assert table.press_from(tab) == ("option", "wait")
        expect(tab.locator(".scanned")).to_have_count(0)


@pytest.mark.full
def test_a_held_switch_starts_no_scan_beside_the_games(visit, home):
    def scanned_after_a_hold():
        table.shown_in(tab)
        tab.keyboard.down("Enter")
        assert table.press_from(tab) == ("key", "")
        tab.clock.run_for(2600)
        tab.keyboard.up("Enter")
        return tab.locator(".scanned").count()

    change_setting(home, "answering", "one-switch", "Sam")
    with staged() as table:
        tab = visit(table.url)
        tab.clock.install()
        for question in (("scan", SHAPES, "circle"), ("any", ["draw"])):
            table.ask(*question)
            assert scanned_after_a_hold() == 0
        table.ask("any", ["ready"], commands=["stop"], topic="wait")
        assert scanned_after_a_hold() == 1
        table.ask("scan", SHAPES, "circle")
        expect(tab.locator(".scanned")).to_have_count(0)


@pytest.mark.full
def test_the_star_follows_the_question_and_wait_outlasts_the_gap_before_the_next(visit):
    with staged() as table:
        view = dodo_view(turn=0)
        view["players"][0]["won"] = True
        table.emit(ViewShown(view))
        table.ask("choice", ["yes", "no"], topic="swap", player="rabbit")
        tab = visit(table.url)
        expect(tab.locator(".bed[aria-current] h2")).to_have_text("Rabbit")
        expect(tab.locator(".bed:has(.crown) h2")).to_have_text("Bear")
        table.emit(AnswerHeard(table.question, "yes"))
        table.emit(ViewShown(view))
        expect(tab.locator(".bed[aria-current] h2")).to_have_text("Bear")
        tab.tap("#more")
        tab.tap("[data-option=wait]")
        expect(tab.locator("#more.waiting")).to_be_visible()
        table.ask("any", ["draw"])
        assert table.press_from(tab) == ("option", "wait")
        expect(tab.locator("#more.waiting")).to_have_count(0)


@pytest.mark.full
def test_all_of_a_long_caption_can_be_read(visit):
    with staged() as table:
        tab = visit(table.url, "small phone")
        table.ask("reading", (), "", ("wait", "again", "stop"))
        for count in (12, 200):
            table.emit(SentencePlayed("Bear", "and then the cake " * count, doubtful=False))
            line = tab.locator("#captions p").last
            expect(line).to_contain_text("and then the cake " * count)
            assert line.bounding_box()["y"] >= tab.locator("#captions").bounding_box()["y"]
            assert tab.evaluate(MISFITS) == []
        expect(line).to_have_attribute("tabindex", "0")


@pytest.mark.parametrize("browser", ["chromium"], indirect=True)  # BiDi cannot change the wish.
@pytest.mark.full
def test_motion_stops_when_it_is_not_wanted(visit):
    with staged() as table:
        table.emit(ViewShown(dodo_view(drawn="teddy")))
        for motion, animation in (("no-preference", "arrive"), ("reduce", "none")):
            drawn = visit(table.url, motion=motion).locator(".drawn")
            expect(drawn).to_have_css("animation-name", animation)


def test_a_familys_words_stay_text_and_their_pictures_run_no_script(visit, home):
    (tiles := home / "tiles").mkdir(parents=True)
    (tiles / "tiles.ini").write_text(
        "[castle]\nname = <b>Granny</b>\npicture = own.svg\n[frog]\npicture = torn.png\n"
    )
    Image.new("RGB", (9, 9)).save(tiles / "torn.png")
    (tiles / "own.svg").write_text(
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><circle r="9"/>'
        '<script>document.documentElement.id = "ran"</script></svg>'
    )
    with staged() as table:
        (tiles / "torn.png").write_bytes(b"not a picture")
        table.emit(ViewShown({**READING, "title": HOSTILE}))
        table.emit(SentencePlayed(HOSTILE, HOSTILE, doubtful=True))
        table.ask("choice", ["castle", "frog"])
        tab = visit(table.url)
        expect(tab.locator(".book h2")).to_have_text(HOSTILE)
        expect(tab.get_by_role("log")).to_contain_text(f"{HOSTILE}: {HOSTILE} (a guess)")
        expect(tab.locator("[data-option=castle]")).to_have_text("<b>Granny</b>")
        expect(tab.locator("[data-option=frog] img")).not_to_have_js_property("naturalWidth", 0)
        assert tab.locator("b").count() == 0
        alone = tab.context.new_page()
        assert alone.goto(f"{table.url}picture/castle").headers["content-type"] == "image/png"


@pytest.mark.full
def test_a_browser_gets_in_by_a_link_but_a_page_from_elsewhere_does_not(browser, tmp_path):
    with staged() as table, browser.new_context() as context:
        page, tab = tmp_path / "page.html", context.new_page()
        page.write_text(f'<img src="{table.url}picture/bear"><a href="{table.url}">Go</a>')
        tab.goto(page.as_uri())
        assert tab.evaluate("document.images[0].naturalWidth") == 0
        tab.evaluate(
            "url => fetch(url, {method: 'POST', mode: 'no-cors', body: '{\"muted\": true}'})"
            ".catch(() => {})",
            f"{table.url}mute",
        )
        assert not table.inputs.muted
        tab.click("a")
        expect(tab.get_by_role("log")).to_have_text("Hello!")


# Counts the wake locks that the page holds, since a browser with no screen grants none.
COUNTING_LOCKS = """window.locks = 0;
Object.defineProperty(navigator, "wakeLock", { value: {
  request: async () => (locks++, { release: () => locks-- }),
} });"""


def brightest(tab):
    return Image.open(io.BytesIO(tab.screenshot())).convert("L").getextrema()[1]


def test_the_screen_stays_on_for_play_dims_for_the_story_and_is_black_for_sleep(visit):
    with staged() as table:
        tab = visit(table.url, "small phone")
        table.emit(ViewShown(READING))
        expect(tab.locator(".book")).to_be_visible()
        tab.add_init_script(COUNTING_LOCKS)
        tab.reload()
        expect(tab.locator(".book")).to_be_visible()
        assert (tab.evaluate("locks"), brightest(tab) > 200) == (1, True)
        table.emit(LightChanged("dim"))
        eventually(tab, lambda: 60 < brightest(tab) < 130)
        assert tab.evaluate("locks") == 1

        tab.clock.install()
        table.emit(LightChanged("dark"))
        table.emit(ViewShown({"game": "sleep", "world": "sea"}))
        table.emit(SleepBegan("world", 600))
        table.ask("sleep", commands=("stop",))
        table.shown_in(tab)
        assert (tab.evaluate("locks"), brightest(tab)) == (0, 0)
        stop = tab.locator("#answers [data-option=stop]")
        place = stop.bounding_box()
        tab.mouse.click(place["x"] + 20, place["y"] + 20)
        assert brightest(tab) > 60
        expect(tab.locator("#sign")).to_have_text("Good night")
        expect(tab.locator("#mute")).to_be_hidden()
        tab.clock.run_for(11_000)
        assert (brightest(tab), table.inputs.take(table.question)) == (0, None)
        tab.tap("#veil")
        stop.tap()
        assert table.press_from(tab) == ("option", "stop")
