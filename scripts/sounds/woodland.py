"""Arriving in the magic wood, and what is met there."""

from collections.abc import Callable

from scripts.sounds.instruments import (
    blown,
    bubble,
    chime,
    crinkle,
    harp,
    marimba,
    music_box,
    scatter,
    tune,
    whoosh,
    wood,
)
from scripts.sounds.throat import Formant, call
from scripts.sounds.waves import Wave, cut, in_room, mix


def arrival() -> Wave:
    """A woodpecker, then little bells among the leaves."""
    pecks = [(0.055 * n, (1 - 0.07 * n) * wood(900)) for n in range(8)]
    bells = 0.6 * tune(music_box, "D5 A5 F5 B5 . A5+D6", 0.16)
    leaves = crinkle(1.6, 1200, 5000, [0, 0.06, 0.04, 0])
    return cut(in_room(mix(*pecks, (0.3, leaves), (0.55, bells)), 0.4, 0.6), 2.1)


def fairy() -> Wave:
    wand = whoosh(0.25, [1500, 4000], 900, [0.15, 0.4, 0])
    dust = 0.5 * scatter(chime, 8, 0.45, 2000, 3500)
    return cut(mix((0, wand), (0.2, chime(1760)), (0.35, dust)), 1.1)


def squirrel() -> Wave:
    """It chatters, then nibbles."""
    chatter = [
        (0.085 * n, blown(0.055, [2300, 1900, 1200], [0.6, 0.25], air=0.1)) for n in range(5)
    ]
    nibbles = [(0.58 + 0.09 * n, crinkle(0.05, 1500, 5000, [0.5, 0.3, 0], n)) for n in range(4)]
    return mix(*chatter, *nibbles)


def wolf() -> Wave:
    """A cub's howl: ah-ooo."""
    muzzle = [Formant([750, 550, 520, 500, 450], 200), Formant([1200, 1000, 900], 300, [0.5, 0.15])]
    pitch = [330, 400, 540, 570, 565, 540, 490, 420]
    howl = call(0.95, pitch, [0.4, 0.8, 1, 1, 0.7, 0], muzzle, jitter=0.003)
    return cut(in_room(howl, 0.35, 0.4), 1.18)


def strawberry() -> Wave:
    """A juicy bite, and mmm."""
    bite = mix((0, crinkle(0.16, 700, 3500, [0.6, 0.8, 0])), (0.1, 1.5 * bubble(700)))
    hum = call(0.55, [270, 380, 360, 250], [0.3, 0.8, 0.7, 0], [Formant([330], 250)])
    return mix((0, bite), (0.35, hum))


def hat() -> Wave:
    """A swirl, and something pops out."""
    swirl = tune(harp, "D5 F5 A5 F5 B5 G5 D6", 0.06)
    return cut(mix((0, swirl), (0.55, 1.6 * bubble(480, 0.12)), (0.7, marimba(1175))), 1.1)


RECIPES: dict[str, Callable[[], Wave]] = {
    recipe.__name__: recipe for recipe in (fairy, squirrel, wolf, strawberry, hat)
} | {"wood": arrival}
