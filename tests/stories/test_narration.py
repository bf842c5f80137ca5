"""What the narrator tells between the parts, and the children's words that it quotes."""

from dataclasses import replace

import pytest

from tests.stories.making import chirp, contents, keepsake, sentence
from voice_game.audio.samples import Clip
from voice_game.cli.main import main
from voice_game.conversation.steps import TITLE
from voice_game.conversation.tale import Quote
from voice_game.family.settings import load_settings
from voice_game.languages.loading import load_language
from voice_game.languages.wording import Words
from voice_game.sharing.film import _shots
from voice_game.sharing.storybook import export_storybook
from voice_game.stories.covers import last_cover
from voice_game.stories.friends import friends_who_can_visit
from voice_game.stories.readback import positions, script
from voice_game.stories.shelf import Shelf
from voice_game.stories.story import FriendName, Narration


@pytest.fixture
def shelf(home):
    return Shelf(home / "stories")


@pytest.fixture
def first(shelf):
    """A recording of one second, a typed answer, and a friend whose name lasts two seconds."""
    story = shelf.begin("The castle story", "en")
    shelf.narrate(story, 0, (Narration(0, "The moon lost her hat."),))
    shelf.keep(story, sentence(0, text="There was a castle. Who lived there?"), chirp(0, 1))
    shelf.keep(story, sentence(1, "owl", text="The owl ate… a big cake", answer_at=13))
    shelf.narrate(story, 2, (Narration(2, "The password was…", Quote("", 0), "It opened."),))
    shelf.keep(story, sentence(2, "hen", text="Who hid?", friend=FriendName()), chirp(2, 3),
               chirp(3, 2))  # fmt: skip
    ending = (Narration(None, "They sang…", Quote("", 1)), Narration(None, "The hat was found."))
    shelf.narrate(story, None, ending)
    return story


@pytest.fixture
def later(shelf, first):
    story = shelf.begin(f"{shelf.get(first).title}, chapter 2", "en", follows=first)
    recap, visit = Quote(first, 0, "recap"), Quote(first, 2, "friend")
    shelf.narrate(story, 0, (Narration(0, "Last time.", recap), Narration(0, "Here came…", visit)))
    shelf.keep(story, sentence(0, "boat", text="Who sailed?"), chirp(4, 4))
    return story


def heard(shelf, story_id):
    """The stored words, with each recording as its length in whole seconds."""
    story = shelf.get(story_id)
    parts = [part for at in positions(story) for part in script(shelf, story, at, narrated=False)]
    return " ".join(
        part.text if isinstance(part, Words) else f"[{int(part.seconds)}]"
        for part in parts
        if isinstance(part, Words | Clip)
    )


def test_a_read_back_has_its_opening_its_questions_its_echoes_and_its_ending(shelf, first, later):
    assert heard(shelf, first) == (
        "The moon lost her hat. There was a castle. Who lived there? [1] The owl ate… a big cake "
        "The password was… [1] It opened. Who hid? [3] They sang… a big cake The hat was found."
    )
    assert heard(shelf, later) == "Last time. Who lived there? [1] Here came… [2] Who sailed? [4]"


def test_a_deleted_sentence_leaves_every_line_that_quoted_it_but_not_the_plot(shelf, first, later):
    shelf.delete_sentence(first, 0)
    shelf.delete_sentence(first, 1)
    assert heard(shelf, first) == "The moon lost her hat. Who hid? [3] The hat was found."
    assert heard(shelf, later) == "Here came… [2] Who sailed? [4]"
    assert not any(b"cake" in data for data in contents(shelf.folder).values())
    shelf.delete(first)
    assert heard(shelf, later) == "Who sailed? [4]"


def test_a_retake_or_a_correction_is_what_is_quoted_from_then_on(shelf, first, later):
    shelf.keep(first, replace(shelf.get(first).sentence(0), file=""), chirp(5, 5))
    shelf.correct(first, 1, "")
    assert "They sang" not in heard(shelf, first)
    shelf.correct(first, 1, "The owl ate… a pie")
    assert "[1]" not in heard(shelf, first) + heard(shelf, later)
    assert "was… [5] It opened. Who hid? [3] They sang… a pie" in heard(shelf, first)


def test_a_voice_that_is_turned_off_is_quoted_nowhere(shelf, first, later):
    assert len(friends_who_can_visit(shelf)) == 1
    assert main(["settings", "play_voice_back", "no", "--child", "Bear"]) == 0
    assert heard(shelf, later) == "Who sailed?"
    assert friends_who_can_visit(shelf) == ()


def test_an_erased_friend_is_gone_from_the_disk_and_from_later_stories(shelf, first, later, capsys):
    assert main(["correct", first, "--friend", "Biscuit"]) == 0
    assert "Bear's friend Biscuit" in capsys.readouterr().out
    assert main(["delete", first, "--friend", "--yes"]) == 0
    assert friends_who_can_visit(shelf) == ()
    assert heard(shelf, later) == "Last time. Who lived there? [1] Who sailed? [4]"
    assert "Who hid? [3]" in heard(shelf, first)
    files = contents(shelf.folder)
    assert not any("cue" in name or b"Biscuit" in data for name, data in files.items())


def test_an_unfinished_story_stops_at_its_last_sentence(shelf, later):
    shelf.narrate(later, 1, (Narration(1, "So they took the train."),))
    assert heard(shelf, later).endswith("[4]")


def test_the_terminal_the_book_and_the_film_all_tell_the_whole_story(
    shelf, first, capsys, tmp_path
):
    shelf.set_guess(first, shelf.get(first).sentence(0), "a dragon", sure=True)
    assert main(["stories", first]) == 0
    kept = keepsake(shelf, shelf.get(first))
    export_storybook([kept], tmp_path / "book.html")
    film = " ".join(shot.subtitle for shot in _shots(kept, subtitled=False))
    for text in (capsys.readouterr().out, (tmp_path / "book.html").read_text("utf-8"), film):
        lines = (
            "The moon lost her hat.",
            "Who lived there?",
            "was… “a dragon” (a guess) It opened.",
            "They sang… “a big cake” The hat was found.",
            "The end",
        )
        places = [text.index(line) for line in lines]
        assert places == sorted(places)


def test_a_chapter_has_its_books_recorded_title_and_loses_a_guess_along_with_it(shelf, first):
    shelf.keep_title(first, chirp(6, 6), "Bear")
    shelf.retitle(first, "Poo castle", guessed=True)
    cover = last_cover(shelf, load_language("en"))
    second = shelf.begin(f"{cover.book_title}, chapter 2", "en", follows=first)
    shelf.keep(second, sentence(0, "boat"), chirp())
    assert shelf.get(second).title_is_guess
    assert heard(shelf, second).startswith("[6] chapter 2")
    cover = last_cover(shelf, load_language("en"))
    assert (cover.book_title, cover.chapter) == ("Poo castle", 2)
    assert cover.cast == ("castle", "owl", "hen", "boat")
    shelf.delete_title_voice(first)
    story = shelf.get(second)
    assert (story.title, story.title_is_guess) == ("The castle story, chapter 2", False)
    assert not any(isinstance(part, Clip) for part in script(shelf, story, TITLE, narrated=False))


def test_a_renamed_child_keeps_their_friend(shelf, first, home):
    assert main(["settings", "animal", "bear", "--child", "Bear"]) == 0
    assert main(["settings", "name", "Maya", "--child", "Bear"]) == 0
    (friend,) = friends_who_can_visit(shelf, load_settings(home).children)
    assert friend.child == "Maya"
