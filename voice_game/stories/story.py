"""A story and its sentences, as the rest of the game sees them."""

import re
from bisect import bisect_left
from dataclasses import dataclass, replace
from typing import Literal

from voice_game.conversation.tale import Quote

CaptionState = Literal["none", "doubtful", "sure", "corrected"]
TitleState = Literal["unstated", "guessed", "written"]

# The game's own titles, as they were worded in the releases that stored no `title_state`.
_EARLY_TITLE = re.compile(r"The .+ story(, chapter \d+)?|L’histoire d.+")


@dataclass(frozen=True)
class Narration:
    """One line that the narrator tells between the children's parts."""

    before: int | None  # The index of the sentence that it leads to. None is the ending.
    text: str
    quote: Quote | None = None  # Played after `text`, and before `tail`.
    tail: str = ""


@dataclass(frozen=True)
class FriendName:
    words: str = ""  # Empty if there is only the recording, which is its sentence's `cue_file`.
    guessed: bool = False


@dataclass(frozen=True)
class Sentence:
    """One tile of a story. It may have the narrator's `text`, a recording, or both."""

    index: int
    tile: str  # `tile` and `teller` name pictures; the two names are the words shown.
    tile_name: str
    teller: str
    teller_name: str
    text: str = ""  # What the narrator says, before the recording if there is one.
    cue_file: str = ""  # The child's own naming of an unknown picture, or of their `friend`.
    file: str = ""
    seconds: float = 0
    caption: str = ""  # The words of the recording.
    caption_state: CaptionState = "none"
    play_voice: bool = True  # This was the choice when it was told. `Shelf.as_played` has today's.
    short: bool = False  # The recording is a single word.
    emptied_text: str = ""  # What `text` was until an adult emptied it.
    answer_at: int | None = None  # The child's typed or picked answer begins here in `text`.
    friend: FriendName | None = None  # Someone whom the child invented in this sentence.
    language: str = ""  # Its teller's, where that is not the story's.

    @property
    def typed_answer(self) -> str:
        return "" if self.answer_at is None else self.text[self.answer_at :]

    def rewritten(self, text: str) -> "Sentence":
        """An emptied text can be put back, and an answer is known while its question stands."""
        before = self.text or self.emptied_text
        same_question = not text or text.startswith(before[: self.answer_at])
        answer_at = self.answer_at if same_question else None
        return replace(self, text=text, emptied_text="" if text else before, answer_at=answer_at)

    def friend_as_answer(self) -> "Sentence | None":
        """The friend's name, in the shape of a sentence that says nothing else."""
        if not self.friend or not (self.cue_file or self.friend.words):
            return None
        state: CaptionState = "sure" if self.friend.guessed else "corrected"
        name = replace(self, text="", file=self.cue_file, cue_file="", friend=None, answer_at=None)
        return replace(name, caption=self.friend.words, caption_state=state)

    @property
    def files(self) -> list[str]:
        return [file for file in (self.file, self.cue_file) if file]

    @property
    def is_guess(self) -> bool:
        """However sure the recogniser was, until an adult has corrected or confirmed it."""
        return bool(self.caption) and self.caption_state != "corrected"

    @property
    def trusted_caption(self) -> str:
        """Returns the caption if it is good enough to read aloud.

        In writing, a guess is still marked.
        """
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
    title_plays: bool = True  # An adult chooses whether the recorded title plays.
    title_teller: str = ""  # The `teller_name` of the child who recorded it.
    title_state: TitleState = "unstated"
    title_before_guess: str = ""
    title_from: str = ""  # The id of the chapter whose title this one's begins with.
    narration: tuple[Narration, ...] = ()

    @property
    def tellers(self) -> dict[str, str]:
        """The children whom every credit names, each with their animal. The narrator has none."""
        told = (each for each in self.sentences if each.teller_name and each.teller != "narrator")
        return {each.teller_name: each.teller for each in told}

    @property
    def with_a_friend(self) -> Sentence | None:
        return next((each for each in self.sentences if each.friend), None)

    def narrated(self, before: int | None, lines: tuple[Narration, ...]) -> "Story":
        others = (line for line in self.narration if line.before != before)
        return replace(self, narration=(*others, *lines))

    def narration_at(self, position: int) -> list[Narration]:
        """What led to a deleted sentence leads to the next one, so the plot stays whole."""
        indexes = [each.index for each in self.sentences]
        ending = [line for line in self.narration if line.before is None]
        placed = [(line.before, line) for line in self.narration if line.before is not None]
        lines = [
            line
            for before, line in sorted(placed, key=lambda pair: pair[0])
            if bisect_left(indexes, before) == position
        ]
        if position < len(indexes):
            return lines
        return lines + ending if ending else []  # An unfinished story stops at its last sentence.

    def continuing(self, earlier: "Story") -> "Story":
        """A next chapter's title is the book's, so it is as much of a guess."""
        own = earlier.title_file or not earlier.title_from
        chapter = replace(self, title_from=earlier.id if own else earlier.title_from)
        return replace(chapter, title_state="guessed") if earlier.title_is_guess else chapter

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
        """Records whether the title is a guess.

        Call it before changing anything that this is worked out from.
        """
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
