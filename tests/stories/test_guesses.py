"""However sure the recogniser was, its words are shown as a guess until an adult saves them."""

import json

import av
import pytest

from tests.harness.released import GUESSED_TITLE, WHOLE_STORY, move_in
from tests.stories.making import keepsake
from voice_game.cli.main import main
from voice_game.sharing.film import export_film
from voice_game.sharing.storybook import export_storybook
from voice_game.stories.shelf import Shelf

FIRST, SECOND = "A green dragon lived under the stairs.", "My grandmother baked seven cakes."


@pytest.fixture
def shelf(home):
    shelf = Shelf(move_in(home) / "stories")
    for index in range(2, 6):
        shelf.delete_sentence(WHOLE_STORY, index)
    shelf.correct(WHOLE_STORY, 1, SECOND)
    return shelf


def test_the_terminal_marks_them(shelf, capsys):
    main(["stories", WHOLE_STORY])
    title, first, second, _ = capsys.readouterr().out.splitlines()
    assert f"{GUESSED_TITLE} (a guess)" in title
    assert (first.endswith(f"{FIRST} (a guess)"), second.endswith(SECOND)) == (True, True)
    main(["stories", "--json"])
    assert [each.get("title_is_guess") for each in json.loads(capsys.readouterr().out)] == [
        None,
        True,
    ]
    main(["correct", WHOLE_STORY, "--title", GUESSED_TITLE, "--play-title", "no"])
    assert f"{GUESSED_TITLE} (2 sentences, recorded title not played)" in capsys.readouterr().out


def test_the_book_marks_them(shelf, tmp_path):
    export_storybook([keepsake(shelf, shelf.get(WHOLE_STORY))], tmp_path / "book.html")
    cover, first, second = (tmp_path / "book.html").read_text("utf-8").split("<article")
    assert f"<title>{GUESSED_TITLE} (a guess)" in cover
    assert ["is a guess" in cover, "are a guess" in first, "guess" in second] == [True, True, False]


def test_the_film_and_its_tags_mark_them(shelf, tmp_path):
    export_film([keepsake(shelf, shelf.get(WHOLE_STORY))], tmp_path / "film.mp4")
    with av.open(tmp_path / "film.mp4") as film:
        assert film.metadata["title"] == f"{GUESSED_TITLE} (a guess)"
        subtitles = [bytes(packet)[2:].decode() for packet in film.demux(subtitles=0)]
    marked = [each for each in subtitles if each.endswith("(a guess)")]
    assert [GUESSED_TITLE in marked[0], FIRST in marked[1], len(marked)] == [True, True, 2]
