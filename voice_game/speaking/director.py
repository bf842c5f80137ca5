"""Turns a line into the phrases to render, with the pace, pauses and level of its mood."""

import tomllib
from dataclasses import astuple, dataclass, replace
from fractions import Fraction
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from voice_game import assets
from voice_game.audio.samples import Clip, faded
from voice_game.languages.wording import Words
from voice_game.speaking.narrator import Narrator, Utterance


@dataclass(frozen=True)
class Mood:
    pace: float
    pause: float  # Seconds before a sentence.
    level: float


@dataclass(frozen=True)
class DirectedPhrase:
    utterance: Utterance
    mood: Mood


class Director:
    def __init__(self, narrator: Narrator, speed: float = 1.0) -> None:
        self._narrator = narrator
        self._speed = speed

    def phrases(self, words: Words, sleepy_lines: float | None = None) -> list[DirectedPhrase]:
        """`sleepy_lines` have been said since winding down; None before it."""
        mood = mood_of(words.key, sleepy_lines)
        gap = replace(mood, pause=max(mood.pause, _directions()["timing"]["between_options"]))
        # The family's own cache may keep their names, but no title or caption.
        only_names = bool(words.own) and all(map(self._narrator.is_family_word, words.own))
        private = words.private and not only_names
        apart = self._narrator.says_lone_words
        sentences = words.options_apart if apart else [[each] for each in words.sentences]
        return [
            DirectedPhrase(Utterance(piece, self._speed, private), gap if place else mood)
            for pieces in sentences
            for place, piece in enumerate(pieces)
        ]

    def utterances(self, words: Words) -> list[Utterance]:
        return [phrase.utterance for phrase in self.phrases(words)]

    def render(self, words: Words) -> Clip:
        """The whole line as it would be played. This waits for the voice."""
        sounds, rate = [np.zeros(0, np.float32)], 0
        for phrase in self.phrases(words):
            clip = paced(self._narrator.render(phrase.utterance), phrase.mood.pace)
            pause = np.zeros(round(phrase.mood.pause * rate), np.float32)
            rate = rate or clip.rate
            sounds += [pause, clip.at(rate) * np.float32(phrase.mood.level)]
        return Clip(np.concatenate(sounds), rate or 24_000)


def mood_of(key: str, sleepy_lines: float | None = None) -> Mood:
    directions = _directions()
    moods = {name: Mood(**values) for name, values in directions["moods"].items()}
    if sleepy_lines is not None:
        share = min(1, sleepy_lines / directions["timing"]["lines_to_fall_asleep"])
        ends = zip(astuple(moods["sleepy"]), astuple(moods["asleep"]), strict=True)
        return Mood(*(first + share * (last - first) for first, last in ends))
    matches = [(len(start), name) for start, name in _moods_by_start() if key.startswith(start)]
    return moods[max(matches)[1] if matches else "plain"]


def paced(clip: Clip, pace: float) -> Clip:
    """Faster or slower at the same pitch."""
    if pace == 1 or not len(clip.samples):
        return clip
    import av.filter

    graph = av.filter.Graph()
    source = graph.add_abuffer(
        sample_rate=clip.rate, format="flt", layout="mono", time_base=Fraction(1, clip.rate)
    )
    graph.link_nodes(source, graph.add("atempo", str(pace)), graph.add("abuffersink")).configure()
    frame = av.AudioFrame.from_ndarray(clip.samples[None], format="flt", layout="mono")
    frame.sample_rate, frame.pts = clip.rate, 0
    graph.push(frame)
    graph.push(None)
    blocks = [np.zeros(0, np.float32)]
    try:
        while True:
            blocks.append(graph.pull().to_ndarray()[0])
    except EOFError:
        return Clip(faded(np.concatenate(blocks), clip.rate), clip.rate)


@cache
def _directions() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name("moods.toml").read_text(encoding="utf-8"))


@cache
def _moods_by_start() -> list[tuple[str, str]]:
    own = (tomllib.loads(path.read_text(encoding="utf-8")) for path in assets.files("moods.toml"))
    lists = (pair for each in (_directions(), *own) for pair in each["lines"].items())
    return [(start, name) for name, starts in lists for start in starts]
