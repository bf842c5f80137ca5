"""Arriving at the sea, and what is met there."""

from collections.abc import Callable

from scripts.sounds.instruments import (
    blown,
    bubble,
    chime,
    crinkle,
    harp,
    horn,
    music_box,
    scatter,
    tune,
    whoosh,
    wood,
)
from scripts.sounds.throat import Formant, call
from scripts.sounds.waves import Wave, cut, in_room, mix


def _surf(seconds: float) -> Wave:
    swell = whoosh(seconds, [400, 900, 1300, 900, 600], 1200, [0.35, 0.8, 1, 0.5, 0.2, 0])
    return swell + crinkle(seconds, 2000, 6000, [0, 0.05, 0.3, 0.25, 0.1, 0])


def sea() -> Wave:
    """A wave, and a gull far off."""
    beak = [Formant([1500, 1900, 1500], 600), Formant([3000], 900, [0.5])]
    gull = call(0.3, [950, 1300, 1150, 900], [0.2, 0.7, 0.5, 0], beak, rasp=[0.15])
    return mix((0, _surf(2)), (0.75, in_room(mix((0, gull), (0.4, 0.7 * gull)), 0.4, 0.4)))


def crab() -> Wave:
    """Snip-snap twice, and a scuttle."""
    snap = mix((0, wood(1900)), (0.07, wood(1400)))
    return mix((0, snap), (0.26, snap), (0.55, 0.6 * scatter(wood, 9, 0.42, 1500, 2400)))


def octopus() -> Wave:
    """A wobble for each arm."""
    return tune(lambda pitch: bubble(pitch, 0.17), "C4 E4 D4 G4 E4 A4 G4 C5", 0.115)


def dolphin() -> Wave:
    chatter = [(0.065 * n, blown(0.05, [1500 + 60 * n, 2100], [0.7, 0.3])) for n in range(6)]
    whistle = blown(0.45, [1400, 2300, 1800, 2700], [0.8, 0.05], air=0.01)
    return in_room(mix(*chatter, (0.45, whistle)), 0.3)


def shell() -> Wave:
    """The hollow hush that is heard in one."""
    swell = [0.4, 1, 0.6, 0.9, 0]
    hollow = whoosh(1.1, [620, 680, 620], 70, swell) + 0.5 * whoosh(1.1, [1500], 140, swell, 1)
    return hollow + 0.3 * _surf(1.1)


def pirate() -> Wave:
    """A jig on a squeezebox."""

    def reeds(pitch: float) -> Wave:
        return horn(pitch, 0.14) + 0.6 * horn(1.008 * pitch, 0.14)

    return mix((0, tune(reeds, "D4+A4 . D5 A4 F4 A4", 0.115)), (0.7, horn(587.3, 0.3)))


def mermaid() -> Wave:
    mouth = [Formant([850], 250), Formant([1250], 300, [0.6]), Formant([3000], 500, [0.15])]
    melody = [*[523] * 4, *[659] * 4, 784, 792, 776, 792, 776, 659, 664, 654, 659]
    song = call(0.9, melody, [0.4, 1, 0.9, 1, 0.7, 0], mouth, jitter=0.003)
    return cut(in_room(song, 0.5, 0.6), 1.18)


def penguin() -> Wave:
    """Two honks, and a slide on the ice."""
    beak = [Formant([800, 1100, 900], 300), Formant([1900, 2300], 500, [0.7])]
    honk = call(0.18, [300, 420, 400, 330], [0.5, 1, 0.9, 0], beak, rasp=[0.5])
    slide = whoosh(0.5, [3000, 2000, 900], 700, [0.2, 0.7, 0.5, 0])
    return mix((0, honk), (0.26, honk), (0.52, slide))


def bucket() -> Wave:
    """Put down, and filled: the note of the water rises."""
    pour = whoosh(0.8, [450, 650, 1150], 160, [0.1, 0.3, 0.3, 0])
    glugs = [(0.22 + 0.1 * n, 0.7 * bubble(300 + 55 * n)) for n in range(7)]
    return mix((0, 1.3 * wood(330)), (0.2, pour), *glugs)


def island() -> Wave:
    """Two strums of a small guitar."""
    strums = tune(harp, "G4 C4 E4 A4 . . . . . . . . A4 C4 F4 C5", 0.028)
    return cut(mix((0, strums), (0.35, 0.15 * _surf(0.8))), 1.15)


def ice_cream() -> Wave:
    """An ice-cream van plays its tune."""
    return cut(
        tune(
            lambda note: mix((0, music_box(note)), (0, chime(note))), "G5 E5 G5 C6 A5 F5 G5", 0.12
        ),
        1.19,
    )


RECIPES: dict[str, Callable[[], Wave]] = {
    recipe.__name__: recipe
    for recipe in (sea, crab, octopus, dolphin, shell, pirate, mermaid, penguin, bucket, island)
} | {"ice-cream": ice_cream}
