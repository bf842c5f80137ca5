"""Reads pocketsphinx's acoustic model, and scores each frame of a sound against its states.

pocketsphinx's own decoder gives a score for the best phrase only, and takes 75 ms to do so. The
decision needs one for every phrase, and has time for about 20 ms.
"""

import itertools
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from voice_game.audio.samples import Samples
from voice_game.hearing.phones.cepstra import COEFFICIENTS, cepstra

States = NDArray[np.intp]

_STREAMS = 3
_STATES_PER_PHONE = 3
_INSIDE, _FIRST, _LAST, _ONLY = range(4)  # A phone's place in its word.
_WEIGHT_STEP = 1024 * np.log(1.0001)  # Mixture weights are stored as one byte of minus log.
_LEAST_VARIANCE = 1e-4
_LEAST_LOG_DENSITY = -14
_FRAMES_AT_ONCE = 32  # So that the densities stay in the processor's cache.


class AcousticModel:
    """A state is a third of a phone between two others. A phone's states share its Gaussians."""

    def __init__(self, folder: Path) -> None:
        means = _read_gaussians(folder / "means")
        variances = np.maximum(_read_gaussians(folder / "variances"), _LEAST_VARIANCE)
        constants = -0.5 * (means**2 / variances + np.log(variances)).sum(-1, keepdims=True)
        # Times a frame's squares, its values and 1, this gives each Gaussian's log density.
        terms = np.concatenate([-0.5 / variances, means / variances, constants], axis=-1)
        self._gaussians = terms.transpose(1, 3, 0, 2).reshape(_STREAMS, terms.shape[-1], -1)

        self.phones, contexts, states = _read_definition(folder / "mdef")
        owners = np.zeros(states.max() + 1, np.intp)
        owners[states] = contexts[:, 1, None]
        # States are renumbered so that each phone's lie side by side.
        by_owner = np.argsort(owners, kind="stable")
        states = np.argsort(by_owner).astype(np.uint16)[states]
        self._plain = states[: len(self.phones)].copy()
        keys = contexts[len(self.phones) :].copy().view("<u4")[:, 0]
        order = np.argsort(keys)
        self._keys, self._states = keys[order], states[len(self.phones) :][order]
        self.silence: States = self._plain[self.phones.index("SIL")].astype(np.intp)

        shape = (_STREAMS, means.shape[2], len(owners))
        stored = np.frombuffer((folder / "sendump").read_bytes()[-np.prod(shape) :], np.uint8)
        self._weights = [
            np.exp(
                np.float32(-_WEIGHT_STEP) * stored.reshape(shape)[..., owners == phone], order="C"
            )
            for phone in range(len(self.phones))
        ]

    def likelihoods(self, samples: Samples) -> Samples:
        """Frames by states. Only those of one frame can be compared."""
        streams = cepstra(samples)
        powers = np.concatenate([streams**2, streams, np.ones_like(streams[..., :1])], axis=-1)
        starts = range(0, powers.shape[1], _FRAMES_AT_ONCE)
        return np.concatenate([self._mix(powers[:, at : at + _FRAMES_AT_ONCE]) for at in starts])

    def states(self, words: Sequence[Sequence[str]]) -> States:
        """What a voice passes through to say these words, each given as its phones."""
        phones = [self.phones.index(name) for name in itertools.chain(["SIL"], *words, ["SIL"])]
        places = [
            place
            for word in words
            for place in ([_FIRST, *[_INSIDE] * (len(word) - 2), _LAST] if word[1:] else [_ONLY])
        ]
        found = [self._between(place, *phones[at : at + 3]) for at, place in enumerate(places)]
        return np.concatenate(found).astype(np.intp)

    def _between(self, place: int, before: int, phone: int, after: int) -> NDArray[np.uint16]:
        """A context that training never met is taken from elsewhere in a word, or ignored."""
        for tried in (place, _INSIDE, _FIRST, _LAST, _ONLY):
            key = np.uint32(int.from_bytes((tried, phone, before, after), "little"))
            at = min(int(self._keys.searchsorted(key)), len(self._keys) - 1)
            if self._keys[at] == key:
                return np.asarray(self._states[at])
        return np.asarray(self._plain[phone])

    def _mix(self, powers: Samples) -> Samples:
        densities = powers @ self._gaussians
        densities -= densities.max(axis=-1, keepdims=True)
        np.exp(np.maximum(densities, _LEAST_LOG_DENSITY, out=densities), out=densities)
        by_phone = densities.reshape(*densities.shape[:2], len(self.phones), -1)
        mixed = [by_phone[:, :, phone] @ weights for phone, weights in enumerate(self._weights)]
        return np.asarray(np.concatenate(mixed, axis=-1).prod(axis=0))


def _read_gaussians(path: Path) -> Samples:
    """Phones by streams by Gaussians by coefficients."""
    body = path.read_bytes().partition(b"endhdr\n")[2]
    _, *counts = np.frombuffer(body, "<i4", 4)  # After a byte-order mark.
    shape = (*counts, COEFFICIENTS)
    # Each stream's width and the total come before the values.
    return np.frombuffer(body, "<f4", np.prod(shape), 4 * (4 + _STREAMS + 1)).reshape(shape)


def _read_definition(path: Path) -> tuple[list[str], NDArray[np.uint8], NDArray[np.uint16]]:
    """The phones' names, then for each phone and each phone in context: where, and its states.

    "Where" is the place in the word, the phone, the one before and the one after.
    """
    data = path.read_bytes()
    at = 12 + int.from_bytes(data[8:12], "little")
    phones, entries, _, _, _, _, sequences, _, tree_nodes, _ = np.frombuffer(data, "<i4", 10, at)
    at += 40
    names = data[at : at + 1000].split(b"\0")[:phones]
    at += sum(len(name) + 1 for name in names)
    at += -at % 4 + 8 * tree_nodes
    layout = np.dtype([("sequence", "<i4"), ("transitions", "<i4"), ("where", "u1", 4)])
    table = np.frombuffer(data, layout, entries, at)
    states = np.frombuffer(data, "<u2", sequences * _STATES_PER_PHONE, at + table.nbytes + 4)
    contexts = table["where"].copy()
    contexts[:phones, 1] = np.arange(phones)
    by_entry = states.reshape(-1, _STATES_PER_PHONE)[table["sequence"]]
    return [name.decode() for name in names], contexts, by_entry
