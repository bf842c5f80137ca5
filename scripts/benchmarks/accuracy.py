"""Put the same recorded answers to our hearing, to plain transcription and to pocketsphinx.

python -m scripts.benchmarks.accuracy QUESTIONS.tsv [--only ours] [--every N] [--rooms FOLDER]

QUESTIONS.tsv has the columns group, language, path (from its own folder), choices (with commas
between) and answer ("-" if none was said). --rooms is a folder of impulse responses; its noises are
the steady ones among the recordings.
"""

import argparse
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path

from tests.harness.exam import our_answer, questions_in, sit
from tests.harness.speech import ears_of, wording
from voice_game import folders
from voice_game.audio.samples import Samples
from voice_game.hearing.scorers.vosk import pcm
from voice_game.hearing.scorers.whisper.model import Whisper
from voice_game.hearing.wording import spellings, words_of

Listener = Callable[[Samples, list[str], str], str]


@contextmanager
def ours() -> Iterator[Listener]:
    models = [folders.models() / name for name in ("whisper-tiny", "whisper-base")]
    with closing(ears_of(models, None)) as ears:
        ears.warm_up().result()
        yield partial(our_answer, ears)


@contextmanager
def transcribe_and_match() -> Iterator[Listener]:
    """Whisper base writes what it hears in a 10 s window; the one offered word in that wins."""
    whisper = Whisper(folders.models() / "whisper-base", as_published=True)

    def listen(samples: Samples, choices: list[str], language: str) -> str:
        transcript = whisper.transcribe(whisper.encode(samples, 10), language, 20)
        heard = words_of(whisper.text(transcript.tokens))
        hints = wording(language)["hearing"]
        found = [c for c in choices if any(form in heard for form in spellings(c, hints))]
        return found[0] if len(found) == 1 else "-"

    yield listen


@contextmanager
def pocketsphinx_grammar() -> Iterator[Listener]:
    """The grammar is any one of the offered words. Its model is English only."""
    from pocketsphinx import Decoder

    decoder = Decoder(lm=None, loglevel="FATAL")

    def listen(samples: Samples, choices: list[str], language: str) -> str:
        decoder.add_jsgf_string("q", f"#JSGF V1.0; grammar q; public <q> = {' | '.join(choices)};")
        decoder.activate_search("q")
        decoder.start_utt()
        decoder.process_raw(pcm(samples), full_utt=True)
        decoder.end_utt()
        hypothesis = decoder.hyp()
        return str(hypothesis.hypstr) if hypothesis and hypothesis.hypstr else "-"

    yield listen


LISTENERS = {"ours": ours, "transcribe": transcribe_and_match, "pocketsphinx": pocketsphinx_grammar}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("questions", type=Path)
    parser.add_argument("--only", nargs="+", choices=LISTENERS, default=list(LISTENERS))
    parser.add_argument("--every", type=int, default=1, help="ask every Nth question only")
    parser.add_argument("--rooms", type=Path)
    arguments = parser.parse_args()
    questions = questions_in(arguments.questions)[:: arguments.every]
    for name in arguments.only:
        asked = [row for row in questions if name != "pocketsphinx" or row["language"] == "en"]
        with LISTENERS[name]() as listener:
            began = time.monotonic()
            results = sit(asked, arguments.questions.parent, listener, arguments.rooms)
            print(f"{name}: {(time.monotonic() - began) / len(asked):.2f} s a clip")
        for group, (right, wrong) in sorted(results.items()):
            print(f"  {group:18} right {right:5.1f}%  wrong {wrong:5.1f}%", flush=True)


if __name__ == "__main__":
    main()
