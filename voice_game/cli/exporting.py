"""`export`: a story as sound, as a storybook, or as an archive."""

from argparse import Namespace
from contextlib import closing
from pathlib import Path

from voice_game.cli.household import household_for
from voice_game.cli.shelf import open_shelf
from voice_game.cli.studio import Studio
from voice_game.errors import GameError
from voice_game.stories.archive import export_archive
from voice_game.stories.export import export_sound
from voice_game.stories.shelf import NoSuchStoryError, Shelf
from voice_game.stories.storybook import export_storybook

SUFFIXES = (".mp3", ".wav", ".html", ".zip")


def export(arguments: Namespace) -> None:
    with open_shelf() as shelf:
        export_to(
            shelf, arguments.story, arguments.out, arguments.force, narrated=arguments.narrator
        )
    if shelf.losses:
        raise GameError(
            f"{arguments.out} is incomplete: it holds everything but what is named above; "
            "put that right, then export again with --force."
        )
    print(f"Saved {arguments.out}")


def export_to(
    shelf: Shelf, story_id: str, out: Path, overwrite: bool = False, *, narrated: bool = False
) -> None:
    """`story_id` may be "last", or "all" for a zip of the whole shelf.

    What can be read is saved. The caller tells the adult of the rest, from `shelf.losses`.
    """
    suffix = out.suffix.lower()
    if suffix not in SUFFIXES or (story_id == "all" and suffix != ".zip"):
        allowed = ".zip" if story_id == "all" else ", ".join(SUFFIXES)
        raise GameError(f"That cannot be saved as {out.name}; end the name in {allowed}.")
    if story_id == "all":
        export_archive(shelf, shelf.stories(), out, overwrite)
        return
    try:
        story = shelf.get(story_id)
    except NoSuchStoryError as error:
        if shelf.losses:
            raise GameError(f"Nothing was saved. {shelf.losses[0]}") from error
        raise
    if suffix == ".zip":
        export_archive(shelf, [story], out, overwrite)
        return
    household = household_for(story_language=story.language)
    with closing(Studio(household)) as studio:
        if suffix == ".html":
            export_storybook(
                shelf,
                story,
                out,
                words=household.language.table("storybook"),
                world=household.language.form(story.world) if story.world else "",
                picture=household.picture,
                sound=lambda position: studio.alone(shelf, story, position, narrated=narrated),
                overwrite=overwrite,
            )
        else:
            export_sound(story, studio.whole(shelf, story, narrated=narrated), out, overwrite)
