"""The script of a story's read-back: its title, each tile, and its ending."""

import re
from contextlib import suppress
from dataclasses import dataclass, replace
from statistics import mode

from voice_game.audio.room_tone import eased
from voice_game.audio.samples import Clip
from voice_game.conversation.steps import TITLE, Effect, Pause, Say, Text
from voice_game.errors import GameError
from voice_game.events import SentencePlayed
from voice_game.languages.wording import Words
from voice_game.stories.quotes import Quoted, narration_at
from voice_game.stories.retrying_shelf import RetryingShelf
from voice_game.stories.shelf import Shelf
from voice_game.stories.story import Sentence, Story
from voice_game.stories.writing import closing_lines, introduction
from voice_game.worlds.loading import worlds

Part = Say | Words | Effect | Pause | Clip | SentencePlayed


@dataclass(frozen=True)
class Interlude:
    """The music has this long to itself."""

    seconds: float
    last: bool = False


_OPENING, _BETWEEN_TILES, _CLOSING = Interlude(2.5), Interlude(1.0), Interlude(4.0, last=True)


def positions(story: Story) -> range:
    """Returns the positions of the title, each sentence and the ending."""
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
        title = [] if narrated else _recorded_title(shelf, story)
        read = Say("read_title", {"title": Text(story.title)}, story.language)
        return [_OPENING, *(title or [read]), _BETWEEN_TILES]
    narration: list[Part] = []
    for line, quoted in narration_at(shelf, story, position):
        lead, tail = spoken(line.text, story.language), spoken(line.tail, story.language)
        if not quoted:
            narration += lead
        elif words := quotation(shelf, quoted, narrated=narrated):
            narration += [*lead, *words, *tail]
    if position >= len(story.sentences):
        return [*narration, *ending(story), _CLOSING]
    sentence = story.sentences[position]
    sentence = replace(sentence, language=sentence.language or story.language)
    voice = shelf.voice(story.id, sentence)
    cue = None if sentence.friend else shelf.cue(story.id, sentence)
    told = _tile(sentence, voice, cue, first=position == 0, narrated=narrated)
    return [*narration, *told, _BETWEEN_TILES]


def spoken(text: str, language: str) -> list[Words]:
    """Stored words, parted where they were parted on the night, so that their speech is reused."""
    pieces = filter(None, re.split(r"(?<=…) ", text))
    return [Words(piece, private=True, language=language) for piece in pieces]


def quotation(shelf: Shelf | RetryingShelf, quoted: Quoted, *, narrated: bool) -> list[Part]:
    """Empty if its recording cannot be read and it has no words."""
    answer, voice = quoted.answer, shelf.voice(quoted.story, quoted.answer)
    said = [*spoken(answer.text, answer.language), *_answer(answer, voice, narrated=narrated)]
    return [*spoken(quoted.question, answer.language), *said] if said else []


def ending(story: Story) -> list[Part]:
    the_end, *credits = closing_lines(story)
    return [the_end, Pause(0.4), *credits] if credits else [the_end]


def _tile(
    sentence: Sentence, voice: Clip | None, cue: Clip | None, *, first: bool, narrated: bool
) -> list[Part]:
    parts: list[Part] = [Effect(sentence.tile)]
    if cue and sentence.play_voice:
        parts.append(eased(cue))
    if sentence.text:
        parts += spoken(sentence.text, sentence.language)
    elif sentence.short:  # The narrator's line around one word makes it a sentence.
        parts.append(introduction(sentence, first=first))
    parts += _answer(sentence, voice, narrated=narrated)
    if len(parts) == 1:
        parts.append(Say("read_missing", {"tile": Text(sentence.tile_name)}, sentence.language))
    return parts


def _answer(sentence: Sentence, voice: Clip | None, *, narrated: bool) -> list[Part]:
    heard = voice if sentence.play_voice else None
    if sentence.trusted_caption and (narrated or not heard):
        return [Words(sentence.caption, private=True, language=sentence.language)]
    shown = SentencePlayed(sentence.teller_name, sentence.caption, sentence.is_guess)
    return [shown, eased(heard)] if heard else []


def _recorded_title(shelf: Shelf | RetryingShelf, story: Story) -> list[Part]:
    """A later chapter has its book's, followed by its number."""
    book = story
    with suppress(GameError):  # It is no later chapter, or the first has been deleted.
        book = shelf.as_played(shelf.get(story.title_from))
    voice = shelf.title_voice(book) if book.title_plays else None
    if not (voice and story.title.startswith(book.title)):
        return []
    number = story.title.removeprefix(book.title).strip(" ,")
    return [eased(voice), *spoken(number, story.language)]
