import re
from itertools import combinations
from xml.etree import ElementTree

import numpy as np
import pytest

from tests.harness.worlds import PICTURES, WORLDS
from voice_game import assets
from voice_game.games.dodo.tiles import SHAPES, SPECIALS, THINGS
from voice_game.storytelling.tiles import UNKNOWN

SVG = "{http://www.w3.org/2000/svg}"
ANIMALS = ("rabbit", "bear", "fox", "mouse", "hedgehog")
COLOURS = ("blue", "red", "yellow", "green")
SYMBOLS = ("bird", "leaf", "flower", "butterfly")
ANSWERS = (
    "yes", "no", "play", "dodo", "malin", "story", "tell", "again", "help", "need", "wait", "oops",
    "stop", "next", "done", "swap", "keep", "hint", "score", "table", "hand", "one", "two", "three",
    "big", "little", "short", "long", "gentle", "clever", "happy",
    "sing", "ear", "microphone", "muted", "join", "leave",
)  # fmt: skip
NAMES = {
    *(*PICTURES, *SPECIALS, UNKNOWN, *THINGS, *SHAPES, *ANSWERS, "narrator", "bag", "joker"),
    *WORLDS,
    *(animal + pose for animal in ANIMALS for pose in ("", "-bed", "-asleep")),
    *(f"{colour}-{symbol}" for colour in COLOURS for symbol in SYMBOLS),
}
FILES = sorted(assets.pictures().values())

ELEMENTS = {
    "svg", "defs", "linearGradient", "radialGradient", "stop", "g", "path", "circle", "ellipse",
    "rect",
}  # fmt: skip
ATTRIBUTES = {
    "viewBox", "id", "offset", "stop-color", "stop-opacity", "transform", "opacity", "fill",
    "stroke", "stroke-width", "stroke-linecap", "stroke-linejoin", "stroke-dasharray", "d", "x",
    "y", "x2", "y2", "cx", "cy", "r", "rx", "ry", "width", "height",
}  # fmt: skip

# Roughly how much each of linear red, green and blue adds to the brightness that an eye sees.
EYES = {
    "greyscale": (0.2126, 0.7152, 0.0722),
    "protanopia": (0.105, 0.823, 0.072),
    "deuteranopia": (0.270, 0.658, 0.072),
}


def frame_of(name):
    """A tile's colour, and the outlines of the pattern between its edge and its inner panel."""
    drawn = [
        node
        for node in ElementTree.parse(assets.pictures()[name]).iter()
        if "fill" in node.attrib or "d" in node.attrib
    ]
    edge, panel = (index for index, node in enumerate(drawn) if node.tag == f"{SVG}rect")
    return drawn[edge].get("fill"), tuple(n.get("d", n.get("cx")) for n in drawn[edge + 1 : panel])


def lightness(colour, weights):
    """CIE L*, from 0 to 100."""
    encoded = np.array(list(bytes.fromhex(colour[1:]))) / 255
    linear = np.where(encoded > 0.04045, ((encoded + 0.055) / 1.055) ** 2.4, encoded / 12.92)
    return 116 * np.cbrt(linear @ weights) - 16


def test_every_picture_exists_and_no_two_are_the_same():
    assert NAMES - {path.stem for path in FILES} == set()
    assert len({path.read_bytes() for path in FILES}) == len(FILES)


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_a_picture_is_small_standalone_and_only_shapes(path):
    source = path.read_text(encoding="ascii")
    assert len(source) < 10_000
    assert not re.search(r"<[!?]", source), "a doctype, entity or style sheet"
    root = ElementTree.fromstring(source)
    assert (root.tag, root.attrib) == (f"{SVG}svg", {"viewBox": "0 0 100 100"})
    assert not "".join(root.itertext()).strip()
    for node in root.iter():
        assert node.tag.removeprefix(SVG) in ELEMENTS
        assert set(node.attrib) <= ATTRIBUTES
    defined = {f"#{node.get('id')}" for node in root.iter() if "id" in node.attrib}
    assert set(re.findall(r"url\((.*?)\)", source)) == defined


def test_each_colour_has_one_frame_pattern_of_its_own():
    patterns = set()
    for colour in COLOURS:
        ((_, pattern),) = {frame_of(f"{colour}-{symbol}") for symbol in SYMBOLS}
        assert pattern
        patterns.add(pattern)
    assert len(patterns) == len(COLOURS)


@pytest.mark.parametrize("eye", EYES)
def test_the_colours_differ_in_lightness_alone(eye):
    seen = [lightness(frame_of(f"{colour}-bird")[0], EYES[eye]) for colour in COLOURS]
    assert min(abs(one - other) for one, other in combinations(seen, 2)) > 12
