"""The recognisers and voices that a family's settings and language call for."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from functools import reduce
from itertools import takewhile
from pathlib import Path

from voice_game import folders
from voice_game.conversation.steps import say
from voice_game.errors import GameError
from voice_game.family.own_tiles import OwnTile
from voice_game.family.settings import Settings
from voice_game.hearing.ears import Ears
from voice_game.hearing.endpointing.vad import VoiceDetector
from voice_game.hearing.recogniser import Recogniser
from voice_game.hearing.scorers.phones.pronouncing import read_rules
from voice_game.languages.language import Language
from voice_game.languages.wording import Wording
from voice_game.log import logged
from voice_game.messages import Message
from voice_game.output import tell_adult
from voice_game.provision import registry, speed
from voice_game.provision.building import build_once
from voice_game.provision.catalogue import Model
from voice_game.provision.checksums import fingerprint, is_altered
from voice_game.provision.fetching import hub_answers
from voice_game.provision.installed import can_run, model_folders, models_of, wanted_models
from voice_game.provision.installing import (
    is_postponed,
    is_set_up,
    is_settled,
    mark_set_up,
    postpone,
    provide,
)
from voice_game.provision.priority import ears_to_try, voices_to_try
from voice_game.speaking.cache import FamilySpeech, SpeechCache
from voice_game.speaking.narrator import Narrator, NarratorVoice
from voice_game.speaking.normalising import Normaliser
from voice_game.speaking.voice import Voice
from voice_game.worker.engine import (
    E,
    Engine,
    EngineSetup,
    in_a_child,
    in_this_process,
    require_library,
)

# Answers come before speech. Any nicer, and other programs would starve the voice.
_VOICE_NICENESS = 4


@dataclass(frozen=True)
class Engines:
    settings: Settings
    language: Language
    # Used in this process, in place of those that the settings ask for.
    given_recogniser: Recogniser | None = None
    given_voice: Voice | None = None
    own_tiles: tuple[OwnTile, ...] = ()

    def wanted_models(self) -> list[Model]:
        asked = {**self._asked_recognisers(), **self._asked_voices()}
        wanted = wanted_models(self.language.code, self.settings.ears, self.settings.voice)
        return [model for model in wanted if model.engine in asked]

    def fetch_missing_models(self) -> None:
        """The first use of a language fetches all it needs, and later ones what was put off."""
        models, wanted = folders.models(), self.wanted_models()
        missing = [model for model in wanted if not is_settled(model, models)]
        present, postponed = self.present_models(), self.postponed_models()
        if missing and not is_set_up(self.language.code, models):
            self.install([*present, *missing])
        elif postponed and hub_answers(postponed[0]):
            with logged("A postponed model was not installed", GameError):
                self.install([*present, *postponed])

    def fetch_first_models(self) -> None:
        """Only what a first game cannot begin without. The others are postponed."""
        models, wanted = folders.models(), self.wanted_models()
        if is_set_up(self.language.code, models) or all(is_settled(m, models) for m in wanted):
            # One that arrived during a game could not be timed beside it.
            self._measure_slow_voices(
                [m for m in self.present_models() if not speed.recorded_cost(models, m.engine)]
            )
            return
        wanted = self._without_hopeless(wanted)
        self._provide_one_of(ears_to_try(wanted))
        voices = voices_to_try(wanted)
        for place, voice in enumerate(voices, 1):
            provide([voice], models, tell_adult, None, voices[place:])
            self._measure_slow_voices([voice])
            if self._installed({voice.engine: self._asked_voices()[voice.engine]}):
                break
        for model in wanted:
            if not is_settled(model, models):
                postpone(model, models)
        mark_set_up(self.language.code, models)

    def present_models(self) -> list[Model]:
        return [model for model in self.wanted_models() if (folders.models() / model.name).is_dir()]

    def postponed_models(self) -> list[Model]:
        """A model that a new release adds to an installed engine counts as one too."""
        models, installed = folders.models(), {model.engine for model in self.present_models()}
        missing = (model for model in self.wanted_models() if not is_settled(model, models))
        return [each for each in missing if is_postponed(each, models) or each.engine in installed]

    def install(self, wanted: Sequence[Model], source: Path | None = None) -> None:
        """Install or repair these, and find out whether this computer keeps up with the voice."""
        provide(self._without_hopeless(wanted), folders.models(), tell_adult, source)
        self._measure_slow_voices(wanted)
        mark_set_up(self.language.code, folders.models())

    def _provide_one_of(self, ears: Sequence[Model]) -> None:
        failures = []
        for model in ears:
            try:
                return provide([model], folders.models(), tell_adult)
            except GameError as error:
                failures.append(error)
        if failures:
            raise failures[0]
        return None

    def _slow_voices(self, among: Sequence[Model]) -> list[Model]:
        slow = [name for name, kind in self._asked_voices().items() if kind.is_slow]
        return [model for model in among if model.engine in slow]

    def _without_hopeless(self, wanted: Sequence[Model]) -> list[Model]:
        """A voice that this computer is far too slow for is not worth its download."""
        models = folders.models()
        absent = [m for m in self._slow_voices(wanted) if not (models / m.name).is_dir()]
        for model in absent:
            estimate = speed.estimated_cost()
            speed.record_cost(models, model.engine, estimate * (estimate > 2 * speed.MOST_COST))
        return [m for m in wanted if not (m in absent and self._is_too_slow(m.engine))]

    def _measure_slow_voices(self, among: Sequence[Model]) -> None:
        for name in (model.engine for model in self._slow_voices(among)):
            if not 0 < speed.recorded_cost(folders.models(), name) <= speed.MOST_COST:
                self._measure(name)
            if self._is_too_slow(name):
                reason = self._why_absent(name, self._asked_voices()[name])
                tell_adult(Message("app.quicker_voice", reason=reason))

    @property
    def can_hear(self) -> bool:
        """Whether `ears` has any recogniser for this language."""
        return bool(self.given_recogniser or self._installed(self._asked_recognisers()))

    def hears_as(self, other: "Engines") -> bool:
        """Whether the same models listen for both, so that one set of ears will do."""
        mine, theirs = (each._installed(each._asked_recognisers()) for each in (self, other))
        return [setup.folders for *_, setup in mine] == [setup.folders for *_, setup in theirs]

    def ears(self) -> Ears:
        if self.given_recogniser:
            return Ears([in_this_process(self.given_recogniser)])
        # The rules are checked here, since a fault in a worker would go unseen.
        read_rules(self.language.hints.get("phones", ()))
        installed = self._installed(self._asked_recognisers())
        # `setup` comes this way, and so does the first game after an upgrade.
        for _, kind, setup in installed:
            build_once(kind, setup.folders)
        return Ears([in_a_child(*each) for each in installed])

    def narrator(self, *, alone: bool = False) -> Narrator:
        """`alone` while nothing is listening, so that the voice may take every core."""
        if self.given_voice:
            return Narrator([NarratorVoice(in_this_process(self.given_voice))], None)
        installed = self._installed(self._asked_voices())
        return self._narrator_of([(n, k, replace(s, alone=alone)) for n, k, s in installed])

    def family_speech(self) -> FamilySpeech:
        names = sorted(child.name for child in self.settings.children)
        # In every language, so that the cache outlasts a change of language.
        source = names, [(tile.name, tile.opening, tile.translations) for tile in self.own_tiles]
        root = folders.family_speech(folders.home())
        return FamilySpeech(root, [*names, *self.language.private_words], source)

    def _narrator_of(self, installed: Sequence[tuple[str, type[Voice], EngineSetup]]) -> Narrator:
        voices, notices = [], []
        for name, kind, setup in installed:
            build_once(kind, setup.folders)
            # A damaged voice file may load all the same, and then make a frightening noise.
            if any(map(is_altered, setup.folders)):
                notices.append(Message("app.voice_damaged", title=kind.title))
                continue
            once = [Voice.render] if kind.renders_once else []
            engine = in_a_child(name, kind, setup, niceness=_VOICE_NICENESS, single_use=once)
            content = "".join(map(fingerprint, setup.folders))
            identity = content + "".join(setup.language_tags[:1]) + kind.manner(setup)
            voices.append(NarratorVoice(engine, identity if content else None))
        normalise = Normaliser(self.language, self.settings.children)
        narrator = Narrator(
            voices, SpeechCache(folders.speech_cache()), self.family_speech(), normalise
        )
        narrator.notices += notices
        return narrator

    def _measure(self, name: str) -> None:
        named = replace(self, settings=replace(self.settings, voice=name))  # However slow it was.
        installed = named._installed({name: self._asked_voices()[name]})
        sentence = Wording(self.language).peek(say("doctor_speaker")).sentences[-1]
        with closing(self._narrator_of(installed)) as narrator:
            if narrator.is_slow:
                with logged("A voice's speed cannot be measured", GameError):
                    speed.record_cost(folders.models(), name, narrator.cost(sentence))

    def _is_too_slow(self, name: str) -> bool:
        return self.settings.voice != name and speed.is_too_slow(folders.models(), name)

    def degraded(self, *running: Ears | Narrator | None) -> list[Message]:
        """Sentences for the adult on what the game is doing without.

        Some faults show only in a worker. They join the `notices` of Ears once those are warmed
        up, and of a Narrator once it has spoken; pass either to have its notices included.
        """
        found = [*self._absent_engines(), *VoiceDetector().notices, *_echo_canceller_trouble()]
        return [*found, *(notice for part in running if part for notice in part.notices)]

    def _asked_recognisers(self) -> dict[str, type[Recogniser]]:
        return {} if self.given_recogniser else registry.recognisers(self.settings.ears)

    def _asked_voices(self) -> dict[str, type[Voice]]:
        return {} if self.given_voice else registry.voices(self.settings.voice)

    def _installed(self, asked: Mapping[str, type[E]]) -> list[tuple[str, type[E], EngineSetup]]:
        tags, found = registry.in_accent(self.settings.voice, self.language.setting("voices")), []
        for name, kind in asked.items():
            models = model_folders(folders.models(), name, self.language.code)
            if can_run(kind) and (models or not kind.needs_model) and not self._is_too_slow(name):
                found.append((name, kind, EngineSetup(models, tags)))
        return found

    def _absent_engines(self) -> Iterator[Message]:
        hearing = {name: kind for name, kind, _ in self._installed(self._asked_recognisers())}
        for name, recogniser in self._asked_recognisers().items():
            if hearing and name not in hearing:
                titles, reason = (
                    [k.title for k in hearing.values()],
                    self._why_absent(name, recogniser),
                )
                yield Message("app.only_listening", titles=titles, reason=reason)
        speaking = self._installed(self._asked_voices())
        if speaking:
            better = takewhile(lambda each: each[0] != speaking[0][0], self._asked_voices().items())
            if reasons := [self._why_absent(*each) for each in better]:
                reason = reduce(lambda a, b: Message("app.and_also", one=a, other=b), reasons)
                yield Message("app.speaking_instead", title=speaking[0][1].title, reason=reason)

    def _why_absent(self, name: str, kind: type[Engine]) -> Message:
        if not can_run(kind):
            return Message("app.needs_library", title=kind.title, library=kind.libraries[0])
        if not (models := models_of(name, self.language.code)):
            return Message("app.no_model_for_language", title=kind.title)
        if self._is_too_slow(name):
            return Message("app.too_slow", title=kind.title)
        if is_postponed(models[0], folders.models()):
            return Message("first_evening.on_its_way", model=models[0].name)
        flag = f"--model {models[0].name}" if models[0].on_request else ""
        command = f"voice-game setup --language {self.language.code} {flag}".strip()
        return Message("app.model_absent", title=kind.title, command=command)


def _echo_canceller_trouble() -> list[Message]:
    try:
        require_library("pywebrtc_audio")
    except GameError as error:
        absent = isinstance(error.__cause__, ModuleNotFoundError)
        cause = Message("app.no_webrtc") if absent else error
        return [Message("app.no_echo_canceller", cause=cause)]
    return []
