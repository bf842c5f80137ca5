"""Makes any kind of export, for the command and for the page."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import closing
from datetime import datetime
from functools import cache, partial
from pathlib import Path

from voice_game.app.household import household_for
from voice_game.app.studio import Studio
from voice_game.audio.samples import Clip
from voice_game.errors import GameError
from voice_game.messages import Message
from voice_game.sharing.archive import export_archive, export_backup
from voice_game.sharing.export import FOLDER, ExportOrder
from voice_game.sharing.film import export_film
from voice_game.sharing.keepsake import Keepsake
from voice_game.sharing.selection import SEVERAL, selected
from voice_game.sharing.sound_file import export_sound
from voice_game.sharing.story_box import StoryBox
from voice_game.sharing.storybook import export_storybook
from voice_game.stories.ledger import load_ledger
from voice_game.stories.readback import positions
from voice_game.stories.shelf import Shelf
from voice_game.stories.story import Story

_KEPT, _REMADE = "app.box_kept", "app.box_remade"
_REMOVED, _FOREIGN = "app.box_removed", "app.box_foreign"


def export_to(
    shelf: Shelf,
    order: ExportOrder,
    out: Path,
    report: Callable[[float], None] = lambda _: None,
    overwrite: bool = False,
    *,
    in_instalments: bool = False,
) -> list[Message]:
    """Sentences on what was left as it is or left out. `report` is told how far it is, up to 1.

    What can be read is saved. The caller tells the adult of the rest, from `shelf.losses`.
    `in_instalments` is for a story box that is filled from many exports, such as the page's zips.
    """
    if (order.stories, order.kind) == ("all", "zip") and not order.child:
        export_backup(shelf, out, overwrite)
        return []
    stories = selected(shelf, order.stories, datetime.now(), order.child)
    if (order.stories, order.kind) == ("all", FOLDER):
        stories = [story for story in stories if not story.demo]
        if not stories:
            raise GameError(Message("sharing.only_demos"))
    if order.kind == "zip":
        export_archive(shelf, stories, out, overwrite)
        return []
    with closing(_Studios(shelf, report)) as studios:
        if order.kind == FOLDER:
            return _fill_box(studios, stories, order.narrated, out, overwrite, in_instalments)
        # A film goes over each position twice: for its sound, and for its frames.
        studios.expect(stories, 2 if order.kind == "mp4" else 1)
        paged = order.kind == "html"
        keepsakes = [studios.keepsake(story, order.narrated, paged=paged) for story in stories]
        if order.kind == "html":
            export_storybook(keepsakes, out, overwrite, contents=order.stories in SEVERAL)
        elif order.kind == "mp4":
            advance = studios.advance
            export_film(keepsakes, out, overwrite, subtitled=order.subtitled, advance=advance)
        else:
            export_sound(keepsakes, out, overwrite)
            return []
    told = (each for story in stories for each in story.sentences)
    guesses = sum(each.caption != each.trusted_caption for each in told)
    return [Message("app.guesses_left_out", count=guesses)] if guesses else []


class _Studios:
    """One for each language, loaded when a story needs it."""

    def __init__(self, shelf: Shelf, report: Callable[[float], None]) -> None:
        self.shelf, self._report = shelf, report
        self._household = cache(lambda language: household_for(story_language=language))
        self._studios: dict[str, Studio] = {}
        self._done, self._steps = 0.0, 1

    def expect(self, stories: list[Story], passes: int = 1) -> None:
        self._steps = passes * sum(len(positions(story)) for story in stories)

    def advance(self, amount: float) -> None:
        self._done += amount
        self._report(min(1, self._done / self._steps))

    def of(self, story: Story) -> Studio:
        if story.language not in self._studios:
            self._studios[story.language] = Studio(self._household(story.language))
        return self._studios[story.language]

    def keepsake(self, story: Story, narrated: bool, *, paged: bool = False) -> Keepsake:
        """`paged` for a book, whose pages are also played one at a time."""

        def read_back() -> Iterator[Clip]:
            reader, shelf = self.of(story), self.shelf
            pages = (reader.alone(shelf, story, at, narrated=narrated) for at in positions(story))
            for piece in pages if paged else reader.pieces(shelf, story, narrated=narrated):
                self.advance(1)
                yield piece

        home = self._household(story.language)
        return Keepsake(self.shelf, story, home.language, home.picture, read_back)

    def close(self) -> None:
        for studio in self._studios.values():
            self.shelf.notices += [n for n in studio.notices if n not in self.shelf.notices]
            studio.close()


def _fill_box(
    studios: _Studios,
    stories: list[Story],
    narrated: bool,
    folder: Path,
    force: bool,
    in_instalments: bool,
) -> list[Message]:
    """Also renews any of our files in the folder that is out of date, asked for or not."""
    shelf, asked, numbers = studios.shelf, [story.id for story in stories], None
    ledger = load_ledger(home := shelf.folder.parent)
    if in_instalments:
        every = (story.id for story in Shelf(shelf.folder).stories()[::-1])
        numbers = ledger.numbered([*every, *asked])
        ledger.save(home)
    box, earlier, tally = StoryBox(folder, asked, numbers), [], Counter[str]()
    for story_id in (each for each in box.stories if each not in asked):
        try:
            earlier.append(shelf.get(story_id))
        except GameError:
            if is_deleted := ledger.was_deleted(story_id):
                box.remove(story_id)
            tally[_REMOVED if is_deleted else _FOREIGN] += 1
    studios.expect([*earlier, *stories])
    for story in (*earlier, *stories):
        is_asked = story.id in asked
        by_narrator = narrated if is_asked else box.is_narrated(story.id)
        fingerprint = partial(studios.of(story).fingerprint, shelf, story, narrated=by_narrator)
        keepsake = studios.keepsake(story, by_narrator)
        written = box.put(keepsake, fingerprint, narrated=by_narrator, force=force and is_asked)
        studios.advance(0 if written else len(positions(story)))
        if story.id in box.stories and (written or is_asked):
            tally[_REMADE if written else _KEPT] += 1
    return [Message(remark, count=count) for remark, count in tally.items()]
