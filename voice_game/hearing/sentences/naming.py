"""Whether a story sentence surely names something that the game knows."""

from voice_game.conversation.vocabulary import Vocabulary
from voice_game.hearing.recogniser import Caption
from voice_game.hearing.wording import answers_in, phrases_of, words_of


def surely_named(caption: Caption, things: Vocabulary) -> str | None:
    """The last one named is taken, since a sentence tends to end on its news."""
    clear = {
        phrase.answer for phrase in phrases_of(things) if caption.clear_words >= set(phrase.words)
    }
    named = [thing for thing in answers_in(words_of(caption.text), things) if thing in clear]
    return named[-1] if named else None
