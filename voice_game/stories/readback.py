"""The script of a story's read-back: its title, each tile, and its ending."""

from dataclasses import dataclass
from statistics import mode

from voice_game.audio.room_tone import eased
from voice_game.audio.samples import Clip
from voice_game.conversation.steps import TITLE, Effect, Pause, Say, Text, say
from voice_game.languages.wording import Words
from voice_game.stories.retrying_shelf import RetryingShelf
from voice_game.stories.shelf import Shelf
from voice_game.stories.story import Sentence, Story
from voice_game.worlds.loading import worlds

Part = Say | Words | Effect | Pause | Clip


@dataclass(frozen=True)
class Interlude:
    """The music has this long to itself."""

    seconds: float
    last: bool = False


_OPENING, _BETWEEN_TILES, _CLOSING = Interlude(2.5), Interlude(1.0), Interlude(4.0, last=True)


def positions(story: Story) -> range:
    """The title's, each sentence's, and the ending's."""
    return range(TITLE, len(story.sentences) + 1)


def world_of(story: Story) -> str:
    """A story that names none sounds like the world that has most of its pictures."""
    if story.world:
        return story.world
    homes = {tile: world for world, tiles in worlds().items() for tile in tiles}
    return mode([homes[each.tile] for each in story.sentences if each.tile in homes] or [""])


def script(
    shelf: Shelf | RetryingShelf, story: Story, position: int, *, narrated: bool
) -> list[Part | Interlude]:
    """`narrated` has the narrator read a caption, if it can be trusted, in place of the child."""
    story = shelf.as_played(story)
    if position == TITLE:
        voice = shelf.title_voice(story) if story.title_plays and not narrated else None
        title = eased(voice) if voice else say("read_title", title=Text(story.title))
        return [_OPENING, title, _BETWEEN_TILES]
    if position >= len(story.sentences):
        return [*ending(story), _CLOSING]
    sentence = story.sentences[position]
    voice, cue = shelf.voice(story.id, sentence), shelf.cue(story.id, sentence)
    return [*_tile(sentence, voice, cue, first=position == 0, narrated=narrated), _BETWEEN_TILES]


def ending(story: Story) -> list[Part]:
    children = (each.teller_name for each in story.sentences if each.teller != "narrator")
    if not (tellers := tuple(map(Text, filter(None, dict.fromkeys(children))))):
        return [say("the_end")]
    return [say("the_end"), Pause(0.4), say("read_credits", tellers=tellers)]


def introduction(sentence: Sentence, *, first: bool) -> Say:
    return say("read_short_first" if first else "read_short", tile=Text(sentence.tile_name))


def _tile(
    sentence: Sentence, voice: Clip | None, cue: Clip | None, *, first: bool, narrated: bool
) -> list[Part]:
    parts: list[Part] = [Effect(sentence.tile)]
    if cue and sentence.play_voice:
        parts.append(eased(cue))
    if sentence.text:
        parts.append(Words(sentence.text, private=True))
    elif sentence.short:  # The narrator's line around one word makes it a sentence.
        parts.append(introduction(sentence, first=first))

    heard = voice if sentence.play_voice else None
    if sentence.trusted_caption and (narrated or not heard):
        parts.append(Words(sentence.caption, private=True))
    elif heard:
        parts.append(eased(heard))
    elif len(parts) == 1:
        parts.append(say("read_missing", tile=Text(sentence.tile_name)))
    return parts
