"""A story with everything that an export shows and plays of it."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from voice_game.audio.samples import Clip
from voice_game.family.pictures import EncodedPicture, PictureError, shareable_picture
from voice_game.languages.language import Language
from voice_game.sharing.levelling import levelled
from voice_game.stories.manifest import UNKNOWN_TILE
from voice_game.stories.shelf import Shelf
from voice_game.stories.story import Sentence, Story
from voice_game.stories.writing import WrittenPart, written_parts


@dataclass(frozen=True)
class Keepsake:
    shelf: Shelf
    story: Story
    language: Language
    find_picture: Callable[[str], Path | None]
    read_back: Callable[[], Iterable[Clip]]  # A piece for each of the story's positions.

    @property
    def words(self) -> Mapping[str, str]:
        return self.language.section("storybook")

    @property
    def title(self) -> str:
        return self.story.marked_title(self.words["guessed"])

    def sounds(self) -> list[Clip]:
        """The title, each sentence and the ending, rendered afresh and at an export's level."""
        return levelled(list(self.read_back()))

    @cached_property
    def written(self) -> list[WrittenPart]:
        """Returns the writing for each sentence, and then for the ending."""
        return written_parts(self.shelf, self.story, self.language)

    def marked(self, words: str, sentence: Sentence) -> str:
        """`words` hold some of the sentence's caption."""
        is_guess = sentence.is_guess and sentence.trusted_caption
        return self.words["guessed"].format(words=words) if is_guess else words

    def picture(self, name: str) -> EncodedPicture | None:
        if not name or not (path := self.find_picture(name)):
            return None
        try:
            return shareable_picture(path)
        except PictureError as error:  # An export with a picture missing is still worth having.
            self.shelf.note_loss(error.message)
            return None

    def tile_picture(self, sentence: Sentence) -> EncodedPicture | None:
        return self.picture(sentence.tile) or self.picture(UNKNOWN_TILE)
