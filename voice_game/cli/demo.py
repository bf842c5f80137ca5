"""`demo`: synthetic players speak, the real recogniser hears them, and it all goes to a file."""

from argparse import Namespace
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from voice_game.app.evening import Plan, run_evening
from voice_game.app.household import Household, household_for
from voice_game.audio.files import FORMATS, write_sound
from voice_game.audio.samples import Clip
from voice_game.audio.simulated import SimulatedRoom
from voice_game.cli.terminal import Terminal
from voice_game.errors import GameError
from voice_game.events import Event, ListeningBegan
from voice_game.family.settings import Settings
from voice_game.games.catalogue import GAMES
from voice_game.host.inputs import Inputs
from voice_game.languages.language import Language
from voice_game.messages import Message
from voice_game.output import tell_adult
from voice_game.provision import registry
from voice_game.speaking.narrator import Narrator, Utterance

# Playing the narrator's voice faster raises its pitch and formants towards a child's.
_PITCHES = (1.22, 1.12)
_THINKING_SECONDS = 0.4


class SyntheticPlayers:
    """Reads the game's events, and speaks into the room as obliging children would."""

    def __init__(self, room: SimulatedRoom, voice: Narrator, language: Language) -> None:
        self._room = room
        self._voice = voice
        self._language = language
        self._players: list[str | None] = []

    def __call__(self, event: Event) -> None:
        if isinstance(event, ListeningBegan) and (words := self.words_for(event)):
            if event.player not in self._players:
                self._players.append(event.player)
            pitch = _PITCHES[self._players.index(event.player) % len(_PITCHES)]
            clip = self._voice.render(Utterance(words, 0.95 / pitch))
            self._room.say(Clip(clip.samples, round(clip.rate * pitch)), _THINKING_SECONDS)

    def words_for(self, question: ListeningBegan) -> str | None:
        if not question.choices:
            told = question.topic == "sentence"
            return self._language.form(question.tile, "tale") if told and question.tile else None
        wanted = self._language.form("yes") if question.topic == "swap" else question.default
        wanted = wanted if wanted and wanted in question.choices else question.choices[0]
        if question.kind == "scan" and question.option != wanted:
            return None
        return f"{wanted.capitalize()}."


def demo(arguments: Namespace) -> None:
    household = household_for(arguments)
    run_demo(household, arguments.game, arguments.seed, arguments.trace, arguments.out)


def run_demo(
    household: Household, game: str | None, seed: int | None, trace: Path | None, out: Path | None
) -> None:
    if out and (out.suffix.lower().lstrip(".") not in FORMATS or not out.parent.is_dir()):
        raise GameError(Message("cli.demo_out", out=out))
    game = game or next(iter(GAMES))
    out = out or household.home / "demo.wav"
    # The synthetic players answer by voice, whatever the family's children do.
    own = household.settings
    settings = Settings(voice=own.voice, speed=own.speed, ears=own.ears, plain=own.plain)
    household = replace(household, settings=settings)
    household.engines.fetch_missing_models()
    room = SimulatedRoom()
    quick = next(name for name, kind in registry.voices(own.voice).items() if not kind.is_slow)
    players = replace(household, settings=replace(settings, voice=quick))
    with (
        closing(players.engines.narrator()) as voice,
        closing(Terminal(household.language, plain=settings.plain)) as terminal,
    ):
        readers = (terminal, SyntheticPlayers(room, voice, household.language))
        reason = run_evening(
            household, room, Plan(game, 2, seed, trace, demo=True), Inputs(), readers
        )
    write_sound(out, room.recording())
    if reason not in ("finished", "interrupted"):
        raise GameError(Message("cli.demo_unheard"))
    tell_adult(Message("cli.demo_saved", minutes=room.now() / 60, out=out))
