"""Reads pocketsphinx's acoustic model, and scores each frame of a sound against its states.

pocketsphinx's own decoder gives a score for the best phrase only, and takes 75 ms to do so. The
decision needs one for every phrase, and has time for about 20 ms.
"""

import itertools
import math
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from voice_game.audio.samples import Samples
from voice_game.hearing.features.cepstra import COEFFICIENTS, cepstra
from voice_game.messages import Message

States = NDArray[np.intp]

_STREAMS = 3
STATES_PER_PHONE = 3
_INSIDE, _FIRST, _LAST, _ONLY = range(4)  # These are a phone's places in its word.
_WEIGHT_STEP = 1024 * np.log(1.0001)  # Mixture weights are stored as one byte of minus log.
_LEAST_VARIANCE = 1e-4
_LEAST_LOG_DENSITY = -14
_FRAMES_AT_ONCE = 32  # The densities then stay in the processor's cache.

# The offsets below, features/cepstra.py and the fusion's weights all take these for granted.
_PHONES, _GAUSSIANS, _STATES = 42, 128, 5126
_FEATURES = "-lowerf 130 -upperf 6800 -nfilt 25 -transform dct -lifter 22 -feat 1s_c_d_dd"
_BYTE_ORDER_MARK = 0x11223344


class UnknownLayout(ValueError):
    """A file is cut short, or comes from a version of pocketsphinx that stores it differently."""


class AcousticModel:
    """A state is a third of a phone between two others. A phone's states share its Gaussians."""

    def __init__(self, folder: Path) -> None:
        features = (folder / "feat.params").read_bytes().split()
        _check(_FEATURES.encode() in b" ".join(features), folder / "feat.params")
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

        stored = _read_mixture_weights(folder / "sendump")
        self._weights = [
            np.exp(np.float32(-_WEIGHT_STEP) * stored[..., owners == phone], order="C")
            for phone in range(len(self.phones))
        ]

    def likelihoods(self, samples: Samples) -> Samples:
        """The result is frames by states. Only those of one frame can be compared."""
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


def _check(as_expected: bool, path: Path) -> None:
    if not as_expected:
        raise UnknownLayout(Message("hearing.file_damaged", file=path.name))


def _integers(*values: int) -> bytes:
    return np.array(values, "<i4").tobytes()


def _read_gaussians(path: Path) -> Samples:
    """The result is phones by streams by Gaussians by coefficients."""
    header, _, body = path.read_bytes().partition(b"endhdr\n")
    shape = (_PHONES, _STREAMS, _GAUSSIANS, COEFFICIENTS)
    total = math.prod(shape)
    counts = _integers(_BYTE_ORDER_MARK, *shape[:3], *[COEFFICIENTS] * _STREAMS, total)
    _check(header.startswith(b"s3\nversion 1.0\n") and body.startswith(counts), path)
    _check(len(body) == len(counts) + 4 * total + 4, path)  # A checksum comes last.
    return np.frombuffer(body, "<f4", total, len(counts)).reshape(shape)


def _read_mixture_weights(path: Path) -> NDArray[np.uint8]:
    """The result is streams by Gaussians by states."""
    data, shape = path.read_bytes(), (_STREAMS, _GAUSSIANS, _STATES)
    header = data[: -math.prod(shape)]
    _check(b"cluster_count 0\0" in header and header.endswith(_integers(0, *shape[1:])), path)
    return np.frombuffer(data, np.uint8, offset=len(header)).reshape(shape)


def _read_definition(path: Path) -> tuple[list[str], NDArray[np.uint8], NDArray[np.uint16]]:
    """The phones' names, then for each phone and each phone in context: where, and its states.

    "Where" is the place in the word, the phone, the one before and the one after.
    """
    data = path.read_bytes()
    at = 12 + int.from_bytes(data[8:12], "little")
    _check(data.startswith(b"BMDF" + _integers(1)) and len(data) > at + 40, path)
    counts = np.frombuffer(data, "<i4", 10, at).tolist()
    phones, entries, per_phone, _, all_states, _, sequences, _, tree_nodes, _ = counts
    _check((phones, per_phone, all_states) == (_PHONES, STATES_PER_PHONE, _STATES), path)
    at += 40
    names = data[at : at + 1000].split(b"\0")[:phones]
    at += sum(len(name) + 1 for name in names)
    at += -at % 4 + 8 * tree_nodes
    layout = np.dtype([("sequence", "<i4"), ("transitions", "<i4"), ("where", "u1", 4)])
    _check(len(data) == at + entries * layout.itemsize + 4 + 2 * sequences * per_phone, path)
    table = np.frombuffer(data, layout, entries, at)
    states = np.frombuffer(data, "<u2", sequences * STATES_PER_PHONE, at + table.nbytes + 4)
    contexts = table["where"].copy()
    contexts[:phones, 1] = np.arange(phones)
    by_entry = states.reshape(-1, STATES_PER_PHONE)[table["sequence"]]
    return [name.decode() for name in names], contexts, by_entry
