"""The cries. Pitch contour, mouth movement and rhythm are what tell them apart."""

import numpy as np

from scripts.sounds.instruments import blown, whoosh
from scripts.sounds.throat import Formant, call
from scripts.sounds.waves import Wave, clock, cut, in_room, mix


def cat(take: int = 0) -> Wave:
    """One long arch, through a mouth that goes m-ee-a-o-w."""
    mouth = [
        Formant([600, 900, 1350, 1650, 1600, 1350, 1050, 800], 380),
        Formant([2700, 3100, 2900, 2500, 2250, 1950, 1600, 1400], 420, [0.1, 1, 1, 0.9, 0.5, 0.2]),
        Formant([4300, 4500, 4100, 3800, 3500], 700, [0.03, 0.4, 0.35, 0.25, 0.07, 0.01]),
        Formant([6600, 6900, 6200], 1400, [0, 0.08, 0.1, 0.05, 0.01, 0]),
    ]
    seconds, pitch = (
        (1.05, [450, 550, 635, 665, 665, 650, 625, 585, 530, 430]),
        (0.85, [540, 680, 770, 790, 760, 690, 600, 520]),
        (1.25, [410, 470, 520, 570, 610, 620, 590, 500, 400]),
    )[take]
    loudness = [0.2, 0.45, 0.85, 1, 1, 0.95, 0.85, 0.65, 0.4, 0]
    rasp = [0.25, 0.04, 0.02, 0.02, 0.02, 0.05, 0.3]
    return in_room(call(seconds, pitch, loudness, mouth, rasp=rasp, jitter=0.007, seed=take), 0.15)


def _cluck(pitch: float, seed: int) -> Wave:
    beak = [
        Formant([600, 900, 950, 750], 220),
        Formant([1200, 1500, 1350], 300, [0.6]),
        Formant([2500, 2700, 2500], 450, [0.1, 0.35, 0.1]),
        Formant([3500], 900, [0.05, 0.2, 0.03]),
    ]
    contour = [0.82 * pitch, 1.02 * pitch, pitch, 0.86 * pitch]
    return call(0.065, contour, [0.2, 0.9, 0.8, 0.35, 0], beak, rasp=[0.5, 0.15, 0.4], seed=seed)


def hen(take: int = 0) -> Wave:
    """Bok bok bok bok ba-GAWK: short low clucks, then the voice breaks upwards."""
    beak = [
        Formant([950, 1250, 1300, 1250, 1000], 300),
        Formant([1700, 2100, 2100, 1900], 450, [0.6]),
        Formant([2800, 2950, 2700], 500, [0.45]),
        Formant([4600], 1500, [0.15]),
    ]
    pitch = [(1, 1.08, 0.94)[take] * note for note in (430, 640, 690, 700, 695, 685, 670, 640, 540)]
    loudness = [0.5, 1, 1, 0.95, 0.85, 0.7, 0]
    squawk = call(0.36, pitch, loudness, beak, rasp=[0.6, 0.12, 0.08, 0.1, 0.4], jitter=0.008)
    breaks, clucks = (
        (0.9, [(0, 340), (0.2, 360), (0.39, 350), (0.57, 380), (0.8, 400), (1.42, 340)]),
        (0.72, [(0, 370), (0.15, 380), (0.3, 375), (0.45, 400), (0.62, 430)]),
        (0.55, [(0, 320), (0.23, 335), (0.45, 370), (1.08, 330), (1.26, 315), (1.45, 300)]),
    )[take]
    return in_room(
        mix(
            *((at, _cluck(note, seed)) for seed, (at, note) in enumerate(clucks)), (breaks, squawk)
        ),
        0.08,
    )


def _bark(pitch: float, seed: int) -> Wave:
    muzzle = [
        Formant([380, 580, 620, 540, 400], 220),
        Formant([850, 1250, 1300, 1050, 850], 320, [0.5, 1.2, 1, 0.3]),
        Formant([1900, 2200, 2000], 500, [0.1, 0.45, 0.3, 0.02]),
        Formant([3200, 3400, 3100], 700, [0.02, 0.22, 0.1, 0]),
    ]
    contour = [share * pitch for share in (0.62, 0.9, 1, 0.96, 0.82, 0.68, 0.55)]
    loudness = [0.06, 0.7, 1, 0.9, 0.55, 0.2, 0]
    rasp, breath = [0.7, 0.25, 0.12, 0.15, 0.4], [0.6, 0.25, 0.15, 0.4]
    return call(0.18, contour, loudness, muzzle, breath=breath, rasp=rasp, jitter=0.01, seed=seed)


def dog(take: int = 0) -> Wave:
    """Woof, woof-woof: each a rough, quick rise and fall."""
    rhythm = (
        [(0, 520), (0.5, 545), (0.85, 500)],
        [(0, 560), (0.3, 585), (0.8, 540)],
        [(0, 470), (0.6, 495)],
    )[take]
    barks = mix(*((at, _bark(note, 3 * take + n)) for n, (at, note) in enumerate(rhythm, 1)))
    return in_room(barks, 0.12, 0.35)


def frog() -> Wave:
    def croak(seconds: float, pulses: float, sac: float) -> Wave:
        throat = [Formant([sac, 1.2 * sac], 90), Formant([2.4 * sac, 2.9 * sac], 160)]
        return call(seconds, [pulses, 1.25 * pulses], [0.5, 1, 1, 0.3], throat, breath=[0.01])

    ribbit = mix((0, croak(0.17, 48, 600)), (0.21, croak(0.1, 85, 760)))
    return in_room(mix((0, ribbit), (0.52, ribbit)))


def owl() -> Wave:
    def hoot(seconds: float) -> Wave:
        return blown(seconds, [350, 415, 420, 405, 365], [1, 0.07, 0.03], air=0.06)

    last = hoot(0.5) * (1 + 0.25 * np.sin(2 * np.pi * 13 * clock(0.5)))
    return cut(in_room(mix((0, hoot(0.24)), (0.4, last)), 0.3, 0.4), 1.15)


def elephant() -> Wave:
    trunk = [Formant([900, 1400, 1200], 600), Formant([2100, 2700, 2300], 900, [0.8])]
    pitch = [300, 470, 560, 585, 590, 570, 520, 400]
    blare = call(0.8, pitch, [0.2, 0.8, 1, 1, 0.7, 0], trunk, rasp=[0.5, 0.3, 0.5], jitter=0.015)
    return in_room(blare, 0.35, 0.35)


def whale() -> Wave:
    song = blown(0.75, [230, 290, 480, 620, 600, 470, 380], [1, 0.5, 0.3, 0.1])
    return cut(in_room(song, 0.8, 0.9), 1.18)


def dragon() -> Wave:
    """A small, friendly growl and a puff of fire."""
    jaws = [Formant([350, 700, 650, 400], 200), Formant([900, 1250, 850], 300, [0.7])]
    growl = call(0.6, [85, 135, 125, 80], [0.3, 1, 0.9, 0], jaws, breath=[0.5], rasp=[0.8])
    return mix((0, growl), (0.45, whoosh(0.6, [600, 1500, 700], 1200, [0, 0.7, 0.4, 0])))


def forest() -> Wave:
    """Birds, and a cuckoo further off."""
    tweet = 0.4 * blown(0.08, [2500, 3600, 3300, 2600], [1], air=0)
    cuck, coo = (blown(0.2, [0.96 * note, note, note], [1, 0.06]) for note in (690, 560))
    birds = mix((0, tweet), (0.12, tweet), (0.24, tweet), (0.42, cuck), (0.7, coo))
    return in_room(birds, 0.35, 0.27)


RECIPES = {
    recipe.__name__: recipe
    for recipe in (cat, hen, dog, frog, owl, elephant, whale, dragon, forest)
}
