import pytest

from voice_game.audio import spare_cores


@pytest.mark.parametrize(
    ("busy", "allowed", "is_short"),
    [
        ([0, 20], {0, 1}, False),
        ([100, 20], {0, 1}, False),
        ([100, 80], {0, 1}, True),
        ([100, 100, 100, 0], {0, 1, 2, 3}, False),
        ([0], {0}, True),
        ([0, 0], {1}, True),
    ],
)
def test_one_core_or_none_idle_is_short(monkeypatch, busy, allowed, is_short):
    monkeypatch.setattr(spare_cores.psutil, "cpu_percent", lambda *_, **__: busy)
    monkeypatch.setattr(spare_cores.os, "sched_getaffinity", lambda _: allowed, raising=False)
    monkeypatch.setattr(spare_cores.sys, "platform", "linux")
    assert spare_cores.is_short_of_cores() == is_short
