"""The friends whom children have invented. Each is kept with the sentence that brought them in."""

from collections.abc import Iterator, Sequence

from voice_game.conversation.profile import Profile
from voice_game.conversation.tale import Friend, Quote
from voice_game.family.former_names import load_former_names, name_digest
from voice_game.stories.shelf import Shelf
from voice_game.stories.story import Sentence, Story


def friends_on(shelf: Shelf) -> Iterator[tuple[Story, Sentence]]:
    """Yields the made-up friends, newest first, as they are played today."""
    for story in shelf.newest_first():
        if not story.demo and story.with_a_friend:
            played = shelf.as_played(story)
            yield from ((played, each) for each in played.sentences if each.friend_as_answer())


def friends_who_can_visit(shelf: Shelf, children: Sequence[Profile] = ()) -> tuple[Friend, ...]:
    """A child who has been renamed keeps their friends."""
    former = load_former_names(shelf.folder.parent)
    now = {digest: child.name for child in children for digest in former.of(child.name)}
    return tuple(
        Friend(
            Quote(story.id, sentence.index, "friend"),
            now.get(name_digest(sentence.teller_name), sentence.teller_name),
            sentence.teller,
        )
        for story, sentence in friends_on(shelf)
        if sentence.play_voice
    )
