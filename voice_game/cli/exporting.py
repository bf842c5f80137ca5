"""`export`: a story as sound, as a storybook, or as an archive."""

from argparse import Namespace
from contextlib import closing
from pathlib import Path

import numpy as np

from voice_game.audio.samples import Clip, silence
from voice_game.cli.household import Household, household_for
from voice_game.cli.shelf import open_shelf
from voice_game.conversation.steps import Effect, Pause, Say, Text, say
from voice_game.errors import GameError
from voice_game.languages.wording import Wording, Words
from voice_game.speaking.narrator import Narrator, Utterance
from voice_game.stories.archive import export_archive
from voice_game.stories.export import export_sound
from voice_game.stories.readback import Part, parts_of
from voice_game.stories.shelf import NoSuchStoryError, Shelf
from voice_game.stories.story import Story
from voice_game.stories.storybook import export_storybook

SUFFIXES = (".mp3", ".wav", ".html", ".zip")
_RATE = 44_100
_BREATH_SECONDS = 0.25


def export(arguments: Namespace) -> None:
    with open_shelf() as shelf:
        export_to(
            shelf, arguments.story, arguments.out, arguments.force, narrated=arguments.narrator
        )
    if shelf.losses:
        raise GameError(
            f"{arguments.out} is incomplete: it holds everything but what is named above; "
            "put that right, then export again with --force."
        )
    print(f"Saved {arguments.out}")


def export_to(
    shelf: Shelf, story_id: str, out: Path, overwrite: bool = False, *, narrated: bool = False
) -> None:
    """`story_id` may be "last", or "all" for a zip of the whole shelf.

    What can be read is saved. The caller tells the adult of the rest, from `shelf.losses`.
    """
    suffix = out.suffix.lower()
    if suffix not in SUFFIXES or (story_id == "all" and suffix != ".zip"):
        allowed = ".zip" if story_id == "all" else ", ".join(SUFFIXES)
        raise GameError(f"That cannot be saved as {out.name}; end the name in {allowed}.")
    if story_id == "all":
        export_archive(shelf, shelf.stories(), out, overwrite)
        return
    try:
        story = shelf.get(story_id)
    except NoSuchStoryError as error:
        if shelf.losses:
            raise GameError(f"Nothing was saved. {shelf.losses[0]}") from error
        raise
    if suffix == ".zip":
        export_archive(shelf, [story], out, overwrite)
        return
    household = household_for(story_language=story.language)
    with closing(household.engines.narrator()) as narrator:
        if suffix == ".html":
            export_storybook(
                shelf,
                story,
                out,
                words=household.language.table("storybook"),
                picture=lambda name: household.picture(name) or household.picture("story-tile"),
                narrate=lambda text: _spoken(narrator, Words(text, private=True)),
                overwrite=overwrite,
            )
        else:
            clip = read_aloud(household, narrator, _whole_story(shelf, story, narrated))
            export_sound(story, clip, out, overwrite)


def _whole_story(shelf: Shelf, story: Story, narrated: bool) -> list[Part]:
    parts: list[Part] = [say("read_title", title=Text(story.title))]
    for position, sentence in enumerate(story.sentences):
        voice, cue = shelf.voice(story.id, sentence), shelf.cue(story.id, sentence)
        parts += parts_of(sentence, voice, cue, first=position == 0, narrated=narrated)
    return [*parts, say("the_end"), Pause(1.0)]


def read_aloud(household: Household, narrator: Narrator, parts: list[Part]) -> Clip:
    wording, effects, sounds = Wording(household.language), household.effects(), []
    for part in parts:
        if isinstance(part, Say | Words):
            clip = _spoken(narrator, wording.word(part) if isinstance(part, Say) else part)
        elif isinstance(part, Effect):
            clip = effects.clip(part.name)
        else:
            clip = Clip(silence(part.seconds, _RATE), _RATE) if isinstance(part, Pause) else part
        sounds += [clip.at(_RATE), silence(_BREATH_SECONDS, _RATE)]
    return Clip(np.concatenate(sounds), _RATE)


def _spoken(narrator: Narrator, words: Words) -> Clip:
    sounds = [silence(0.05, _RATE)]
    for sentence in words.sentences:
        clip = narrator.render(Utterance(sentence, private=words.private))
        sounds += [clip.at(_RATE), silence(_BREATH_SECONDS, _RATE)]
    return Clip(np.concatenate(sounds), _RATE)
