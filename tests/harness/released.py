"""What the release dac680e stored for a family of two, whose voices are synthetic.

They told one whole story and gave it a title, left Malin ma ligne in the middle of a turn, and
stopped Tous au dodo after two sentences of its story. `backup.zip` is that release's `export all`.
"""

import shutil
from pathlib import Path

SAMPLE = Path(__file__).parents[1] / "samples" / "dac680e"
WHOLE_STORY, HALF_STORY = "20261230-055531-9a75", "20261230-055551-af61"
GUESSED_TITLE = "The very big adventure"
OWN_TILE = "own-biscuit-660f2d"


def move_in(home):
    shutil.copytree(SAMPLE / "home", home, dirs_exist_ok=True)
    return home
