"""What the narrator would make of a file, if it were a child's answer at story time."""

from pathlib import Path

from voice_game.audio.files import read_sound
from voice_game.audio.samples import HEARING_RATE
from voice_game.conversation.meaning import Meaning, MeaningKind
from voice_game.errors import GameError
from voice_game.hearing.ears import Ears
from voice_game.hearing.endpointing.parameters import ENDPOINTING
from voice_game.hearing.sentences.meaning import interpreter_for, typed
from voice_game.host.typed import whole_phrase
from voice_game.host.understanding import caption_for_meaning
from voice_game.languages.language import Language
from voice_game.messages import Message
from voice_game.storytelling.recording import COMMANDS
from voice_game.text import text_from

_LARGEST_TEXT_BYTES = 100_000
# A command is obeyed before any meaning is sought. These are the kinds that are answered alike.
_KIND_OF_COMMAND: dict[str, MeaningKind] = {
    "help": "refusal", "again": "question", "need": "question", "wait": "need", "stop": "need",
}  # fmt: skip


def meaning_in_file(path: Path, language: Language, ears: Ears | None) -> Meaning:
    """With no `ears`, the file holds a typed answer."""
    commands = language.vocabulary((), COMMANDS)
    if ears:
        clip = read_sound(path, longest=ENDPOINTING.longest_sentence_seconds)
        verdict = ears.judge(clip.at(HEARING_RATE), commands).result()
        command = verdict.answer if verdict.certainty == "sure" else None
        caption = caption_for_meaning(ears, language, clip).result()
    else:
        caption = typed(_text_of(path))
        command = whole_phrase(caption.text, commands.commands)
    if command:
        return Meaning(_KIND_OF_COMMAND.get(command, "unsure"), sure=True)
    interpreter = interpreter_for(language.setting("whisper"))
    return interpreter.meaning_of(caption) if interpreter else Meaning()


def _text_of(path: Path) -> str:
    if path.stat().st_size > _LARGEST_TEXT_BYTES:
        raise GameError(
            Message("app.answer_too_large", path=path, most=_LARGEST_TEXT_BYTES // 1000)
        )
    if (text := text_from(path.read_bytes())) is None:
        raise GameError(Message("app.answer_not_text", path=path))
    return text
