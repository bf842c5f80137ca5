"""Arriving in the sky, and what is met there."""

import numpy as np

from scripts.sounds.instruments import blown, chime, crinkle, flute, harp, tune, whoosh, wood
from scripts.sounds.throat import Formant, call
from scripts.sounds.waves import Wave, curve, cut, cycles, in_room, mix


def sky() -> Wave:
    """A harp, carried up on the wind."""
    climb = in_room(tune(harp, "F4 A4 C5 E5 G5 A5 C6 . E6", 0.13), 0.4, 0.6)
    return cut(mix((0, climb), (0, whoosh(2, [400, 900, 1500], 500, [0, 0.15, 0.1, 0]))), 2)


def cloud() -> Wave:
    """Two soft puffs, each with a breath of a note."""
    puffs = [
        (at, mix((0, whoosh(0.5, [900, 500], 500, [0.4, 1, 0.3, 0])), (0.05, 0.7 * flute(note))))
        for at, note in ((0, 587.3), (0.42, 440))
    ]
    return in_room(mix(*puffs), 0.3)


def plane() -> Wave:
    """A propeller, whose note drops as it goes by."""
    body = [Formant([450, 600, 350], 400), Formant([1100, 1500, 800], 900, [0.2, 0.6, 0.1])]
    drone = call(
        1.15, [150, 152, 148, 118, 106, 104], [0.3, 0.6, 1, 0.7, 0.3, 0], body, breath=[0.4]
    )
    return drone * (1 + 0.35 * np.sin(cycles(curve(1.15, [30, 29, 21, 20]))))


def kite() -> Wave:
    gust = whoosh(1, [600, 1200, 800, 1500], 220, [0.4, 1, 0.7, 0.8, 0])
    flaps = 0.5 + 0.5 * np.sin(cycles(curve(1, [11, 19, 14])))
    return gust + flaps**2 * crinkle(1, 500, 3500, [0.2, 1.2, 1.4, 0])


def robot() -> Wave:
    def beep(pitch: float) -> Wave:
        return blown(0.1, [pitch], [1, 0, 0.3, 0, 0.12], air=0)

    whirr = 0.6 * blown(0.3, [180, 340, 340, 220], [1, 0.8, 0.6, 0.5, 0.4], air=0.1)
    return mix((0, tune(beep, "A5 D5 C6 F5", 0.12)), (0.5, whirr), (0.85, beep(1175)))


def unicorn() -> Wave:
    """A light canter that ends in sparkles."""
    canter = tune(wood, "A5 C6 F5 . A5 C6 F5", 0.075)
    return cut(mix((0, canter), (0.5, 0.6 * tune(chime, "F6 A6 C7 F7", 0.07))), 1.15)


RECIPES = {recipe.__name__: recipe for recipe in (sky, cloud, plane, kite, robot, unicorn)}
