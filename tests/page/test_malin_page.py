"""Malin ma ligne on the picture table, in Chromium."""

import pytest
from playwright.sync_api import expect

from tests.games.malin.spoken import at_levels, family, one_turn
from tests.games.malin.tables import position
from tests.harness.paper import play, scripted
from tests.page.browsing import SIZES, axe_findings, staged
from tests.page.test_table import MISFITS
from tests.page.test_whole_game import playing, questions
from voice_game.app.household import household_for
from voice_game.conversation.steps import Ask, Show
from voice_game.events import ViewShown
from voice_game.family.settings import change_setting
from voice_game.page.pictures import FALLBACK, picture_for

SPILLING = """() => [
  ["#scene", ".seat, .face, .hand, .pile, .winner"],
  [".felt", ".near, .whole, .move, .demonstration, .cell:not(.near *)"]]
  .flatMap(([outer, inner]) => [...document.querySelectorAll(inner)].filter((node) => {
    const room = document.querySelector(outer).getBoundingClientRect();
    const { left, top, right, bottom, width } = node.getBoundingClientRect();
    const past = [room.left - left, room.top - top, right - room.right, bottom - room.bottom];
    return node.checkVisibility() && (!width || Math.max(...past) > 1);
  }))
  .map((node) => node.className)"""


def moments(played, topic):
    """Each question on a topic, with what the table then shows."""
    view = None
    for step in played.steps:
        view = step.view if isinstance(step, Show) else view
        if isinstance(step, Ask) and step.topic == topic:
            yield view, step.options


def game_of(players, length):
    children = family(*["easy", "full"] * 3)[:players]
    return play(scripted(length=[length]), game="malin", players=players, seed=8, children=children)


def screens():
    short, long = game_of(2, "short"), game_of(5, "long")
    alone, five = (play(game="malin", players=count) for count in (1, 5))
    steal = one_turn(position("bB bL bF / rB .. gU", "** yB yL"), scripted(tile=["joker"]))
    return {
        "opening": next(moments(one_turn(position("", "bB bL rB rB"), level="easy"), "move")),
        "new idea": next(moments(alone, "next-tile")),
        "two tunes": list(moments(alone, "tune"))[5],
        "longer": next(moments(alone, "longer")),
        "five lanes": list(moments(five, "tune"))[-1],
        "race won": (five.of(Show)[-1].view, ("more", "goodnight")),
        "real box": next(moments(play(game="malin", options={"real_box": "yes"}), "lines")),
        "two moves": list(moments(short, "move"))[2],
        "tile": list(moments(short, "tile"))[3],
        "places": next(moments(short, "place")),
        "steal": next(moments(steal, "steal")),
        "crowded moves": list(moments(long, "move"))[-2],
        "crowded places": max(moments(long, "place"), key=lambda m: len(m[0]["grid"])),
        "end": (short.of(Show)[-1].view, ("more", "goodnight")),
    }


def put(table, tab, view, options):
    table.emit(ViewShown(view))
    table.ask("choice", options)
    table.shown_in(tab)


def resize(tab, size):
    tab.set_viewport_size(dict(zip(("width", "height"), SIZES[size], strict=True)))
    tab.evaluate(
        "new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)))"
    )


@pytest.mark.full
@pytest.mark.parametrize("language", ["en", "fr"])
def test_every_screen_fits_every_window_and_passes_axe(visit, language):
    with staged(language) as table:
        tab = visit(table.url)
        for name, screen in screens().items():
            put(table, tab, *screen)
            for size in SIZES:
                resize(tab, size)
                assert tab.evaluate(MISFITS) + tab.evaluate(SPILLING) == [], (name, size)
            assert axe_findings(tab) == [], name
            assert "malin_" not in tab.locator("#scene").aria_snapshot()


@pytest.mark.full
def test_places_too_small_to_touch_are_zoomed_in_on_and_each_can_then_be_touched(visit):
    view, options = max(moments(game_of(5, "long"), "place"), key=lambda m: len(m[0]["marks"]))
    assert any(mark["number"] is None for mark in view["marks"])
    with staged() as table:
        tab = visit(table.url, "phone")
        put(table, tab, view, options)
        expect(tab.locator(".lit")).to_have_count(len(view["marks"]))
        expect(tab.locator("button.lit")).to_have_count(0)
        tab.get_by_role("button", name="Look closer").tap()
        assert axe_findings(tab) == []
        for mark in view["marks"]:
            place = tab.locator(f'button.lit[data-answer="{mark["answer"]}"]')
            assert place.bounding_box()["width"] >= 64
            place.tap()
            assert table.press_from(tab) == ("option", mark["answer"])
        tab.get_by_role("button", name="See the whole table").tap()
        assert tab.evaluate(SPILLING) == []


@pytest.mark.full
def test_on_a_small_phone_the_table_can_be_read_and_no_button_covers_a_place(visit):
    view, options = max(moments(game_of(5, "long"), "place"), key=lambda m: len(m[0]["grid"]))
    with staged() as table:
        tab = visit(table.url, "phone")
        tab.set_viewport_size({"width": 375, "height": 667})
        put(table, tab, view, ("one", "two", "three", "next", "keep"))
        assert tab.locator(".cell").first.bounding_box()["width"] >= 40
        assert tab.locator(".felt").bounding_box()["height"] >= 7 * 40
        tab.get_by_role("button", name="Look closer").tap()
        near, button = (tab.locator(each).bounding_box() for each in (".near", ".whole"))
        assert near["x"] + near["width"] <= button["x"]
        table.ask("scan", options, "two")
        expect(tab.locator(".lit[aria-current]")).to_have_attribute("data-number", "2")


@pytest.mark.full
def test_both_moves_show_the_same_part_of_the_table_and_a_scan_lights_one(visit):
    cells = """card => [...card.querySelectorAll(".cell:not(.lit)")].map((c) => c.outerHTML)"""
    with staged() as table:
        tab = visit(table.url, "phone")
        for view, options in moments(game_of(2, "long"), "move"):
            if any(mark["tile"] == "joker" for mark in view["marks"]):
                continue
            put(table, tab, view, options)
            first, second = tab.locator(".move").all()
            assert first.evaluate(cells) == second.evaluate(cells)
        put(table, tab, view, options)
        for option in options:
            table.ask("scan", options, option)
            expect(tab.locator(".move[aria-current]")).to_have_attribute("data-answer", option)


def test_a_beginners_pictures_explain_a_wrong_tap_a_hint_the_race_and_the_winner(visit):
    child = scripted(next_tile=["yellow-leaf"], tune=["hint"])
    played = play(child, game="malin", players=1, seed=3)
    with staged() as table:
        tab = visit(table.url, "phone")
        tab.set_viewport_size({"width": 360, "height": 640})
        put(table, tab, *list(moments(played, "next-tile"))[1])
        expect(tab.locator('.gap img[src$="yellow-leaf"]')).to_be_visible()
        expect(tab.locator('.gap img[src$="/no"]')).to_be_visible()
        expect(tab.locator(".felt").get_by_alt_text("Line: bird")).to_be_visible()

        view, options = list(moments(played, "tune"))[1]
        put(table, tab, view, options)
        hinted = tab.locator('.move:has([alt="Try this one"])')
        expect(hinted).to_have_attribute("data-answer", view["hint"]["answers"][0])
        tab.locator(f'.hand [data-tile="{view["spare"][0]}"]').first.tap()
        assert table.press_from(tab) == ("option", view["spare"][0])

        games = (play(game="malin", players=1, seed=seed) for seed in range(3, 9))
        ends = (each.of(Show)[-1].view for each in games)
        end = next(v for v in ends if v["players"][0]["score"] != v["players"][1]["score"])
        put(table, tab, end, ("more", "goodnight"))
        ahead, behind = sorted(range(2), key=lambda seat: -end["players"][seat]["score"])
        runners = [face.bounding_box()["x"] for face in tab.locator(".lane .face").all()]
        assert runners[ahead] > runners[behind]
        expect(tab.locator(".winner")).to_have_text(f"{end['players'][ahead]['id'].title()} wins!")
        expect(tab.locator(".cell")).to_have_count(len(end["grid"]))
        assert (tab.locator(".near").count(), tab.evaluate(SPILLING)) == (0, [])


def test_the_only_tile_that_fits_is_laid_by_touching_it_in_the_hand(visit):
    games = (play(game="malin", players=1, seed=seed) for seed in range(9))
    view, options = next(moment for played in games for moment in moments(played, "go"))
    with staged() as table:
        tab = visit(table.url, "phone")
        put(table, tab, view, options)
        tab.locator(".hand button:not([data-spare])").first.tap()
        assert table.press_from(tab)[1] in ("go", *view["playable"])


def test_every_answer_and_command_has_a_picture():
    household, alone = household_for(), play(game="malin", players=1, children=at_levels("full"))
    asks = [*alone.of(Ask), *game_of(2, "short").of(Ask)]
    offered = {"swap", "pass", "joker"}.union(*((*ask.options, *ask.commands) for ask in asks))
    assert {name for name in offered if picture_for(name, household.picture) == FALLBACK} == set()


@pytest.mark.full
def test_a_whole_game_by_touching_the_tiles_and_the_table(visit, home):
    touched = []
    for child, level in {"Ann": "first", "Ben": "easy", "Cy": "full"}.items():
        change_setting(home, "malin_level", level, child=child)
    with playing("malin", 3) as (url, events, evening):
        tab = visit(url, "tablet")
        for question in questions(tab, events):
            topic = question["topic"]
            if topic in ("move", "tune", "longer") and tab.locator(".move").count():
                tab.locator(".move").last.tap()
            elif topic in ("tile", "next-tile", "go"):
                tab.locator(".hand button:not([data-spare])").first.tap()
            elif topic in ("place", "steal"):
                if tab.locator(".closer").count():
                    tab.tap(".closer")
                tab.locator("button.lit").last.tap()
            else:
                tab.locator("#answers button").first.tap()
            touched.append(topic)
        assert evening.result(30) == "finished"
        end = [event.view for event in events if isinstance(event, ViewShown)][-1]
        assert {"next-tile", "tune", "move", "tile", "place"} <= set(touched)
        assert len(end["grid"]) >= 20
        expect(tab.locator(".cell")).to_have_count(len(end["grid"]))
        lanes = [lane.get_attribute("aria-label") for lane in tab.locator(".lane").all()]
        assert lanes == [f"Score: {each['score']}" for each in end["players"]]
        expect(tab.get_by_role("region", name="who has won").first).to_be_visible()
    assert tab.evaluate("[...document.images].every((image) => image.naturalWidth)")
