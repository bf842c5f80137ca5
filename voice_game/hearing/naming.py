"""Whether a story sentence surely names something that the game knows."""

from voice_game.conversation.vocabulary import Vocabulary
from voice_game.hearing.recogniser import Caption
from voice_game.hearing.wording import answers_in, words_of


def surely_named(caption: Caption, things: Vocabulary) -> str | None:
    """The last one named, since a sentence tends to end on its news."""
    named = answers_in(words_of(caption.text), things) if caption.sure else []
    return named[-1] if named else None
