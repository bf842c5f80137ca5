"""Draws a story: the scenes of its film, the first of which is its cover, and its icon."""

import io
import math
import random
import re
import textwrap
from functools import cache
from xml.sax.saxutils import escape

import resvg_py
from PIL import Image, ImageDraw, ImageOps

from voice_game.family.pictures import EncodedPicture
from voice_game.sharing.keepsake import Keepsake
from voice_game.sharing.media import plain_line
from voice_game.sharing.typesetting import FONTS, directed, drawable, font_notices, runs

SIDE = 720
ICON_SIDE = 16  # A Yoto player shows icons of this size.
_FRENCH_GAP = re.compile(r" (?=[?!;:»])|(?<=«) ")  # No line breaks there.
_NIGHT, _DUSK, _PAPER, _GOLD, _MIST = "#171a3c", "#3a3772", "#fbf3e2", "#f3c86b", "#d5d1ec"
# With no font for them, emoji are drawn as boxes.
_EMOJI = re.compile(r"[\U0001f000-\U0001faff\ufe0f]")
_SMOOTHING = 3  # Pillow draws shapes with jagged edges, so they are drawn larger and reduced.
_MOST_ON_PATH, _MOST_TELLERS = 9, 5
_MIDDLE = SIDE // 2


def title_scene(keepsake: Keepsake) -> Image.Image:
    scene, story = _sky().copy(), keepsake.story
    _note_missing_fonts(keepsake, " ".join((keepsake.title, *keepsake.story.tellers)))
    place(scene, _card(keepsake.tile_picture(story.sentences[0]), 340), _MIDDLE, 214)
    place(scene, drawn(keepsake.picture(story.world), 130), _MIDDLE + 175, 340)
    place(scene, _lettering(keepsake.title, 54, 24, (SIDE - 70, 135), _PAPER), _MIDDLE, 483)
    _line_up_tellers(scene, keepsake, "")
    return scene


def sentence_scene(keepsake: Keepsake, position: int, subtitle: str | None) -> Image.Image:
    """With a `subtitle`, even an empty one, the picture leaves room for it."""
    scene, sentences = _sky().copy(), keepsake.story.sentences
    first = max(0, min(position - _MOST_ON_PATH // 2, len(sentences) - _MOST_ON_PATH))
    path = sentences[first : first + _MOST_ON_PATH]
    for step, each in enumerate(path):
        card = _card(keepsake.tile_picture(each), 72 if first + step == position else 56)
        if first + step > position:
            card.putalpha(card.getchannel("A").point(lambda alpha: alpha * 0.4))
        place(scene, card, _MIDDLE + 74 * (step - (len(path) - 1) / 2), 58)
    side = 520 if subtitle is None else 420
    sentence = sentences[position]
    place(scene, _card(keepsake.tile_picture(sentence), side), _MIDDLE, 116 + side / 2)
    x, y = teller_place(subtitled=subtitle is not None)
    place(scene, _lettering(sentence.teller_name, 24, 16, (140, 34), _GOLD), x, y + 92)
    if subtitle:
        _note_missing_fonts(keepsake, subtitle)
        place(scene, _lettering(subtitle, 32, 38, (SIDE - 50, 135), _PAPER), _MIDDLE, 632)
    return scene


def teller_place(*, subtitled: bool) -> tuple[int, int]:
    """Where the film puts the teller's animal, which moves and so is in no scene."""
    return (76, 430) if subtitled else (88, 586)


def ending_scene(keepsake: Keepsake, words: str) -> Image.Image:
    scene = _sky().copy()
    place(scene, drawn(keepsake.picture("moon"), 330), _MIDDLE, 220)
    if words:
        size, letters = (72, 18) if words == keepsake.words["the_end"] else (32, 38)
        place(scene, _lettering(words, size, letters, (SIDE - 50, 135), _PAPER), _MIDDLE, 470)
    _line_up_tellers(scene, keepsake, "-asleep")
    return scene


def icon(keepsake: Keepsake) -> Image.Image:
    """The cover's picture, filling the square. Each of a box's pixels is either lit or dark."""
    large = drawn(keepsake.tile_picture(keepsake.story.sentences[0]), 16 * ICON_SIDE)
    small = ImageOps.pad(large.crop(large.getbbox()), (ICON_SIDE,) * 2, Image.Resampling.LANCZOS)
    small.putalpha(small.getchannel("A").point(lambda alpha: 255 * (alpha > 110)))
    return small


def drawn(picture: EncodedPicture | None, side: int) -> Image.Image:
    """A transparent square with the whole of the picture in it."""
    if picture is None:
        return Image.new("RGBA", (side, side))
    data = picture.data
    if picture.media_type == "image/svg+xml":
        data = resvg_py.svg_to_bytes(data.decode(), width=side, skip_system_fonts=True)
    image = Image.open(io.BytesIO(data)).convert("RGBA")
    return ImageOps.pad(image, (side, side), Image.Resampling.LANCZOS)


def place(scene: Image.Image, image: Image.Image, x: float, y: float) -> None:
    """Pastes the image with its middle at (x, y)."""
    scene.paste(image, (round(x - image.width / 2), round(y - image.height / 2)), image)


def _line_up_tellers(scene: Image.Image, keepsake: Keepsake, pose: str) -> None:
    tellers = list(keepsake.story.tellers.items())[:_MOST_TELLERS]
    for seat, (name, animal) in enumerate(tellers):
        x = _MIDDLE + 138 * (seat - (len(tellers) - 1) / 2)
        place(scene, drawn(keepsake.picture(animal + pose) or keepsake.picture(animal), 96), x, 612)
        place(scene, _lettering(name, 24, 16, (128, 34), _MIST), x, 684)


def _note_missing_fonts(keepsake: Keepsake, text: str) -> None:
    told = keepsake.shelf.notices
    told += [sentence for sentence in font_notices(text) if sentence not in told]


def _card(picture: EncodedPicture | None, side: int) -> Image.Image:
    large = Image.new("L", (_SMOOTHING * side,) * 2)
    ImageDraw.Draw(large).rounded_rectangle((0, 0, *large.size), large.width * 0.12, 255)
    card = Image.new("RGB", (side, side), _PAPER)
    place(card, drawn(picture, round(side * 0.88)), side / 2, side / 2)
    card.putalpha(large.reduce(_SMOOTHING))
    return card


def _lettering(
    text: str, size: int, letters_a_line: int, box: tuple[int, int], colour: str
) -> Image.Image:
    """Centred lines, made smaller if they would not fit in `box`."""
    text = drawable(plain_line(_EMOJI.sub("", text)))
    # Long text gets longer lines, which suit the box once they are made smaller.
    fitting = round(math.sqrt(len(text) * 2.2 * box[0] / box[1]))
    most = max(letters_a_line, fitting)
    lines = [directed(line, way) for run, way in runs(text) for line in even_lines(run, most)]
    width, step = 2 * size * (1 + max(map(len, lines), default=0)), round(1.25 * size)
    rows = (
        f'<text x="{width // 2}" y="{row * step + size}">{escape(line)}</text>'
        for row, line in enumerate(lines)
    )
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{len(lines) * step + 4}" '
        f'font-family="{FONTS}" font-size="{size}" fill="{colour}" text-anchor="middle">'
        f"{''.join(rows)}</svg>"
    )
    image = Image.open(io.BytesIO(resvg_py.svg_to_bytes(svg))).convert("RGBA")
    left, _, right, _ = image.getbbox() or (0, 0, 1, 0)
    image = image.crop((left, 0, right, image.height))
    image.thumbnail(box, Image.Resampling.LANCZOS)
    return image


def even_lines(text: str, most_letters: int) -> list[str]:
    """As few as will hold `text`, and of much the same length."""
    text = _FRENCH_GAP.sub("\u00a0", text)
    lines = textwrap.wrap(text, most_letters, break_on_hyphens=False)
    longest_word = max(map(len, text.split(" ")))
    for width in range(max(longest_word, len(text) // max(1, len(lines)), 1), most_letters):
        if len(even := textwrap.wrap(text, width, break_on_hyphens=False)) == len(lines):
            return even
    return lines


@cache
def _sky() -> Image.Image:
    side, chance = _SMOOTHING * SIDE, random.Random(7)
    sky = ImageOps.colorize(Image.linear_gradient("L").resize((side, side)), _NIGHT, _DUSK)
    for _ in range(70):  # Not low down, where one would pass for a full stop.
        centre = chance.uniform(0, side), chance.uniform(0, 0.56 * side)
        ImageDraw.Draw(sky).circle(centre, chance.uniform(2, 6), chance.choice((_GOLD, _MIST)))
    return sky.reduce(_SMOOTHING)
