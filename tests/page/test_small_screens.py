"""No word is split or cut off, in the language with the longest words."""

import pytest
from playwright.sync_api import expect

from tests.harness.paper import LANGUAGES
from tests.harness.worlds import PICTURES
from tests.page.browsing import SIZES, dodo_view, shelve, staged
from voice_game.conversation.profile import ANIMALS
from voice_game.events import LineSpoken, ViewShown
from voice_game.stories.shelf import LONGEST_TITLE

WINDOWS = {**SIZES, "common phone": (360, 640)}
# Each word that lies on two lines or outside its box, and each mark that begins a line.
BROKEN = """([selector, boxes]) => [...document.querySelectorAll(selector)]
  .filter((node) => node.checkVisibility({ opacityProperty: true }) && node.clientWidth > 1)
  .flatMap((node) => {
    const box = node.closest(boxes).getBoundingClientRect();
    const text = node.firstChild;
    return [...text.data.matchAll(/[^\\s-]+(\\s[?!:;»])?/g)].filter(({ 0: word, index }) => {
      const range = new Range();
      range.setStart(text, index);
      range.setEnd(text, index + word.length);
      const parts = [...range.getClientRects()];
      const { left, top, right, bottom } = range.getBoundingClientRect();
      const past = [box.left - left, box.top - top, right - box.right, bottom - box.bottom];
      return parts.at(-1).top >= parts[0].bottom - 4 || Math.max(...past) > 2;
    }).map(([word]) => word);
  })"""
# The row stays, and each name takes its turn in it.
EVERY_NAME = f"""async (names) => {{
  const words = [...document.querySelectorAll("#answers .word")];
  const broken = [];
  for (let first = 0; first < names.length; first += words.length) {{
    words.forEach((word, place) => (word.textContent = names[(first + place) % names.length]));
    await Promise.resolve();
    broken.push(...({BROKEN})(["#answers .word", ".card"]));
  }}
  return broken;
}}"""


def each_window(tab, windows=WINDOWS):
    for name in windows:
        tab.set_viewport_size(dict(zip(("width", "height"), WINDOWS[name], strict=True)))
        tab.evaluate("new Promise((f) => requestAnimationFrame(() => requestAnimationFrame(f)))")
        tab.evaluate("new Promise(requestAnimationFrame)")
        yield name


@pytest.mark.parametrize(
    ("code", "windows"),
    [
        ("fr", ["small phone"]),
        *(pytest.param(code, WINDOWS, marks=pytest.mark.full) for code in LANGUAGES),
    ],
)
def test_every_name_is_whole_in_every_size_of_row(visit, code, windows):
    language = LANGUAGES[code]
    names = sorted({language.form(noun) for noun in language.section("nouns")})
    views = [dodo_view(), *([{"game": "menu"}] if windows == WINDOWS else [])]
    with staged(code) as table:
        tab = visit(table.url)
        for view in views:
            table.emit(ViewShown(view))
            for count in range(1, 7):
                table.ask("choice", PICTURES[:count])
                table.shown_in(tab)
                for window in each_window(tab, windows):
                    assert tab.evaluate(EVERY_NAME, names) == [], (count, window)


@pytest.mark.full
def test_every_command_and_player_is_whole(visit):
    with staged("fr") as table:
        tab = visit(table.url)
        table.ask("any", ["draw"], commands=tuple(LANGUAGES["fr"].section("commands"))[:12])
        for count in (2, 4):
            players = [f"{size}-{a}" for a in ANIMALS[::-1] for size in ("big", "little")]
            table.emit(ViewShown(dodo_view(players[:count])))
            expect(tab.locator(".bed")).to_have_count(count)
            for window in each_window(tab):
                assert tab.evaluate(BROKEN, [".bed h2", ".bed"]) == [], window
        tab.tap("#more")
        for window in each_window(tab):
            assert tab.evaluate(BROKEN, ["#commands .word", ".card"]) == [], window


def test_a_caption_is_whole_or_hidden_and_no_question_mark_is_left_alone(visit):
    earlier = "Grands-parents, petits-enfants : tout le monde écoute, et puis chacun choisit."
    with staged("fr") as table:
        tab = visit(table.url, "small phone")
        for length in range(24, 190, 7):
            line = ("Tu veux le papillon ? " * 9)[:length].strip(" ?") + " ?"
            table.emit(LineSpoken(earlier))
            table.emit(LineSpoken(line))
            expect(tab.locator("#captions p").last).to_have_text(line)
            assert tab.evaluate(BROKEN, ["#captions p", "#captions"]) == [], line


@pytest.mark.full
@pytest.mark.parametrize("length", [22, 48, 90, LONGEST_TITLE])
def test_a_long_title_is_whole_in_the_player(visit, home, length):
    title = ("L’épouvantail et le champignon extraordinaire ! " * 5)[:length].strip()
    shelve(home, title, world="sea")
    with staged("fr", game=False) as table:
        tab = visit(f"{table.url}shelf")
        tab.route("**/sound/**", lambda _: None)  # The story stays at its title.
        tab.tap(".cover")
        expect(tab.locator(".reading h2")).to_have_text(title)
        for window in each_window(tab):
            assert tab.evaluate(BROKEN, [".reading h2", ".leaf, .reading"]) == [], window
            assert tab.evaluate(BROKEN, [".player .word", ".card"]) == [], window
            assert tab.locator(".book").bounding_box()["height"] > 40
