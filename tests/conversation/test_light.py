import sys
import threading
from contextlib import closing, contextmanager
from types import SimpleNamespace

from tests.harness.paper import play, scripted, silent
from voice_game.conversation.steps import Light, Play, Say
from voice_game.events import LightChanged
from voice_game.host.suspend_watcher import SuspendWatcher


def levels(played):
    return [light.level for light in played.of(Light)]


def test_the_light_dims_for_the_read_back_and_goes_out_after_close_your_eyes():
    played = play(game="tell", players=1)
    assert levels(played) == ["dim", "dark"]
    assert played.steps.index(Light("dim")) < played.steps.index(played.of(Play)[0])
    last = played.steps[played.steps.index(Light("dark")) - 1]
    assert (type(last), last.key) == (Say, "close_your_eyes")


def test_it_comes_back_for_more_goes_out_for_sleepers_and_stays_on_by_day():
    again = play(scripted(game=["tell", "tell"], after=["more"], menu=["play"]))
    assert levels(again) == ["dim", "bright", "dim", "dark"]
    assert levels(play(silent)) == ["dark"]
    assert levels(play(game="tell", players=1, daytime=True)) == []


def test_the_computers_screen_is_held_on_until_dark_and_the_computer_until_the_end(monkeypatch):
    held, changed = set(), threading.Condition()

    def holding(what):
        @contextmanager
        def hold(**_):
            with changed:
                held.add(what)
                changed.notify()
            yield
            with changed:
                held.remove(what)
                changed.notify()

        return hold

    def comes_to(*wanted):
        with changed:
            return changed.wait_for(lambda: held == set(wanted), 30)

    keep = SimpleNamespace(running=holding("computer"), presenting=holding("screen"))
    monkeypatch.setitem(sys.modules, "wakepy", SimpleNamespace(keep=keep))
    with closing(SuspendWatcher(screen_on=True)) as watcher:
        watcher.read(LightChanged("dim"))
        assert comes_to("computer", "screen")
        watcher.read(LightChanged("dark"))
        assert comes_to("computer")
    assert comes_to()
