"""Train models/dereverberation, on recordings that are put through made-up rooms.

python -m scripts.training.train_dereverberation MANIFEST.tsv [--steps N]

It needs PyTorch. Some of the children are left out, but none of the adults.
"""

import argparse
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import torch

from scripts.training.trials import is_kept_from_dereverberation
from tests.harness import bedrooms
from tests.harness.speech import load, read_table
from voice_game.audio.samples import HEARING_RATE, Clip, Samples
from voice_game.hearing.enhancement import dereverberation

_WIDTH, _BATCH = 24, 4
_COMPRESSION = 0.15  # Power is raised to this, so that a soft consonant counts beside a vowel.
_SILENT = 1e-5  # Less than this share of the loudest band's power is as good as silence.
_CHILD_SHARE = 0.35


def voices(manifest: Path) -> dict[bool, list[Samples]]:
    """Children's clips are under True, and adults' under False. Each starts at its sound."""
    found: dict[bool, list[Samples]] = {True: [], False: []}
    for row in read_table(manifest):
        if row["language"] and not is_kept_from_dereverberation(row["set"], row["speaker"]):
            samples = load(manifest.parent / row["path"])
            loud = np.flatnonzero(np.abs(samples) > 0.1 * np.abs(samples).max())
            whole = samples[max(0, loud[0] - 2400) : loud[-1] + 4000]
            found[row["set"].startswith("child")] += [whole] * (1 + len(whole) // HEARING_RATE)
    return found


def batches(manifest: Path) -> Iterator[list[Any]]:
    """Batches of the network's inputs, the power heard, and the power wanted."""
    chance, spoken = np.random.default_rng(0), voices(manifest)
    rooms = [bedrooms.echoes(chance) for _ in range(400)]
    colours = [np.abs(np.fft.rfft(room, 512 * 64)[:-1].reshape(256, 64)) ** 2 for room in rooms]
    colours = [dereverberation.band_power(np.sqrt(np.resize(c.mean(axis=1), 257))) for c in colours]
    flat = dereverberation.band_power(np.ones(257, np.complex64))
    noises = [bedrooms.noise(chance) for _ in range(200)]

    def training_pair(length: int) -> tuple[Samples, Samples, Samples]:
        is_child = chance.random() < _CHILD_SHARE
        voice = spoken[is_child][chance.integers(len(spoken[is_child]))]
        speed = chance.uniform(0.85, 1.15 if is_child else 1.35)
        voice = voice[chance.integers(max(1, len(voice) - length)) :][: 2 * length]
        voice = Clip(voice, 400 * round(HEARING_RATE * speed / 400)).at(HEARING_RATE)
        dry = np.pad(voice, (int(chance.integers(1000, 4000)), length))[:length]
        near, number = chance.random() < 0.2, chance.integers(len(rooms))
        room = np.eye(1, 41, 40, np.float32)[0] if near else rooms[number]
        background = np.roll(noises[chance.integers(len(noises))], chance.integers(HEARING_RATE))
        heard = bedrooms.across(dry, room, background, chance.uniform(7, 70 if near else 32))
        if chance.random() < 0.15:  # The narrator's echo is cut out of what precedes an answer.
            heard[: chance.integers(4000)] = 0
        power = dereverberation.band_power(dereverberation.spectrum_of(heard))
        wanted = dereverberation.band_power(dereverberation.spectrum_of(dry))
        wanted *= 1 if near else colours[number] / flat
        return dereverberation.features(power), power / wanted.max(), wanted / wanted.max()

    while True:
        length = round(chance.uniform(0.8, 1.5) * HEARING_RATE)
        batch = zip(*(training_pair(length) for _ in range(_BATCH)), strict=True)
        yield [torch.from_numpy(np.stack(each)) for each in batch]


def first_weights() -> dict[str, Any]:
    torch.manual_seed(0)
    depth = len(dereverberation.DILATIONS)
    return {
        "first": torch.randn(3, 3, 4, _WIDTH) / 6,
        "first_bias": torch.zeros(_WIDTH),
        "layers": torch.randn(depth, 3, 3, _WIDTH, _WIDTH) / 30,
        "room": torch.zeros(depth, _WIDTH, _WIDTH),
        "bias": torch.zeros(depth, _WIDTH),
        "last": torch.zeros(_WIDTH),
        "last_bias": torch.zeros(1),
    }


def gains(inputs: Any, weights: dict[str, Any]) -> Any:
    """`dereverberation.gains` for a batch, with gradients."""

    def convolved(values: Any, kernel: Any, step: tuple[int, int]) -> Any:
        kernel = kernel.permute(3, 2, 0, 1)
        found = torch.conv2d(values.permute(0, 3, 1, 2), kernel, padding=step, dilation=step)
        return found.permute(0, 2, 3, 1)

    hidden = convolved(inputs, weights["first"], (1, 1)) + weights["first_bias"]
    for layer, dilation in enumerate(dereverberation.DILATIONS):
        active = hidden.relu()
        room = active.mean((1, 2), keepdim=True) @ weights["room"][layer] + weights["bias"][layer]
        hidden = hidden + convolved(active, weights["layers"][layer], dilation) + room
    return hidden.relu() @ weights["last"] + weights["last_bias"]


def train(manifest: Path, steps: int) -> dict[str, Samples]:
    weights = {name: each.requires_grad_() for name, each in first_weights().items()}
    optimiser = torch.optim.Adam(weights.values())
    pace = torch.optim.lr_scheduler.OneCycleLR(optimiser, 3e-3, steps, pct_start=0.05)
    losses = []
    for step, (inputs, heard, wanted) in zip(range(steps), batches(manifest), strict=False):
        found = heard * 10 ** gains(inputs, weights).clamp(max=3)
        error = (found + _SILENT) ** _COMPRESSION - (wanted + _SILENT) ** _COMPRESSION
        # Speech that was taken away is gone, while a recogniser can see past what was left.
        loss = (error**2 * (1 + (error < 0))).mean()
        optimiser.zero_grad()
        (100 * loss).backward()
        torch.nn.utils.clip_grad_norm_(weights.values(), 1)
        optimiser.step()
        pace.step()
        losses.append(loss.item())
        if step % 200 == 0:
            print(f"step {step}: {np.mean(losses[-200:]):.5f}", flush=True)
    return {name: each.detach().numpy() for name, each in weights.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("manifest", type=Path)
    parser.add_argument("--steps", type=int, default=4500)
    arguments = parser.parse_args()
    torch.set_num_threads(1)
    trained = train(arguments.manifest, arguments.steps)
    halved: dict[str, Any] = {name: each.astype(np.float16) for name, each in trained.items()}
    np.savez(dereverberation.WEIGHTS_FILE, **halved)
    print(f"Wrote {dereverberation.WEIGHTS_FILE}")


if __name__ == "__main__":
    main()
