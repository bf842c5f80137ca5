"""Whose recordings are played, as the settings are today and not as they were on the night."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

import msgspec

from voice_game.conversation.profile import Profile
from voice_game.errors import GameError
from voice_game.family.former_names import FormerNames, load_former_names, name_digest
from voice_game.family.settings import load_settings
from voice_game.log import logged
from voice_game.stories.story import Sentence, Story


class _Seated(msgspec.Struct):
    animal: str
    profile: Profile


class _Seating(msgspec.Struct):
    players: list[_Seated] = []


@dataclass(frozen=True)
class _Choices:
    children: Sequence[Profile]
    former: FormerNames
    unplayed_animals: set[str]

    def plays(self, told: Sentence) -> bool:
        """Where a recording could be either of two children's, a no wins."""
        name = name_digest(told.teller_name)
        if known := [child for child in self.children if name in self.former.of(child.name)]:
            return all(child.play_voice_back for child in known)
        # They may have told it before they were given a name, or under one changed by hand.
        unplayed = name in self.former.unplayed or told.teller in self.unplayed_animals
        return told.play_voice and not unplayed


class PlayedVoices:
    def __init__(self, home: Path) -> None:
        self._home = home
        self._choices: _Choices | None = None

    def applied_to(self, story: Story) -> Story:
        """While the settings cannot be read, the last that could be stand, or else the story's."""
        with logged("It is not known whose voices to play", GameError):
            self._choices = self._read()
        if not (choices := self._choices):
            return story
        sentences = tuple(replace(each, play_voice=choices.plays(each)) for each in story.sentences)
        if story.title_file and story.title_plays and not _title_plays(story, choices):
            story = replace(story.with_title_stated(), title_plays=False)
        return replace(story, sentences=sentences)

    def _read(self) -> _Choices:
        children = load_settings(self._home).children
        unplayed = {child.name: child.animal for child in children if not child.play_voice_back}
        animals = set(unplayed.values())
        # A damaged memory is the game's to report and set aside.
        with suppress(OSError, msgspec.DecodeError):
            data = (self._home / "memory.json").read_bytes() if unplayed else b"{}"
            seats = msgspec.json.decode(data, type=_Seating).players
            animals |= {seat.animal for seat in seats if seat.profile.name in unplayed}
        return _Choices(children, load_former_names(self._home), animals - {""})


def _title_plays(story: Story, choices: _Choices) -> bool:
    """A title that does not say whose it is could be any teller's."""
    tellers = [each for each in story.sentences if story.title_teller in ("", each.teller_name)]
    tellers = tellers or [Sentence(0, "", "", "", story.title_teller)]
    return all(map(choices.plays, tellers))
