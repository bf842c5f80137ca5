"""Arriving at the farm, and what is met there."""

import numpy as np

from scripts.sounds.instruments import blown, bubble, crinkle, scatter, struck, whoosh, wood
from scripts.sounds.throat import Formant, call
from scripts.sounds.waves import Wave, clock, curve, cut, in_room, mix


def _quaver(seconds: float, per_second: float) -> Wave:
    return np.asarray(np.sin(2 * np.pi * per_second * clock(seconds)))


def farm() -> Wave:
    """A cowbell, and a cockerel across the yard."""
    bell = struck(560, [(1, 1, 0.1), (1.5, 0.7, 0.08), (2.7, 0.4, 0.05), (3.6, 0.2, 0.03)])
    beak = [Formant([1100, 1400, 1100], 350), Formant([2300], 600, [0.5])]
    notes = [
        (0.45, 0.12, [480, 560, 540]),
        (0.61, 0.11, [600, 690, 660]),
        (0.76, 0.19, [660, 790, 740]),
        (1.0, 0.75, [680, 800, 790, 770, 700, 520]),
    ]
    crow = [
        (at, 0.5 * call(seconds, pitch, [0.4, 1, 0.9, 0.7, 0], beak, rasp=[0.3]))
        for at, seconds, pitch in notes
    ]
    return cut(in_room(mix((0, bell), (0.2, 0.7 * bell), *crow), 0.35, 0.4), 2.1)


def cow() -> Wave:
    """Low and long, from closed lips to an open throat."""
    mouth = [
        Formant([240, 280, 480, 560, 520, 400, 300], 140),
        Formant([700, 750, 900, 950, 850, 720], 200, [0.05, 0.2, 0.8, 0.8, 0.5, 0.1]),
        Formant([2200], 500, [0, 0.03, 0.15, 0.12, 0]),
    ]
    pitch = [105, 125, 152, 158, 155, 145, 112]
    return in_room(call(0.98, pitch, [0.35, 0.6, 1, 1, 0.8, 0], mouth, rasp=[0.2]), 0.15, 0.2)


def pig() -> Wave:
    def oink(pitch: float, seed: int) -> Wave:
        snout = [Formant([450, 600, 380], 200), Formant([900, 1300, 2100], 350, [0.8])]
        contour = [0.5 * pitch, pitch, 1.5 * pitch, 0.9 * pitch]
        return call(0.21, contour, [0.6, 1, 0.8, 0], snout, breath=[0.4], rasp=[1, 0.5], seed=seed)

    return in_room(mix((0, oink(150, 1)), (0.32, oink(175, 2)), (0.6, oink(135, 3))), 0.12)


def sheep() -> Wave:
    """An open "eh" that trembles."""
    mouth = [
        Formant([450, 780, 800, 780, 700], 200),
        Formant([1300, 1800, 1850, 1800, 1700], 280, [0.9]),
        Formant([2800], 500, [0.4]),
    ]
    tremble = _quaver(0.85, 9)
    pitch = curve(0.85, [270, 330, 325, 310, 275]) * (1 + 0.045 * tremble)
    bleat = call(0.85, pitch[::100].tolist(), [0.5, 1, 1, 0.8, 0], mouth, rasp=[0.3])
    return in_room(bleat * (1 + 0.5 * tremble), 0.15)


def duck() -> Wave:
    def quack(pitch: float, seed: int) -> Wave:
        bill = [Formant([750, 1150, 1050], 220), Formant([1500, 2100, 1900], 300, [1])]
        bill.append(Formant([2900], 500, [0.6]))
        contour = [pitch, 1.1 * pitch, pitch, 0.8 * pitch]
        return call(0.17, contour, [0.5, 1, 0.9, 0], bill, rasp=[0.45], seed=seed)

    return in_room(mix(*((0.27 * n, quack(235 - 14 * n, n)) for n in range(3))), 0.12)


def horse() -> Wave:
    """Clip-clop, and a whinny that shakes as it falls."""
    mouth = [Formant([1100, 1200, 800], 450), Formant([2300, 2100, 1700], 600, [0.6])]
    shake = _quaver(0.7, 12) * curve(0.7, [0.2, 1, 1])
    pitch = curve(0.7, [750, 1050, 900, 650, 420]) * (1 + 0.1 * shake)
    whinny = call(0.7, pitch[::80].tolist(), [0.3, 1, 0.9, 0.6, 0], mouth, rasp=[0.2, 0.5])
    hooves = [
        (at, 2 * wood(note)) for at, note in ((0, 780), (0.11, 590), (0.26, 780), (0.37, 590))
    ]
    return mix(*hooves, (0.47, whinny * (1 + 0.4 * shake)))


def tractor() -> Wave:
    def chug(index: int) -> Wave:
        thump = struck(135 + 3 * index, [(1, 1, 0.03), (2, 0.8, 0.025), (3.1, 0.5, 0.02)])
        return mix((0, thump), (0, whoosh(0.08, [600, 350], 500, [0.5, 0.25, 0], index)))

    starts = np.cumsum([0, *np.linspace(0.14, 0.075, 9)])
    return mix(*((start, chug(index)) for index, start in enumerate(starts)))


def egg() -> Wave:
    """Tap, tap, crack, and a chick."""
    cheep = 0.5 * blown(0.12, [2500, 3300, 2700], [1, 0.05], air=0)
    crack = 0.5 * crinkle(0.1, 1500, 6000, [1, 0.5, 0])
    return mix((0, wood(1500)), (0.17, wood(1500)), (0.38, crack), (0.62, cheep), (0.82, cheep))


def carrot() -> Wave:
    """Heave, heave, and out it pops."""
    heaves = [
        (0.34 * n, 0.5 * blown(0.3, [220, 250, 330 + 90 * n], [1, 0.5, 0.3], air=0.2))
        for n in (0, 1)
    ]
    return mix(*heaves, (0.72, 2 * bubble(520, 0.14)), (0.76, crinkle(0.2, 600, 3000, [0.2, 0])))


def bee() -> Wave:
    wings = [Formant([500], 500), Formant([1500, 2300, 1400, 2000], 1200, [0.7])]
    return call(1.05, [205, 235, 215, 250, 225, 195], [0.4, 0.9, 0.6, 1, 0.6, 0], wings)


def puddle() -> Wave:
    def splash(seed: int) -> Wave:
        spray = whoosh(0.3, [900, 2400, 1800], 2200, [0.8, 0.5, 0.15, 0], seed)
        drops = scatter(lambda pitch: bubble(pitch, 0.05), 5 + seed, 0.3, 700, 1900)
        return mix((0, bubble(240, 0.12)), (0, spray), (0.12, 0.8 * drops))

    return mix((0, splash(0)), (0.48, splash(1)))


RECIPES = {
    recipe.__name__: recipe
    for recipe in (farm, cow, pig, sheep, duck, horse, tractor, egg, carrot, bee, puddle)
}
