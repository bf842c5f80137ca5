"""Which stories each child has had a part in. A child who has been renamed keeps theirs."""

from collections.abc import Iterable
from pathlib import Path

from voice_game.family.former_names import load_former_names, name_digest
from voice_game.family.safe_settings import usable_settings
from voice_game.stories.story import Story


def told_by(home: Path, child: str, stories: Iterable[Story]) -> list[Story]:
    """In the order given, and without demos."""
    names = load_former_names(home).of(child)
    return [s for s in stories if not s.demo and names.intersection(map(name_digest, s.tellers))]


def children_in(home: Path, stories: Iterable[Story]) -> list[str]:
    """Each by their present name, or else by their animal's."""
    former, children = load_former_names(home), usable_settings(home).settings.children
    now = {digest: child.name for child in children for digest in former.of(child.name)}
    names = {name for story in stories if not story.demo for name in story.tellers}
    return sorted({now.get(name_digest(name), name) for name in names}, key=str.casefold)
