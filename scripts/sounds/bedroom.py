"""The bag, and what comes out of it on the way to bed."""

import numpy as np

from scripts.sounds.instruments import blown, bubble, chime, crinkle, marimba, tune, whoosh, wood
from scripts.sounds.throat import Formant, call
from scripts.sounds.waves import Wave, curve, cut, cycles, in_room, mix


def kiss(take: int = 0) -> Wave:
    """Mmm, the squeak and smack of the lips, wah."""
    lead, rise, fall = (
        (0, [250, 275, 340], [400, 410, 330, 260]),
        (0.3, [220, 235, 270, 370], [440, 470, 380, 280]),
        (-0.12, [310, 380], [430, 420, 460, 540]),
    )[take]
    hum = call(0.4 + lead, rise, [0.3, 0.6, 0.7, 0.3], [Formant([300], 200)])
    lips = [Formant([1700, 2300, 3400], 700)]
    squeak = call(0.15, [900, 1500, 2300], [0.1, 0.4, 0.6], lips, breath=[1], rasp=[1])
    smack = whoosh(0.04, [3000, 1500], 1500, [1.6, 0.5, 0])
    mouth = [Formant([350, 850, 900, 850], 160), Formant([700, 1250, 1400, 1400], 200, [0.7])]
    wah = call(0.36, fall, [0.5, 1, 0.6, 0], mouth, breath=[0.1, 0.3, 0.9])
    return in_room(
        mix((0, hum), (0.36 + lead, squeak), (0.5 + lead, smack), (0.55 + lead, wah)), 0.12
    )


def clown(take: int = 0) -> Wave:
    """Honks of a red nose, and a slide whistle."""
    bell = [Formant([900, 1150, 1000], 300), Formant([2100], 500, [0.6])]
    honk = call(0.17, [330, 390, 385, 340], [0.5, 1, 1, 0.3], bell)
    honks, slides, path = (
        ((0, 0.25), 0.55, [500, 750, 1300, 1100, 1350, 600]),
        ((0.72, 0.95), 0, [1350, 1200, 850, 480]),
        ((0, 0.19, 0.38), 0.65, [520, 900, 650, 1100, 850, 1400]),
    )[take]
    slide = blown(0.65, path, [1, 0.08], air=0.1)
    return in_room(mix(*((at, honk) for at in honks), (slides, slide)))


def rustle(take: int = 0) -> Wave:
    rummage, tiles = (
        ([0.4, 1, 0.35, 0.9, 0.4, 0.7, 0], [(0.13, 2, 820), (0.34, 1.6, 1040), (0.43, 2, 700)]),
        ([0.5, 0.7, 1, 0.3, 0.9, 0], [(0.22, 1.8, 930), (0.29, 2, 760), (0.52, 1.5, 880)]),
        ([0.8, 0.4, 0.8, 0.3, 0.6, 1, 0.5, 0], [(0.07, 1.6, 680), (0.4, 2, 990)]),
    )[take]
    cloth = crinkle(0.7, 700, 4500, rummage, take)
    return mix((0, cloth), *((at, gain * wood(note)) for at, gain, note in tiles))


def teddy(take: int = 0) -> Wave:
    """The squeaker in its tummy, pressed and let go."""
    reed = [1, 0.5, 0.25, 0.1]
    presses, seconds, lets_go = (((0,), 0.22, 0.28), ((0, 0.17), 0.12, 0.36), ((0,), 0.36, 0.42))[
        take
    ]
    press = blown(seconds, [(1, 1.12, 0.88)[take] * note for note in (800, 1150, 1200)], reed)
    release = blown(0.3, [1000, 930, 700], reed)
    return in_room(mix(*((at, press) for at in presses), (lets_go, 0.7 * release)))


def top(take: int = 0) -> Wave:
    """A pyjama top is pulled down over a head, which pops out."""
    seconds, tugs, pop = (
        (0.42, [0.2, 0.6, 1, 0.2], 430),
        (0.7, [0.3, 0.9, 0.2, 0.8, 0.2, 1, 0.2], 360),
        (0.3, [0.4, 1, 0.2], 540),
    )[take]
    return mix(
        (0, crinkle(seconds, 500, 3000, tugs, take)), (seconds + 0.02, 5 * bubble(pop, 0.16))
    )


def bottoms(take: int = 0) -> Wave:
    """One leg, the other leg, and the twang of the elastic."""
    step, elastic = ((0.22, [190, 330]), (0.27, [160, 250]), (0.17, [240, 420, 300]))[take]
    leg = whoosh(0.18, [700, 2200], 900, [0.3, 1, 0], take)
    pitch = curve(0.4, elastic) * (1 + 0.16 * np.sin(cycles(curve(0.4, [19, 14]))))
    twang = blown(0.4, pitch[::40].tolist(), [1, 0.6, 0.3, 0.15]) * curve(0.4, [2, 0.9, 0.2])
    return mix((0, leg), (step, leg), (2 * step + 0.02, twang))


def toothbrush(take: int = 0) -> Wave:
    def stroke(index: int) -> Wave:
        cheek = 2000 if index % 2 else 3000
        bristles = crinkle(0.13, 2500, 6500, [0.3, 0.6, 0.4, 0], index)
        return bristles + whoosh(0.13, [cheek, 1.2 * cheek], 700, [0.3, 1, 0.7, 0], index)

    beats = ((0, 1, 2, 3, 4, 5), (0, 1, 2, 4, 5, 6), (0, 1, 3, 4))[take]
    pace = (0.14, 0.12, 0.16)[take]
    return mix(*((pace * beat, stroke(7 * take + n)) for n, beat in enumerate(beats)))


def slippers(take: int = 0) -> Wave:
    def step(index: int) -> Wave:
        pad = whoosh(0.08, [380 if index % 2 else 480, 260], 260, [1, 0.6, 0], index)
        return mix((0, pad), (0.03, crinkle(0.13, 900, 3000, [0, 0.3, 0.15, 0], index)))

    pace, steps = ((0.22, 4), (0.15, 6), (0.32, 3))[take]
    return mix(*((pace * index, step(7 * take + index)) for index in range(steps)))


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
