"""A sound for each story picture that is no animal's cry; silent things get a figure of music."""

from collections.abc import Callable

from scripts.sounds.instruments import (
    blown,
    bubble,
    chime,
    crinkle,
    flute,
    harp,
    horn,
    marimba,
    music_box,
    scatter,
    struck,
    tune,
    whoosh,
    wood,
)
from scripts.sounds.waves import Wave, cut, in_room, mix


def _metal(pitch: float) -> Wave:
    return struck(pitch, [(1, 1, 0.05), (1.47, 0.6, 0.04), (2.09, 0.4, 0.03), (2.56, 0.2, 0.02)])


def castle() -> Wave:
    heralds = mix((0, tune(horn, "G4 . G4 G4", 0.12)), (0.52, horn(587.3, 0.42)))
    return cut(in_room(heralds, 0.4, 0.5), 1.15)


def boat() -> Wave:
    toot = blown(0.65, [160, 165, 165, 163], [0.7, 1, 0.8, 0.6, 0.4, 0.25, 0.12])
    return mix((0, toot), (0.45, whoosh(0.7, [600, 1300, 800], 1300, [0, 0.45, 0.3, 0])))


def train() -> Wave:
    def whistle(seconds: float) -> Wave:
        pipes = ([0.93 * note, note, note, note, 0.97 * note] for note in (523, 622, 784))
        return mix(*((0, blown(seconds, pipe, [0.6, 0.12, 0.08], air=0.15)) for pipe in pipes))

    chuffs = [(0.13 * n, whoosh(0.11, [1300, 900], 1400, [0.8, 0.5, 0], n)) for n in range(3)]
    return mix(*chuffs, (0.42, whistle(0.2)), (0.68, whistle(0.48)))


def balloon() -> Wave:
    """Two puffs, and it floats off."""
    puff = whoosh(0.24, [800, 1300], 600, [0.3, 0.8, 0.6, 0])
    return mix((0, puff), (0.3, puff), (0.6, blown(0.5, [520, 640, 760, 1100], [0.9, 0.15])))


def house() -> Wave:
    """Knock knock, ding dong."""
    knocks = tune(wood, "C4 C4", 0.15)
    return cut(mix((0, 1.4 * knocks), (0.36, tune(music_box, "E5 C5", 0.3))), 1.19)


def key() -> Wave:
    """A jingle, then the lock turns."""
    jingle = scatter(_metal, 8, 0.35, 2400, 3600)
    return mix((0, 0.6 * jingle), (0.55, wood(1300)), (0.66, 1.3 * wood(620)))


def rocket() -> Wave:
    roar = whoosh(1.1, [250, 450, 1000, 2200], 600, [0.3, 1, 0.9, 0.5, 0])
    return roar + 0.35 * blown(1.1, [200, 350, 750, 1600], [1, 0.3])


def snowman() -> Wave:
    """Sleigh bells."""
    shake = scatter(_metal, 7, 0.07, 2700, 3500)
    return mix(*((start, shake) for start in (0, 0.2, 0.4, 0.7)))


def apple() -> Wave:
    """A bite and two chews."""
    bite = crinkle(0.24, 900, 6000, [0.8, 1, 0.6, 0])
    chews = [(0.14 + 0.26 * n, crinkle(0.15, 400, 2400, [0.4, 0.7, 0], n)) for n in (1, 2)]
    return mix((0, bite), *chews)


def umbrella() -> Wave:
    """Rain, pattering."""
    drops = scatter(lambda pitch: bubble(pitch, 0.04), 19, 0.95, 900, 2300)
    return mix((0, drops), (0, crinkle(1.05, 1500, 6000, [0.06, 0.12, 0.1, 0])))


def drum() -> Wave:
    def hit(pitch: float) -> Wave:
        skin = [(1, 1, 0.08), (1.59, 0.7, 0.05), (2.14, 0.5, 0.04), (2.65, 0.35, 0.03)]
        snare = whoosh(0.13, [2600], 3500, [0.4, 0.12, 0.04, 0])
        return mix((0, struck(pitch, skin)), (0, snare))

    return tune(hit, "F3 . A3 A3 F3 . F3", 0.11)


def mountain() -> Wave:
    """A yodel and its echo."""
    yodel = blown(0.42, [392, 392, 392, 659, 659, 659, 523, 523, 523], [1, 0.45, 0.2])
    return cut(in_room(mix((0, yodel), (0.5, 0.35 * yodel)), 0.3, 0.4), 1.15)


def bicycle() -> Wave:
    strike = struck(2150, [(1, 1, 0.13), (1.008, 0.6, 0.13), (2.33, 0.4, 0.07), (3.9, 0.1, 0.03)])
    ring = mix(*((0.043 * index, strike) for index in range(4)))
    return cut(mix((0, ring), (0.38, ring)), 1.05)


def treasure() -> Wave:
    coins = scatter(_metal, 13, 0.5, 1800, 3300)
    return cut(mix((0, coins), (0.5, chime(1568)), (0.58, chime(2093))), 1.1)


def snail() -> Wave:
    """It stretches and slides, twice."""
    return mix(*((0.52 * n, blown(0.48, [260, 275, 350 + 40 * n], [1, 0.3, 0.2])) for n in (0, 1)))


RECIPES: dict[str, Callable[[], Wave]] = {
    recipe.__name__: recipe
    for recipe in (
        *(castle, boat, train, balloon, house, key, rocket, snowman),
        *(apple, umbrella, drum, mountain, bicycle, treasure, snail),
    )
} | {
    "moon": lambda: cut(in_room(tune(flute, "A5 E5 C5 A4", 0.19), 0.5, 0.6), 1.15),
    "star": lambda: cut(tune(music_box, "E6 B6 G6 D7", 0.17), 1.1),
    "rainbow": lambda: cut(tune(harp, "C5 D5 E5 G5 A5 C6 D6 C6 A5 G5 E5 C5", 0.06), 1.15),
    "cake": lambda: cut(tune(music_box, "E5 . A5 G5 . . D6 . . C6", 0.075), 1.19),
    "fish": lambda: scatter(bubble, 9, 0.8, 350, 850),
    "mushroom": lambda: tune(lambda pitch: bubble(pitch, 0.2), "C4 G4 E5", 0.2),
    "sun": lambda: cut(in_room(tune(flute, "C5 E5 G5 C5+G5+C6", 0.16), 0.4, 0.5), 1),
    "crown": lambda: cut(tune(harp, "D4+A4+D5 . . E5 G4+B4+G5 . . D5+A5+D6", 0.09), 1.15),
    "turtle": lambda: cut(tune(marimba, "C4 G3 C4 G3", 0.27), 1.15),
}
