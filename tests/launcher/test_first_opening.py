import sys

import pytest

from voice_game.launcher import supervisor


@pytest.mark.parametrize(
    ("status", "commands"),
    [(0, ["setup --first-game", "doctor", "setup"]), (1, ["setup --first-game"])],
)
def test_the_first_opening_fetches_checks_and_fetches_the_rest(
    tmp_path, monkeypatch, status, commands
):
    monkeypatch.setenv("BROWSER", "true")
    monkeypatch.setattr(supervisor, "_UNWATCHED_SECONDS", 0)
    (marker := tmp_path / supervisor.FIRST_OPENING).touch()
    log = tmp_path / "log"
    game = f"import sys; print(*sys.argv[1:], file=open({str(log)!r}, 'a')); sys.exit({status})"
    supervisor.supervise(tmp_path, [sys.executable, "-c", game], {})
    assert (log.read_text().splitlines(), marker.exists()) == (commands, bool(status))
