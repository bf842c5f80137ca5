"""The pieces of Tous au dodo."""

from dataclasses import dataclass

from voice_game.storytelling.tiles import CLOWN, KISS

SHAPES = ("circle", "square", "triangle", "heart")
SLIPPERS = "slippers"
SHAPE_OF = {"teddy": "circle", "top": "square", "bottoms": "triangle", "toothbrush": "heart"}
THINGS = (*SHAPE_OF, SLIPPERS)

CRIES = ("cat", "hen", "dog")
SPECIALS = (KISS, CLOWN, *CRIES)

PICTURES_IN_BAG = 15
MOST_STORY_TILES = PICTURES_IN_BAG + len(SPECIALS)


@dataclass(frozen=True)
class Tile:
    name: str
    shape: str

    @property
    def is_thing(self) -> bool:
        return self.name in THINGS
