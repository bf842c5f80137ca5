"""What is heard for each tile when a story is read back."""

from voice_game.audio.loudness import evened
from voice_game.audio.samples import Clip
from voice_game.conversation.steps import Effect, Pause, Say, Text, say
from voice_game.languages.wording import Words
from voice_game.stories.story import Sentence

Part = Say | Words | Effect | Pause | Clip

_BETWEEN_TILES = 0.5


def parts_of(
    sentence: Sentence, voice: Clip | None, cue: Clip | None, *, first: bool, narrated: bool
) -> list[Part]:
    """`narrated` has the narrator read a caption, if it can be trusted, in place of the child."""
    parts: list[Part] = [Effect(sentence.tile)]
    name = Text(sentence.tile_name)
    if cue and sentence.play_voice:
        parts.append(evened(cue))
    if sentence.text:
        parts.append(Words(sentence.text, private=True))
    elif sentence.short:  # The narrator's line around one word makes it a sentence.
        parts.append(say("read_short_first" if first else "read_short", tile=name))

    trusted = sentence.caption and sentence.caption_state in ("sure", "corrected")
    heard = voice if sentence.play_voice else None
    if trusted and (narrated or not heard):
        parts.append(Words(sentence.caption, private=True))
    elif heard:
        parts.append(evened(heard))
    elif len(parts) == 1:
        parts.append(say("read_missing", tile=name))
    return [*parts, Pause(_BETWEEN_TILES)]
