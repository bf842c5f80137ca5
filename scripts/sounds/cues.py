"""The tunes and signals of the evening."""

from collections.abc import Callable

from scripts.sounds.instruments import (
    blown,
    chime,
    crinkle,
    harp,
    horn,
    marimba,
    music_box,
    tune,
    whoosh,
    wood,
)
from scripts.sounds.waves import RATE, Wave, curve, cut, in_room, mix

_LULLABY = "C4+E5 G5 A5 E4+G5 . C6 F4+A5 E5 G4+D5 C4+C5"


def goodnight() -> Wave:
    slow = cut(in_room(tune(music_box, _LULLABY, 0.58), 0.3, 0.8), 7)
    return slow * curve(len(slow) / RATE, [1, 0.8, 0.55, 0.4])


def ready() -> Wave:
    chord = mix(*((0, 0.55 * horn(note, 0.55)) for note in (330, 392, 523.3)))
    return cut(in_room(mix((0, tune(horn, "C4 E4 G4 E4", 0.14)), (0.56, chord))), 1.2)


def swap() -> Wave:
    """Two notes that cross over."""
    up, down = (blown(0.3, path, [1, 0.15]) for path in ([440, 660], [880, 520]))
    return mix((0, up), (0.15, down))


def page() -> Wave:
    lift = crinkle(0.2, 1500, 6000, [0.5, 0.8, 0.2])
    turn = whoosh(0.3, [1400, 3000, 1600], 2200, [0.1, 0.7, 1, 0.1])
    return mix((0, lift), (0.12, turn), (0.4, whoosh(0.09, [900, 500], 900, [1.2, 0.3, 0])))


def steal() -> Wave:
    """Someone creeps up on tiptoe, and runs away."""
    away = 0.5 * blown(0.2, [500, 700, 1400], [1, 0.1])
    return mix((0, tune(lambda note: cut(harp(note), 0.12), "A3 C4 E4", 0.14)), (0.45, away))


RECIPES: dict[str, Callable[[], Wave]] = {
    "record-start": lambda: cut(tune(chime, "G5 C6", 0.11), 0.4),
    "record-end": lambda: cut(tune(chime, "G5 C5", 0.11), 0.4),
    "lullaby": lambda: cut(in_room(tune(music_box, _LULLABY, 0.25), 0.25, 0.6), 3.1),
    "goodnight": goodnight,
    "ready": ready,
    "swap": swap,
    "page": page,
    "point": lambda: cut(marimba(880), 0.12),
    "lay": lambda: in_room(mix((0, wood(520)), (0.05, 0.4 * wood(610))), 0.15, 0.12),
    "steal": steal,
    "bonus-line": lambda: cut(tune(marimba, "C5 E5 G5 C6+E5", 0.1), 0.75),
    "bonus-hand": lambda: cut(tune(harp, "G5 G5 . E5 A5 . C5+E5+C6", 0.085), 1),
    "surprise": lambda: cut(in_room(tune(music_box, "A6 E6 B6 . E7", 0.06), 0.3), 0.7),
    "story-tile": lambda: cut(in_room(tune(chime, "E6 A6 G6 C7 E7", 0.07), 0.3), 0.8),
}
