"""Measure the echo guard in simulated rooms: false and true interruptions, damage and cost.

python -m scripts.benchmarks.talk_over --children FOLDER [--prompts FOLDER]
"""

import argparse
import time
from dataclasses import replace
from pathlib import Path

import numpy as np

from tests.harness import echo_room as room
from voice_game.audio.echo_delay import FRAME
from voice_game.audio.echo_filter import EchoSuppressor
from voice_game.audio.samples import HEARING_RATE as RATE
from voice_game.audio.samples import Samples, decibels, silence


def own_echo(prompts: list[Samples], rooms: int) -> None:
    false, ready, trusted, tails, cost, seconds = 0, [], [], [], 0.0, 0.0
    for seed in range(rooms):
        acoustics = room.random_acoustics(seed)
        spoken = [prompts[(seed + n) % len(prompts)] for n in range(5)]
        played, spans = room.script([room.music_box(), *spoken])
        microphone, guard = acoustics.hear(played), room.new_guard()
        began = time.process_time()
        run = room.Run(microphone, played, guard)
        cost += time.process_time() - began
        seconds += run.times[-1]
        false += sum(any((run.interruptions > a) & (run.interruptions < b + 1.5)) for a, b in spans)
        ready.append(min(run.times[run.trusted], default=np.inf) - spans[1][0])
        trusted.append(run.trusted[run.times > spans[3][0]].mean())
        late = acoustics.delay if acoustics.gain else 0
        tails.append(run.times[run.echoing][-1] - spans[-1][1] - late)
    print(f"prompts that interrupted themselves: {false} of {5 * rooms}, in {rooms} cold starts")
    print(f"trusted, from the first word: median {np.median(ready):.1f} s, last {max(ready):.1f} s")
    print(f"trusted from the third prompt on: {np.mean(trusted):.1%} of the time")
    print(f"listening after the echo's end: {min(tails):.2f} to {max(tails):.2f} s")
    quiet = silence(60, RATE)
    began = time.process_time()
    room.Run(quiet, quiet, guard)
    idle = (time.process_time() - began) / 60
    print(f"share of a core: {cost / seconds:.1%} playing, {idle:.2%} in silence")


def intactness(child: Samples, output: Samples) -> float:
    """The child over all that differs from the child, in dB, at the output's best lag."""
    lag = int(np.argmax(np.correlate(output, child)))
    return decibels(child) - decibels(output[lag : lag + len(child)] - child)


def talking_over(prompts: list[Samples], children: list[Samples], level: float) -> None:
    waits, ours, raw, webrtc = [], [], [], []
    for seed, recording in enumerate(children):
        acoustics = room.random_acoustics(seed)
        child = room.at_level(recording, level)[: 2 * RATE]  # The narrator would have stopped.
        spoken = [prompts[(seed + n) % len(prompts)] for n in range(5)]
        played, spans = room.script([*spoken[:3], np.concatenate(spoken[3:])])
        begins = spans[-1][0] + 1 + seed % 7 * 0.2
        start = round(begins * RATE)
        played = played[: start + len(child) + 2 * RATE]
        voice = np.zeros_like(played)
        voice[start : start + len(child)] = child
        microphone = replace(acoustics, noise_db=min(acoustics.noise_db, level - 15)).hear(played)
        microphone += voice
        run = room.Run(microphone, played)
        noticed = run.interruptions[run.interruptions > begins]
        if len(noticed):
            waits.append(noticed[0] - begins - room.onset(child))
        alone, reference = EchoSuppressor(), np.roll(played, round(acoustics.delay * RATE) - 200)
        frames = [slice(at, at + FRAME) for at in range(0, len(run.samples), FRAME)]
        suppressed = np.concatenate([alone.process(microphone[f], reference[f]) for f in frames])
        if acoustics.gain >= 0.1:
            part = slice(start, start + len(child) + FRAME)
            ours.append(intactness(child, run.samples[part]))
            raw.append(intactness(child, microphone[part]))
            webrtc.append(intactness(child, suppressed[part]))
    middle, slow = np.percentile(waits, [50, 90])
    print(
        f"child at {level} dBFS: noticed {len(waits)} of {len(children)}, "
        f"after {middle:.2f} s (90%: {slow:.2f} s); child over damage: "
        f"ours {np.median(ours):.0f} dB, microphone {np.median(raw):.0f} dB, "
        f"WebRTC alone {np.median(webrtc):.0f} dB"
    )


def recordings(folder: Path, count: int) -> list[Samples]:
    files = sorted(file for file in folder.iterdir() if file.suffix in (".wav", ".flac"))
    return [room.load(file) for file in files[:: max(1, len(files) // count)][:count]]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--children", type=Path, help="a folder of children's recordings")
    parser.add_argument("--prompts", type=Path, help="a folder of prompts (default: espeak-ng)")
    parser.add_argument("--rooms", type=int, default=20)
    parser.add_argument("--clips", type=int, default=30)
    options = parser.parse_args()
    if options.prompts:
        prompts = recordings(options.prompts, 100)
    else:
        prompts = [room.espeak(text) for text in room.PROMPTS]
    if options.rooms:
        own_echo(prompts, options.rooms)
    if options.children:
        for level in (-26, -38):
            talking_over(prompts, recordings(options.children, options.clips), level)


if __name__ == "__main__":
    main()
