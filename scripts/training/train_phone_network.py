"""Train models/phone-network, which reads phones from the adapted encoder's rows.

python -m scripts.training.train_phone_network FOLDER [--rooms N] [--cache FILE]

FOLDER is filled by gather_speech and made_up_speakers. Run it again after train_lora, and then
fit_fusion. It needs PyTorch.
"""

import argparse
import pickle
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch.nn import functional

from scripts.training.phone_targets import PhoneTarget, phone_targets
from voice_game.hearing.scorers.phones.network import WEIGHTS_FILE, in_pairs
from voice_game.hearing.scorers.phones.pronouncing import PHONES

_LAYERS, _WIDTH, _BATCH, _EPOCHS, _DROPOUT = 3, 256, 32, 6, 0.3


def untrained(inputs: int) -> dict[str, Any]:
    shapes = {
        "first": (inputs, _WIDTH),
        "layers": (_LAYERS, 3 * _WIDTH, _WIDTH),
        "last": (_WIDTH, len(PHONES) + 1),
    }
    weights = {name: 0.5 * torch.randn(shape) / shape[-2] ** 0.5 for name, shape in shapes.items()}
    weights["first_bias"], weights["last_bias"] = torch.zeros(_WIDTH), torch.zeros(len(PHONES) + 1)
    weights["bias"] = torch.zeros(_LAYERS, _WIDTH)
    return {name: values.requires_grad_() for name, values in weights.items()}


def log_chances(rows: Any, inside: Any, weights: dict[str, Any]) -> Any:
    """This is network.phone_chances for a batch of scaled pairs. Padding is not `inside`."""

    def thinned(values: Any) -> Any:
        kept = torch.rand(len(values), 1, values.shape[2]) > _DROPOUT
        return values * (kept / (1 - _DROPOUT)) * inside

    hidden = thinned(rows) @ weights["first"] + weights["first_bias"]
    for kernel, bias in zip(weights["layers"], weights["bias"], strict=True):
        active = functional.pad(thinned(hidden.relu()), (0, 0, 1, 1))
        taps = torch.cat([active[:, :-2], active[:, 1:-1], active[:, 2:]], 2)
        hidden = hidden + taps @ kernel + bias
    return (thinned(hidden.relu()) @ weights["last"] + weights["last_bias"]).log_softmax(2)


def batches(targets: list[PhoneTarget], chance: np.random.Generator) -> Iterator[list[PhoneTarget]]:
    by_length = sorted(targets, key=lambda each: len(each.rows) * chance.uniform(0.9, 1.1))
    for start in chance.permutation(range(0, len(targets), _BATCH)):
        yield by_length[start : start + _BATCH]


def loss_of(batch: list[PhoneTarget], weights: dict[str, Any]) -> Any:
    rows = torch.nn.utils.rnn.pad_sequence([torch.tensor(each.rows) for each in batch], True)
    lengths = torch.tensor([len(each.rows) for each in batch])
    inside = (torch.arange(rows.shape[1]) < lengths[:, None])[..., None]
    said = torch.tensor([PHONES.index(phone) for each in batch for phone in each.phones])
    counts = torch.tensor([len(each.phones) for each in batch])
    found = log_chances(rows.float(), inside, weights).transpose(0, 1)
    each = functional.ctc_loss(found, said, lengths, counts, len(PHONES), "none", True)
    return (each / (counts + 4)).mean()  # Answers are short, so a sentence counts for little more.


def train(targets: list[PhoneTarget]) -> dict[str, Any]:
    torch.manual_seed(0)
    some = np.concatenate([each.rows for each in targets[::10]], dtype=np.float32)
    mean, spread = some.mean(axis=0), some.std(axis=0)
    targets = [replace(e, rows=in_pairs((e.rows - mean) / spread).astype(np.half)) for e in targets]
    weights, chance = untrained(targets[0].rows.shape[1]), np.random.default_rng(0)
    optimiser = torch.optim.AdamW(weights.values(), weight_decay=0.1, betas=(0.9, 0.98))
    steps = _EPOCHS * -(-len(targets) // _BATCH)
    pace = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, 2e-3, steps, pct_start=0.1, cycle_momentum=False
    )
    for epoch in range(_EPOCHS):
        losses = []
        for batch in batches(targets, chance):
            optimiser.zero_grad()
            (loss := loss_of(batch, weights)).backward()
            torch.nn.utils.clip_grad_norm_(weights.values(), 1)
            optimiser.step()
            pace.step()
            losses.append(loss.item())
        print(f"epoch {epoch + 1}: {np.mean(losses):.3f}", flush=True)
    trained = {name: values.detach().half().numpy() for name, values in weights.items()}
    return trained | {"mean": mean, "spread": spread}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--rooms", type=int, default=2, help="in how many each clip is heard")
    parser.add_argument("--cache", type=Path, help="keeps the encoder's work between runs")
    arguments = parser.parse_args()
    if arguments.cache and arguments.cache.exists():
        targets = pickle.loads(arguments.cache.read_bytes())
    else:
        targets = list(phone_targets(arguments.rooms * sorted(arguments.folder.glob("*/*.wav")), 0))
        if arguments.cache:
            arguments.cache.write_bytes(pickle.dumps(targets))
    np.savez(WEIGHTS_FILE, **train(targets))


if __name__ == "__main__":
    main()
