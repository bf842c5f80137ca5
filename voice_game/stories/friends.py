"""The friends whom children have invented. Each is kept with the sentence that brought them in."""

from collections.abc import Iterator

from voice_game.conversation.tale import Friend, Quote
from voice_game.stories.shelf import Shelf
from voice_game.stories.story import Sentence, Story


def friends_on(shelf: Shelf) -> Iterator[tuple[Story, Sentence]]:
    """Newest first, and as they are played today."""
    for story in shelf.newest_first():
        if not story.demo and story.with_a_friend:
            played = shelf.as_played(story)
            yield from ((played, each) for each in played.sentences if each.friend_as_answer())


def friends_who_can_visit(shelf: Shelf) -> tuple[Friend, ...]:
    return tuple(
        Friend(Quote(story.id, sentence.index, "friend"), sentence.teller_name, sentence.teller)
        for story, sentence in friends_on(shelf)
        if sentence.play_voice
    )
