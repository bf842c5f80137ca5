"""Train models/whisper-base-lora, so that Whisper hears a far voice as it heard the near one.

python -m scripts.training.train_lora MANIFEST.tsv FOLDER [--steps N] [--carry-on] [--cache FILE]

FOLDER holds clips in any language, at any depth; "-en" or "-fr" in a folder's name tells theirs.
The teacher is the published model, given the close recording in a long window. A .txt beside a clip
corrects it. It needs PyTorch, and is slow on a processor without bfloat16.
"""

import argparse
import pickle
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import torch

from scripts.training.augmentation import Augmenter
from scripts.training.lora_targets import BASE, LoraTarget, lora_targets, never_written, sources
from scripts.training.trainable_whisper import TrainableWhisper
from voice_game.audio.samples import HEARING_RATE, Samples
from voice_game.hearing.features.mel import COLUMNS_PER_SECOND
from voice_game.hearing.scorers.whisper.lora import QUIET_SECONDS, WEIGHTS_FILE

_BATCH_SECONDS = 13
_ROWS_WEIGHT = 4.0  # Against the tokens'. Rows hold no word's meaning, so they carry over to any.
_CHILD_REPEATS = 3


def batches(targets: list[LoraTarget], seed: int) -> Iterator[tuple[list[LoraTarget], Samples]]:
    """Targets of about one length, and what is heard of them in made-up rooms."""
    chance = np.random.default_rng(seed)
    augmenter = Augmenter(chance)
    pool = [each for each in targets for _ in range(_CHILD_REPEATS if each.is_child else 1)]
    while True:
        pool.sort(key=lambda each: len(each.dry) * chance.uniform(0.85, 1.15))
        windows = np.cumsum([len(each.dry) / HEARING_RATE + QUIET_SECONDS for each in pool])
        numbers = windows // _BATCH_SECONDS
        for number in chance.permutation(np.unique(numbers)):
            batch = [pool[at] for at in np.flatnonzero(numbers == number)]
            seconds = max(len(each.dry) for each in batch) / HEARING_RATE
            seconds += QUIET_SECONDS * chance.uniform(0.6, 1.1)
            columns = 2 * round(seconds * COLUMNS_PER_SECOND / 2)
            yield batch, np.stack([augmenter.mel_of(e.dry, columns, e.is_child) for e in batch])


def losses(student: TrainableWhisper, batch: list[LoraTarget], mels: Samples, never: Any) -> Any:
    """How far the encoder's rows are from the teacher's, and then the tokens' chances."""
    encoded = student.encode(torch.from_numpy(mels))
    ours = torch.cat([rows[: len(each.rows)] for rows, each in zip(encoded, batch, strict=True)])
    theirs = torch.from_numpy(np.concatenate([each.rows for each in batch])).float()
    tokens = torch.nn.utils.rnn.pad_sequence([torch.tensor(each.tokens) for each in batch], True)
    wanted = torch.zeros(tokens.shape, dtype=torch.bool)
    for row, each in zip(wanted, batch, strict=True):
        row[len(each.tokens) - len(each.chances) : len(each.tokens)] = True
    logits = student.logits(encoded, tokens, wanted).float().index_fill(1, never, -1e4)
    likeliest = torch.from_numpy(np.concatenate([each.likeliest for each in batch]))
    chances = torch.from_numpy(np.concatenate([each.chances for each in batch]))
    chances = chances / chances.sum(1, keepdim=True)
    apart = torch.xlogy(chances, chances) - chances * logits.log_softmax(1).gather(1, likeliest)
    return torch.stack([(ours - theirs).abs().mean(), apart.sum(1).mean()])


def train(targets: list[LoraTarget], steps: int, start: Path | None) -> Iterator[dict[str, Any]]:
    """The LoRA so far, now and then."""
    student = TrainableWhisper(BASE, dict(np.load(start)) if start else {})
    never = torch.tensor(never_written())
    optimiser = torch.optim.Adam(student.lora.values(), betas=(0.9, 0.98))
    most = 6e-4 if start else 1e-3
    pace = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, most, steps, pct_start=0.04, anneal_strategy="linear", cycle_momentum=False
    )
    recent = []
    for step, (batch, mels) in zip(range(1, steps + 1), batches(targets, steps), strict=False):
        with torch.autocast("cpu", torch.bfloat16):
            by_rows, by_tokens = both = losses(student, batch, mels, never)
        optimiser.zero_grad()
        (_ROWS_WEIGHT * by_rows + by_tokens).backward()
        torch.nn.utils.clip_grad_norm_(student.lora.values(), 1)
        optimiser.step()
        pace.step()
        recent.append(both.tolist())
        if step % 100 == 0 or step == steps:
            print(f"step {step}:", *np.mean(recent[-100:], axis=0).round(3), flush=True)
            yield {name: each.detach().half().numpy() for name, each in student.lora.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("manifest", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--steps", type=int, default=2000)
    parser.add_argument("--carry-on", action="store_true", help="starts from the present LoRA")
    parser.add_argument("--cache", type=Path, help="keeps the teacher's work between runs")
    arguments = parser.parse_args()
    torch.set_num_threads(1)
    if arguments.cache and arguments.cache.exists():
        targets = pickle.loads(arguments.cache.read_bytes())
    else:
        targets = list(lora_targets(sources(arguments.manifest, arguments.folder)))
        if arguments.cache:
            arguments.cache.write_bytes(pickle.dumps(targets))
    print(f"{len(targets)} clips", flush=True)
    for lora in train(targets, arguments.steps, WEIGHTS_FILE if arguments.carry_on else None):
        np.savez(WEIGHTS_FILE, **lora)


if __name__ == "__main__":
    main()
