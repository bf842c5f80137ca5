"""The bag, and what comes out of it on the way to bed."""

import numpy as np

from scripts.foley.instruments import blown, bubble, chime, crinkle, marimba, tune, whoosh, wood
from scripts.foley.throat import Formant, call
from scripts.foley.waves import Wave, curve, cut, cycles, in_room, mix


def kiss() -> Wave:
    """Mmm, the squeak and smack of the lips, wah."""
    hum = call(0.4, [250, 275, 340], [0.3, 0.6, 0.7, 0.3], [Formant([300], 200)])
    lips = [Formant([1700, 2300, 3400], 700)]
    squeak = call(0.15, [900, 1500, 2300], [0.1, 0.4, 0.6], lips, breath=[1], rasp=[1])
    smack = whoosh(0.04, [3000, 1500], 1500, [1.6, 0.5, 0])
    mouth = [Formant([350, 850, 900, 850], 160), Formant([700, 1250, 1400, 1400], 200, [0.7])]
    wah = call(0.36, [400, 410, 330, 260], [0.5, 1, 0.6, 0], mouth, breath=[0.1, 0.3, 0.9])
    return in_room(mix((0, hum), (0.36, squeak), (0.5, smack), (0.55, wah)), 0.12)


def clown() -> Wave:
    """Two honks of a red nose, and a slide whistle."""
    bell = [Formant([900, 1150, 1000], 300), Formant([2100], 500, [0.6])]
    honk = call(0.17, [330, 390, 385, 340], [0.5, 1, 1, 0.3], bell)
    slide = blown(0.65, [500, 750, 1300, 1100, 1350, 600], [1, 0.08], air=0.1)
    return in_room(mix((0, honk), (0.25, honk), (0.55, slide)))


def rustle() -> Wave:
    cloth = crinkle(0.7, 700, 4500, [0.4, 1, 0.35, 0.9, 0.4, 0.7, 0])
    return mix((0, cloth), (0.13, 2 * wood(820)), (0.34, 1.6 * wood(1040)), (0.43, 2 * wood(700)))


def teddy() -> Wave:
    """The squeaker in its tummy, pressed and let go."""
    reed = [1, 0.5, 0.25, 0.1]
    press, release = blown(0.22, [800, 1150, 1200], reed), blown(0.3, [1000, 930, 700], reed)
    return in_room(mix((0, press), (0.28, 0.7 * release)))


def top() -> Wave:
    """Pulled down over a head, which pops out."""
    return mix((0, crinkle(0.42, 500, 3000, [0.2, 0.6, 1, 0.2])), (0.44, 5 * bubble(430, 0.16)))


def bottoms() -> Wave:
    """One leg, the other leg, and the twang of the elastic."""
    leg = whoosh(0.18, [700, 2200], 900, [0.3, 1, 0])
    pitch = curve(0.4, [190, 330]) * (1 + 0.16 * np.sin(cycles(curve(0.4, [19, 14]))))
    twang = blown(0.4, pitch[::40].tolist(), [1, 0.6, 0.3, 0.15]) * curve(0.4, [2, 0.9, 0.2])
    return mix((0, leg), (0.22, leg), (0.46, twang))


def toothbrush() -> Wave:
    def stroke(index: int) -> Wave:
        cheek = 2000 if index % 2 else 3000
        bristles = crinkle(0.13, 2500, 6500, [0.3, 0.6, 0.4, 0], index)
        return bristles + whoosh(0.13, [cheek, 1.2 * cheek], 700, [0.3, 1, 0.7, 0], index)

    return mix(*((0.14 * index, stroke(index)) for index in range(6)))


def slippers() -> Wave:
    def step(index: int) -> Wave:
        pad = whoosh(0.08, [380 if index % 2 else 480, 260], 260, [1, 0.6, 0], index)
        return mix((0, pad), (0.03, crinkle(0.13, 900, 3000, [0, 0.3, 0.15, 0], index)))

    return mix(*((0.22 * index, step(index)) for index in range(4)))


# Each shape has its own register, timbre and number of beats, so that any one cue is enough.
def circle() -> Wave:
    """One smooth whistle that goes up, round and down."""
    return blown(0.5, [480, 680, 860, 680, 480], [1, 0.08])


def square() -> Wave:
    """Four equal knocks on wood."""
    return tune(wood, "B5 B5 B5 B5", 0.13)


def triangle() -> Wave:
    """Three high tings."""
    return cut(tune(lambda note: cut(chime(note), 0.2), "C7 G7 C7", 0.15), 0.5)


def heart() -> Wave:
    """Lub-dub, pitched just high enough for a small loudspeaker."""
    return mix((0, cut(marimba(196), 0.2)), (0.22, cut(marimba(247), 0.28)))


RECIPES = {
    recipe.__name__: recipe
    for recipe in (
        *(kiss, clown, rustle),
        *(teddy, top, bottoms, toothbrush, slippers),
        *(circle, square, triangle, heart),
    )
}
