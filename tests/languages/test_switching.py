from tests.harness.running import read_trace, run


def test_the_menu_changes_language_and_back_within_one_trace(tmp_path, whisper_models):
    result = run("play", "--trace", tmp_path / "trace", typed="en français\nin English\n")
    trace = read_trace(tmp_path / "trace")
    offered = [(e["id"], e["default"]) for e in trace if e["event"] == "listen"]
    assert offered == [(1, "bedtime"), (2, "tous au dodo"), (3, "bedtime")]
    assert "J’écoute" in result.stdout
    assert [e["event"] for e in trace].index("end") == len(trace) - 1
