"""Renders a language's wording, transcribes it with Whisper small, and lists the worst sentences.

check_lines.py LANGUAGE FOLDER [--minutes N] [--voice V]

FOLDER keeps Whisper small and the results, so a second run carries on and redoes only what has
changed. Questions come first, then the other sentences in a seeded random order.
"""

import argparse
import hashlib
import json
import random
import re
import string
import sys
import time
from argparse import Namespace
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from tests.harness import paper
from voice_game.app.household import household_for
from voice_game.audio.samples import HEARING_RATE, Samples, silence
from voice_game.conversation.profile import Profile
from voice_game.conversation.steps import Answer, Ask, Say, Value
from voice_game.hearing.features.mel import COLUMNS_PER_SECOND, log_mel
from voice_game.hearing.scorers.whisper.convert import convert
from voice_game.languages.language import Language
from voice_game.languages.wording import Wording, Words
from voice_game.speaking.director import Director
from voice_game.speaking.normalising import Normaliser
from voice_game.speaking.respelling import any_of

WINDOW_SECONDS, FILLED_SECONDS, GAP_SECONDS = 30, 23, 0.7
# Accents of one language do not keep these apart, so spellings that differ by them are homophones.
SAME_SOUNDS = str.maketrans("ɛɔøœɐᵻ", "eoəəəɪ", "ˈˌː- ʲ")


@dataclass(frozen=True)
class CheckedSentence:
    words: Words
    answers: tuple[str, ...] = ()  # The answer words that it offers.


class Transcriber:
    def __init__(self, folder: Path, language: str) -> None:
        import ctranslate2
        import tokenizers
        from huggingface_hub import hf_hub_download

        if not (folder / "small").is_dir():
            for name in ("config.json", "tokenizer.json", "model.safetensors"):
                hf_hub_download("openai/whisper-small", name, local_dir=folder / "download")
            convert(folder / "download", folder / "small")
        self._storage = ctranslate2.StorageView.from_array
        self._model = ctranslate2.models.Whisper(
            str(folder / "small"), compute_type="int8", intra_threads=1
        )
        self._tokens = tokenizers.Tokenizer.from_file(
            str(folder / "small/tokenizer.json")
        ).compile()
        names = ("startoftranscript", language, "transcribe", "notimestamps")
        self._prompt = [self._tokens.token_to_id(f"<|{name}|>") for name in names]

    def __call__(self, sounds: Sequence[Samples]) -> str:
        gap = silence(GAP_SECONDS, HEARING_RATE)
        window = np.concatenate([part for sound in sounds for part in (gap, sound)])
        features = self._storage(log_mel(window, WINDOW_SECONDS * COLUMNS_PER_SECOND)[None])
        result = self._model.generate(features, [self._prompt], beam_size=1, max_length=260)
        return str(self._tokens.decode(result[0].sequences_ids[0]))


def played_evenings(code: str) -> Iterator[paper.Played]:
    """With children who answer at random, so that most questions come up."""
    for seed in range(48):
        dice = random.Random(seed)

        def child(request: Any, dice: random.Random = dice) -> Any:
            if isinstance(request, Ask) and request.kind == "choice" and dice.random() < 0.6:
                return Answer(dice.choice(request.options))
            return paper.silent(request) if dice.random() < 0.1 else paper.willing(request)

        named = (Profile("Maya"), Profile("Oscar")) if seed % 3 == 0 else ()
        usual = Profile(answering="one-switch" if seed % 8 == 7 else "voice")
        game = "dodo" if seed > 11 else ""
        yield paper.play(child, seed=seed, language=code, children=named, usual=usual, game=game)


def sentences_of(words: Words) -> Iterator[Words]:
    start = 0
    for text in words.sentences:
        start = words.text.index(text, start)
        breaks = tuple(n - start for n in words.option_breaks if start < n < start + len(text))
        yield Words(text, False, words.key, (), breaks)


def all_sentences(language: Language) -> list[CheckedSentence]:
    wording, found = Wording(language), dict[str, CheckedSentence]()
    by_line: dict[str, dict[str, Value]] = {}
    offered: set[str] = set()
    for played in played_evenings(language.code):
        for line in played.of(Say):
            by_line.setdefault(line.key, dict(line.values))
        for ask in (ask for ask in played.of(Ask) if ask.kind != "any"):
            names = any_of(language.form(option) for option in ask.options)
            for line in [part for part in ask.prompt if isinstance(part, Say)][-1:]:
                for words in sentences_of(wording.peek(line)):
                    answers = tuple(name.lower() for name in names.findall(words.text))
                    if set(answers) - offered:
                        offered.update(answers)
                        found[words.text] = CheckedSentence(words, answers)
    rest = [*filled_lines(language, by_line), *sentences_of_nouns(language)]
    others = {each.text: CheckedSentence(each) for words in rest for each in sentences_of(words)}
    order = sorted(others.keys() - found.keys(), key=lambda t: hashlib.sha256(t.encode()).digest())
    return [*found.values(), *(others[text] for text in order)]


def filled_lines(language: Language, by_line: dict[str, dict[str, Value]]) -> Iterator[Words]:
    """Each wording once: with values that its line was given in play, else that another was."""
    anywhere = {name: value for values in by_line.values() for name, value in values.items()}
    for key, entry in language.section("lines").items():
        templates = [entry] if isinstance(entry, str) else entry
        fields = (field for each in templates for _, field, _, _ in string.Formatter().parse(each))
        needed = {field.partition(".")[0] for field in fields if field}
        known = anywhere | by_line.get(key.removesuffix("_one"), {}) | by_line.get(key, {})
        values = {name: known.get(name, "bear") for name in needed}
        if key.startswith("plot_"):  # Another plot's want has other forms.
            values["want"] = f"{key.split('_')[1]}-1"
        try:
            yield from Wording(language).in_turn(Say(key, values))
        except KeyError as error:
            print(f"Not checked: {key}, for want of a noun with the form {error}")


def sentences_of_nouns(language: Language) -> Iterator[Words]:
    for forms in language.section("nouns").values():
        for form in forms.values():
            for text in form if isinstance(form, list) else [form]:
                if "{" not in text and text[:1].isupper() and " " in text.strip():
                    yield Words(text)


def words_in(text: str) -> list[str]:
    return re.findall(r"[\w']+", text.lower().replace("’", "'"))


@cache
def phonemiser() -> Any:
    from piper.phonemize_espeak import EspeakPhonemizer

    return EspeakPhonemizer()


@cache
def sounds_of(text: str, code: str) -> str:
    sentences = phonemiser().phonemize("en-us" if code == "en" else code, text)
    return "".join(letter for each in sentences for letter in each).translate(SAME_SOUNDS)


def misheard(said: Sequence[str], heard: Sequence[str], code: str) -> list[list[str]]:
    """For each word said, the errors charged to it: another word, "-" for none, "+" for more."""
    errors: list[list[str]] = [[] for _ in said]
    ours, theirs = ([sounds_of(word, code) for word in words] for words in (said, heard))
    for kind, a, b, c, d in SequenceMatcher(None, ours, theirs, autojunk=False).get_opcodes():
        together = [sounds_of(" ".join(words), code) for words in (said[a:b], heard[c:d])]
        if kind == "equal" or "".join(ours[a:b]) == "".join(theirs[c:d]) or len(set(together)) == 1:
            continue
        for n in range(max(b - a, d - c)):
            instead = heard[c + n] if c + n < d else "-"
            errors[max(0, min(a + n, b - 1))].append(instead if a + n < b else f"+{instead}")
    return errors


def report(sentences: Sequence[tuple[CheckedSentence, list[list[str]]]], total: int) -> None:
    rows, count, offered, missed = [], 0, 0, []
    for sentence, errors in sentences:
        said = words_in(sentence.words.text)
        wrong = [(word, heard) for word, heard in zip(said, errors, strict=True) if heard]
        count += len(said)
        offered += len(sentence.answers)
        lost = {word for word, heard in wrong if any(each[0] != "+" for each in heard)}
        # An elided article hides its noun, as in "l'œuf".
        lost |= {word.rpartition("'")[2] for word in lost}
        missed += [answer for answer in sentence.answers if lost.intersection(words_in(answer))]
        rows.append((sum(map(len, errors)), len(said), sentence.words.text, wrong))
    for mistakes, _, text, wrong in sorted(rows, key=lambda row: -row[0] / row[1])[:40]:
        if mistakes:
            print(text, "|", "; ".join(f"{word} > {' '.join(heard)}" for word, heard in wrong))
    mistakes = sum(row[0] for row in rows)
    print(f"{len(rows)} of {total} sentences checked")
    print(f"{mistakes} errors in {count} words ({mistakes / max(1, count):.1%})")
    print(f"{offered - len(missed)} of {offered} answer words picked out of their question")
    print("Missed:", ", ".join(missed) or "none")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("language")
    parser.add_argument("folder", type=Path)
    parser.add_argument("--minutes", type=float, default=float("inf"))
    parser.add_argument("--voice", default="kokoro")
    arguments = parser.parse_args()
    deadline, code = time.monotonic() + 60 * arguments.minutes, arguments.language
    household = household_for(Namespace(language=code, voice=arguments.voice))
    sentences, respell = all_sentences(household.language), Normaliser(household.language)
    arguments.folder.mkdir(parents=True, exist_ok=True)
    log = arguments.folder / f"{code}-{arguments.voice}.jsonl"
    log.touch()

    def results() -> dict[str, list[list[str]]]:
        found: dict[str, list[list[str]]] = {}
        for window in map(json.loads, log.read_text().splitlines()):
            said = [word for text in window["said"] for word in words_in(text)]
            # Respelt, since the phonemiser gets those words wrong here too.
            ours, heard = (list(map(respell, each)) for each in (said, words_in(window["heard"])))
            errors = iter(misheard(ours, heard, code))
            for text, spelt in zip(window["said"], window["spelt"], strict=True):
                own = [next(errors) for _ in words_in(text)]
                if spelt == respell(text):
                    found[text] = own
        return found

    done = results()
    waiting = [each.words for each in sentences if each.words.text not in done]
    with closing(household.engines.narrator()) as narrator:
        print(f"{narrator.voice_name}: {len(waiting)} sentences to go", flush=True)
        transcribe, director = Transcriber(arguments.folder, code), Director(narrator)
        while waiting and time.monotonic() < deadline:
            texts, sounds = [], list[Samples]()
            while (
                waiting
                and sum(len(s) / HEARING_RATE + GAP_SECONDS for s in sounds) < FILLED_SECONDS
            ):
                sounds.append(director.render(waiting[0]).at(HEARING_RATE))
                texts.append(waiting.pop(0).text)
            if narrator.notices:
                sys.exit(narrator.notices[0])
            window = {
                "said": texts,
                "spelt": list(map(respell, texts)),
                "heard": transcribe(sounds),
            }
            with log.open("a") as file:
                print(json.dumps(window), file=file)
    done = results()
    report([(s, done[s.words.text]) for s in sentences if s.words.text in done], len(sentences))


if __name__ == "__main__":
    main()
