"""A story and its sentences, as the rest of the game sees them."""

import re
from dataclasses import dataclass, replace
from typing import Literal

CaptionState = Literal["none", "doubtful", "sure", "corrected"]
TitleState = Literal["unstated", "guessed", "written"]

# The game's own titles, as they were worded in the releases that stored no `title_state`.
_EARLY_TITLE = re.compile(r"The .+ story(, chapter \d+)?|L’histoire d.+")


@dataclass(frozen=True)
class Sentence:
    """One tile of a story. It may have the narrator's `text`, a recording, or both."""

    index: int
    tile: str  # `tile` and `teller` name pictures; the two names are the words shown.
    tile_name: str
    teller: str
    teller_name: str
    text: str = ""  # What the narrator says, before the recording if there is one.
    cue_file: str = ""  # The child's own naming of a picture that the game does not know.
    file: str = ""
    seconds: float = 0
    caption: str = ""  # The words of the recording.
    caption_state: CaptionState = "none"
    play_voice: bool = True  # As it was when told. `Shelf.as_played` has today's choice.
    short: bool = False  # The recording is a single word.
    emptied_text: str = ""  # What `text` was until an adult emptied it.

    @property
    def files(self) -> list[str]:
        return [file for file in (self.file, self.cue_file) if file]

    @property
    def is_guess(self) -> bool:
        """However sure the recogniser was, until an adult has corrected or confirmed it."""
        return bool(self.caption) and self.caption_state != "corrected"

    @property
    def trusted_caption(self) -> str:
        """Good enough to read aloud. In writing, it is still marked if it `is_guess`."""
        return self.caption if self.caption_state in ("sure", "corrected") else ""

    def guessed(self, take: "Sentence", text: str, sure: bool) -> "Sentence":
        """With a recogniser's caption for `take`, unless it was retold or corrected since."""
        if not self.file or self.file != take.file or self.caption_state == "corrected":
            return self
        return replace(self, caption=text, caption_state="sure" if sure and text else "doubtful")


@dataclass(frozen=True)
class Story:
    id: str
    title: str
    language: str
    created: str  # ISO 8601, by the computer's clock. The order of stories comes from their ids.
    complete: bool = False
    demo: bool = False
    sentences: tuple[Sentence, ...] = ()
    world: str = ""
    follows: str = ""  # The id of the chapter before.
    title_file: str = ""  # The children's recording of the title.
    title_plays: bool = True  # An adult's choice.
    title_teller: str = ""  # The `teller_name` of the child who recorded it.
    title_state: TitleState = "unstated"
    title_before_guess: str = ""

    @property
    def title_is_guess(self) -> bool:
        if self.title_state != "unstated":
            return self.title_state == "guessed"
        # Those releases silenced a recorded title when it was corrected.
        if not (self.title_file and self.title_plays) or self.title == self.id:
            return False
        noun = re.split(r"[ ’']", self.sentences[0].tile_name)[-1] if self.sentences else ""
        return not (_EARLY_TITLE.fullmatch(self.title) and noun in self.title)

    def marked_title(self, marking: str) -> str:
        """`marking` shows its `{words}` as a guess."""
        return marking.format(words=self.title) if self.title_is_guess else self.title

    def with_title_stated(self) -> "Story":
        """To be called before changing what an unstated title is judged by."""
        return replace(self, title_state="guessed" if self.title_is_guess else "written")

    def titled(self, title: str, *, guessed: bool) -> "Story":
        if not guessed:
            state: TitleState = "written" if self.title_file else "unstated"
            return replace(self, title=title, title_state=state, title_before_guess="")
        before = self.title_before_guess if self.title_is_guess else self.title
        return replace(self, title=title, title_state="guessed", title_before_guess=before)

    def without_title_voice(self) -> "Story":
        """The words that were guessed from it go with it."""
        title = self.title
        if self.title_is_guess:
            picture = self.sentences[0].tile_name if self.sentences else ""
            title = self.title_before_guess or picture[:1].upper() + picture[1:] or self.id
        unrecorded = replace(self, title_file="", title_plays=True, title_teller="")
        return unrecorded.titled(title, guessed=False)

    @property
    def files(self) -> list[str]:
        title = [self.title_file] if self.title_file else []
        return title + [file for each in self.sentences for file in each.files]

    def sentence(self, index: int) -> Sentence | None:
        return next((each for each in self.sentences if each.index == index), None)

    def with_sentence(self, sentence: Sentence) -> "Story":
        sentences = (*self.without(sentence.index).sentences, sentence)
        return replace(self, sentences=tuple(sorted(sentences, key=lambda each: each.index)))

    def without(self, index: int) -> "Story":
        return replace(self, sentences=tuple(s for s in self.sentences if s.index != index))
