"""An adult's commands for the story shelf. They load no sound library until one is needed."""

import json
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager

from voice_game import folders
from voice_game.errors import GameError
from voice_game.messages import Message, adults_language, worded
from voice_game.output import confirmed, printable_line, show, tell_adult
from voice_game.stories.names import TITLE
from voice_game.stories.set_aside import SetAside
from voice_game.stories.shelf import Shelf
from voice_game.stories.story import Sentence, Story


@contextmanager
def open_shelf() -> Iterator[Shelf]:
    shelf = Shelf(folders.home() / "stories")
    try:
        yield shelf
    finally:
        for notice in shelf.notices:
            tell_adult(notice, one_line=True)


def stories(arguments: Namespace) -> None:
    with open_shelf() as shelf:
        found = [shelf.get(arguments.story)] if arguments.story else shelf.stories()
        if arguments.child:
            found = _oldest_first_by(arguments.child, found)
        if arguments.json:
            print(json.dumps([_summary(story) for story in found]))
        elif not found:
            show(Message("cli.no_stories"))
        else:
            code = adults_language()
            print("\n".join(printable_line(worded(_line(story), code)) for story in found))
            if arguments.story:
                _print_story(shelf, found[0])
    entries = SetAside(folders.home()).entries(found[0].id if arguments.story else "")
    if entries and not (arguments.json or arguments.child):
        show(Message("cli.set_aside"))
        for entry in entries:
            show(set_aside_line(entry))


def _oldest_first_by(child: str, newest_first: list[Story]) -> list[Story]:
    from voice_game.stories.tellers import told_by

    if not (theirs := told_by(folders.home(), child, reversed(newest_first))):
        raise GameError(Message("sharing.none_by_child", name=child))
    return theirs


def set_aside_line(entry: Story) -> Message:
    said = entry.sentences[0]
    words = [said.typed_answer, said.caption and _marked(said.caption, True)]
    return _told(f"{entry.id} ", said, words if any(words) else [Message("cli.no_caption")])


def _told(label: str, sentence: Sentence, words: list[str]) -> Message:
    said = Message("general.sentences", parts=[each for each in words if each])
    teller, tile = sentence.teller_name, sentence.tile_name
    return Message("cli.told", label=label, teller=teller, tile=tile, words=said)


def _marked(words: str, is_guess: bool) -> str:
    return Message("cli.guessed", words=words) if is_guess else words


def _print_story(shelf: Shelf, story: Story) -> None:
    """Prints all that the story's read-back says."""
    from voice_game.family.own_language import language_of_story
    from voice_game.languages.wording import Wording
    from voice_game.stories.writing import closing_lines, written_parts

    language = language_of_story(story.language)
    *parts, ending = written_parts(shelf, story, language)
    for sentence, part in zip(story.sentences, parts, strict=True):
        _print_narration(part.narration)
        lead = part.narrator if sentence.text or sentence.short else ""
        caption = _marked(sentence.caption, sentence.is_guess)
        caption = caption or (Message("cli.no_caption") if sentence.file or not lead else "")
        show(_told(f"{sentence.index + 1}.", sentence, [lead.strip(), caption]))
        _print_emptied(sentence)
    _print_narration(ending.narration)
    _print_narration(" ".join(Wording(language).peek(line).text for line in closing_lines(story)))


def _print_narration(text: str) -> None:
    if text:
        print(printable_line(f"     {text}"))


def correct(arguments: Namespace) -> None:
    changes = {arguments.title, arguments.caption, arguments.play_title, arguments.friend}
    if (arguments.sentence is None) != (arguments.caption is None) or changes == {None}:
        raise GameError(Message("cli.what_to_correct"))
    with open_shelf() as shelf:
        story = shelf.get(arguments.story)
        if arguments.play_title:
            shelf.set_title_plays(story.id, arguments.play_title == "yes")
        if arguments.caption is not None:
            shelf.correct(story.id, arguments.sentence - 1, arguments.caption)
        if arguments.friend is not None:
            shelf.name_friend(story.id, arguments.friend)
        if arguments.title is not None:
            shelf.retitle(story.id, arguments.title)
        show(_line(story := shelf.get(story.id)))
    if arguments.caption is not None and (sentence := story.sentence(arguments.sentence - 1)):
        _print_emptied(sentence)


def _print_emptied(sentence: Sentence) -> None:
    if sentence.emptied_text:
        show(Message("cli.before_emptied", text=sentence.emptied_text))


def delete(arguments: Namespace) -> None:
    from voice_game.stories.deleting import delete_for_good

    with open_shelf() as shelf:
        story, number = shelf.get(arguments.story), arguments.sentence
        if number is not None and story.sentence(number - 1) is None:
            raise GameError(Message("cli.no_such_sentence", number=number, story=story.id))
        what = title = Message(
            "general.quoted", text=_marked(printable_line(story.title), story.title_is_guess)
        )
        if arguments.title:
            what = Message("cli.title_of", title=title)
        elif arguments.friend:
            what = Message("cli.friend_of", title=title)
        elif number is not None:
            what = Message("cli.sentence_of", number=number, title=title)
        if not arguments.yes and not confirmed(Message("cli.confirm_deletion", what=what)):
            raise GameError(Message("cli.nothing_deleted"))
        if arguments.title:
            delete_for_good(folders.home(), shelf, story.id, TITLE)
        elif arguments.friend:
            delete_for_good(folders.home(), shelf, story.id, "friend")
        else:
            delete_for_good(folders.home(), shelf, story.id, None if number is None else number - 1)
    show(Message("cli.deleted", what=what))


def import_stories(arguments: Namespace) -> None:
    from voice_game.sharing.archive import import_archive
    from voice_game.stories.rescue import discard_if_rescued

    with open_shelf() as shelf:
        report = import_archive(shelf, arguments.file)
    for notice in (*report.notices, *report.losses):
        tell_adult(notice, one_line=True)
    show(
        Message(
            "cli.stories_added", added=len(report.added), already_there=len(report.already_there)
        )
    )
    for what, added in (("cli.children_added", report.children), ("cli.tiles_added", report.tiles)):
        if added:
            show(Message(what, names=added))
    if report.losses:
        raise GameError(Message("cli.restore_incomplete"))
    discard_if_rescued(folders.home(), arguments.file)


def _summary(story: Story) -> dict[str, object]:
    shown = {key: getattr(story, key) for key in ("id", "title", "complete", "demo", "language")}
    guess = {"title_is_guess": True} if story.title_is_guess else {}
    return {**shown, **guess, "created": story.created, "sentences": len(story.sentences)}


def _line(story: Story) -> Message:
    notes = [Message("cli.sentences", count=len(story.sentences))]
    if not story.complete:
        notes.append(Message("cli.unfinished"))
    if story.demo:
        notes.append(Message("cli.demo"))
    if story.title_file and not story.title_plays:
        notes.append(Message("cli.title_not_played"))
    if (sentence := story.with_a_friend) and (friend := sentence.friend_as_answer()):
        teller, name = sentence.teller_name, _marked(friend.caption, friend.is_guess)
        notes.append(
            Message("cli.friend", teller=teller, name=name)
            if name
            else Message("cli.friend_unnamed", teller=teller)
        )
    title = _marked(story.title, story.title_is_guess)
    return Message("cli.story_row", story=story.id, title=title, notes=notes)
