"""Vosk, which hears an answer as it is spoken, under a grammar for the question."""

import json
import unicodedata
import zipfile
from pathlib import Path
from typing import Any, Self

import numpy as np

from voice_game.audio.samples import HEARING_RATE, Samples
from voice_game.conversation.vocabulary import Vocabulary
from voice_game.hearing.recogniser import Caption, ChildUtterance, Recogniser, damaged
from voice_game.hearing.scorers.scores import Matches
from voice_game.hearing.wording import answers_in, phrases_of, words_of
from voice_game.messages import Message
from voice_game.worker.engine import EngineSetup

_UNKNOWN = "[unk]"
_SURE_CAPTION_CONFIDENCE = 0.85


class VoskRecogniser(Recogniser):
    title = Message("hearing.vosk")
    libraries = ("vosk",)
    streams = True

    def __init__(self, folder: Path) -> None:
        import vosk

        vosk.SetLogLevel(-1)
        self._new_recogniser = vosk.KaldiRecognizer
        try:
            self._model = vosk.Model(str(folder))
        except Exception as error:  # Vosk raises nothing more specific.
            raise damaged(folder) from error
        self._turn: int | None = None
        self._recogniser: Any = None
        self._heard: list[dict[str, Any]] = []
        # A truncated graph loads, and crashes only the first recogniser.
        self._begin(json.dumps([_UNKNOWN]))
        self._accept(np.zeros(HEARING_RATE // 10, np.float32))

    @classmethod
    def load(cls, setup: EngineSetup) -> Self:
        return cls(setup.folders[0])

    @staticmethod
    def unpack(downloaded: Path, model: Path) -> None:
        with zipfile.ZipFile(next(downloaded.glob("*.zip"))) as archive:
            archive.extractall(downloaded / "unpacked")
        next(path for path in (downloaded / "unpacked").iterdir() if path.is_dir()).rename(model)

    def stream(self, turn: int, samples: Samples, vocabulary: Vocabulary) -> bool:
        if turn != self._turn:
            self._begin(self._grammar(vocabulary))
            self._turn = turn
        self._accept(samples)
        partial = json.loads(self._recogniser.PartialResult()).get("partial", "")
        return bool(answers_in(words_of(f"{self._text()} {partial}"), vocabulary))

    def score(self, utterance: ChildUtterance, *, thorough: bool) -> Matches:
        if utterance.turn != self._turn:  # The worker that it was streamed to has crashed.
            return Matches((), ())
        self._keep(self._recogniser.FinalResult())
        vocabulary, heard = utterance.vocabulary, words_of(self._text())
        if not (answers := answers_in(heard, vocabulary, utterance.whole)):
            return Matches(heard, ())
        phrases = [phrase for phrase in phrases_of(vocabulary) if phrase.answer == answers[-1]]
        spoken = {word for phrase in phrases for word in phrase.words}
        confidence = min(w["conf"] for w in self._heard if spoken & set(words_of(w["word"])))
        return Matches(heard, tuple(answers), confidence)

    def caption(self, speech: Samples, language: str) -> Caption:
        """The model has one language. A question's recogniser is left as it is."""
        recogniser = self._new_recogniser(self._model, HEARING_RATE)
        recogniser.SetWords(True)
        recogniser.AcceptWaveform(pcm(speech))
        heard = json.loads(recogniser.FinalResult()).get("result", [])
        text = " ".join(word["word"] for word in heard if word["word"][0] not in "[<")
        clear = [word["word"] for word in heard if word["conf"] >= _SURE_CAPTION_CONFIDENCE]
        is_sure = bool(text) and len(clear) == len(heard)
        return Caption(text, is_sure, frozenset(words_of(" ".join(clear))))

    def _grammar(self, vocabulary: Vocabulary) -> str:
        """Decoys give other words somewhere to go, or they come back as confident answers."""
        texts = [phrase.text for phrase in phrases_of(vocabulary)]
        for key in ("carriers", "articles", "fillers", "negations", "decoys"):
            texts += vocabulary.hints.get(key, ())
        known = {spelt for text in texts if (spelt := self._spell(text))}
        # An empty grammar would crash Vosk. A model that lacks the unknown word drops it.
        return json.dumps([*sorted(known), _UNKNOWN], ensure_ascii=False)

    def _spell(self, text: str) -> str | None:
        """The phrase in the model's words: "aide-moi" may be one or two, and so may "l'ours"."""
        spelt: list[str] = []
        for word in unicodedata.normalize("NFC", text).lower().replace("’", "'").split():
            bare = word.strip(".,!?")
            ways = ([bare], bare.replace("'", "' ").replace("-", " ").split(), words_of(word))
            for way in ways:
                if all(self._model.vosk_model_find_word(part) >= 0 for part in way):
                    spelt += way
                    break
            else:
                return None
        return " ".join(spelt)

    def _begin(self, grammar: str) -> None:
        # Changing a recogniser's grammar can abort the process, and a new one is cheap.
        self._recogniser = self._new_recogniser(self._model, HEARING_RATE, grammar)
        self._recogniser.SetWords(True)
        self._turn, self._heard = None, []

    def _accept(self, samples: Samples) -> None:
        if self._recogniser.AcceptWaveform(pcm(samples)):
            self._keep(self._recogniser.Result())

    def _keep(self, result: str) -> None:
        self._heard += json.loads(result).get("result", [])

    def _text(self) -> str:
        return " ".join(word["word"] for word in self._heard)


def pcm(samples: Samples) -> bytes:
    return (np.clip(samples, -1, 1) * 32767).astype("<i2").tobytes()
