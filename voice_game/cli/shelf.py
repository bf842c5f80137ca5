"""An adult's commands for the story shelf. They load no sound library until one is needed."""

import json
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager

from voice_game import folders
from voice_game.errors import GameError
from voice_game.output import confirmed, printable_line, tell_adult
from voice_game.stories.names import TITLE
from voice_game.stories.set_aside import SetAside
from voice_game.stories.shelf import Shelf
from voice_game.stories.story import Sentence, Story

_GUESSED = "{words} (a guess)"


@contextmanager
def open_shelf() -> Iterator[Shelf]:
    shelf = Shelf(folders.home() / "stories")
    try:
        yield shelf
    finally:
        for notice in shelf.notices:
            tell_adult(printable_line(notice))


def stories(arguments: Namespace) -> None:
    with open_shelf() as shelf:
        found = [shelf.get(arguments.story)] if arguments.story else shelf.stories()
        if arguments.json:
            print(json.dumps([_summary(story) for story in found]))
        elif not found:
            print("There are no stories yet. Play a game to tell one.")
        else:
            print("\n".join(map(_line, found)))
            if arguments.story:
                _print_story(shelf, found[0])
    entries = SetAside(folders.home()).entries(found[0].id if arguments.story else "")
    if entries and not arguments.json:
        print("Set aside, and in no story. `voice-game set-aside hear|put-back|delete ID`:")
        print("\n".join(map(set_aside_line, entries)))


def set_aside_line(entry: Story) -> str:
    said = entry.sentences[0]
    guess = _GUESSED.format(words=said.caption) if said.caption else ""
    words = f"{said.typed_answer} {guess}".strip() or "(no caption)"
    return printable_line(f"  {entry.id}  {said.teller_name}, {said.tile_name}: {words}")


def _print_story(shelf: Shelf, story: Story) -> None:
    """All that its read-back says."""
    from voice_game.family.own_language import language_of_story
    from voice_game.languages.wording import Wording
    from voice_game.stories.writing import closing_lines, written_parts

    language = language_of_story(story.language)
    *parts, ending = written_parts(shelf, story, language)
    for sentence, part in zip(story.sentences, parts, strict=True):
        _print_narration(part.narration)
        lead = part.narrator if sentence.text or sentence.short else ""
        caption = _GUESSED.format(words=sentence.caption) if sentence.is_guess else sentence.caption
        caption = caption or ("(no caption)" if sentence.file or not lead else "")
        told = f"{sentence.teller_name}, {sentence.tile_name}: {f'{lead} {caption}'.strip()}"
        print(printable_line(f"  {sentence.index + 1}. {told}"))
        _print_emptied(sentence)
    _print_narration(ending.narration)
    _print_narration(" ".join(Wording(language).peek(line).text for line in closing_lines(story)))


def _print_narration(text: str) -> None:
    if text:
        print(printable_line(f"     {text}"))


def correct(arguments: Namespace) -> None:
    changes = {arguments.title, arguments.caption, arguments.play_title, arguments.friend}
    if (arguments.sentence is None) != (arguments.caption is None) or changes == {None}:
        raise GameError(
            "Say what to correct: --title TITLE, --play-title yes or no, --friend NAME, "
            "or --sentence N with --caption TEXT."
        )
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
        print(_line(story := shelf.get(story.id)))
    if arguments.caption is not None and (sentence := story.sentence(arguments.sentence - 1)):
        _print_emptied(sentence)


def _print_emptied(sentence: Sentence) -> None:
    if sentence.emptied_text:
        undo = "`correct` puts it back, and `delete` erases it"
        print(printable_line(f"     Before it was emptied: “{sentence.emptied_text}” ({undo})"))


def delete(arguments: Namespace) -> None:
    from voice_game.stories.deleting import delete_for_good

    with open_shelf() as shelf:
        story, number = shelf.get(arguments.story), arguments.sentence
        if number is not None and story.sentence(number - 1) is None:
            raise GameError(f"It has no sentence {number}; see `voice-game stories {story.id}`.")
        part = "" if number is None else f"sentence {number} of "
        part = "the recorded title of " if arguments.title else part
        part = "the friend who was named in " if arguments.friend else part
        what = printable_line(f"{part}“{story.marked_title(_GUESSED)}”")
        if not arguments.yes and not confirmed(f"Delete {what} for good? Type yes: "):
            raise GameError("Nothing was deleted; type yes when asked, or add --yes.")
        if arguments.title:
            delete_for_good(folders.home(), shelf, story.id, TITLE)
        elif arguments.friend:
            delete_for_good(folders.home(), shelf, story.id, "friend")
        else:
            delete_for_good(folders.home(), shelf, story.id, None if number is None else number - 1)
    print(f"Deleted {what}.")


def import_stories(arguments: Namespace) -> None:
    from voice_game.sharing.archive import import_archive
    from voice_game.stories.rescue import discard_if_rescued

    with open_shelf() as shelf:
        report = import_archive(shelf, arguments.file)
    for notice in (*report.notices, *report.losses):
        tell_adult(printable_line(notice))
    print(f"Stories added: {len(report.added)}. Already there: {len(report.already_there)}.")
    for what, added in (("Children", report.children), ("Tiles and messages", report.tiles)):
        if added:
            print(printable_line(f"{what} added: {', '.join(added)}."))
    if report.losses:
        raise GameError("The restore is incomplete: all came back but what is named above.")
    discard_if_rescued(folders.home(), arguments.file)


def _summary(story: Story) -> dict[str, object]:
    shown = {key: getattr(story, key) for key in ("id", "title", "complete", "demo", "language")}
    guess = {"title_is_guess": True} if story.title_is_guess else {}
    return {**shown, **guess, "created": story.created, "sentences": len(story.sentences)}


def _line(story: Story) -> str:
    count = len(story.sentences)
    notes = [f"{count} sentence{'s' * (count != 1)}"]
    notes += ["unfinished"] * (not story.complete) + ["demo"] * story.demo
    notes += ["recorded title not played"] * (bool(story.title_file) and not story.title_plays)
    if (sentence := story.with_a_friend) and (friend := sentence.friend_as_answer()):
        name = _GUESSED.format(words=friend.caption) if friend.is_guess else friend.caption
        notes.append(f"{sentence.teller_name}'s friend {name}".strip())
    return printable_line(f"{story.id}  {story.marked_title(_GUESSED)} ({', '.join(notes)})")
