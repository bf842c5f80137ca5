"""Imports go one way, and the conversation touches no device, model, clock or file."""

import ast
import re
from collections import Counter
from pathlib import Path

import pytest

import voice_game

PACKAGE = Path(voice_game.__file__).parent
ROOT = Path(__file__).parents[1]
# Each may import only those before it.
LAYERS = (
    "file_lock", "launched",
    "assets", "messages", "errors", "text",
    "folders", "log", "output", "durable", "scratch", "worker",
    "conversation", "storytelling", "games", "worlds", "plots", "events",
    "languages", "audio", "hearing", "speaking", "provision", "family", "stories", "sharing",
    "host", "page", "phone", "launcher", "app", "cli", "__main__",
)  # fmt: skip
PURE_LAYERS = ("conversation", "storytelling", "games")
PURE = {"collections", "dataclasses", "enum", "functools", "hashlib", "heapq", "itertools", "math"}
PURE |= {"__future__", "operator", "typing"}
MODULES = [path for path in sorted(PACKAGE.rglob("*.py")) if path != PACKAGE / "__init__.py"]


def layer_of(path):
    return path.relative_to(PACKAGE).parts[0].removesuffix(".py")


def imports_of(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, f"{path} has a relative import"
            yield from (f"{node.module}.{alias.name}".split(".") for alias in node.names)


def test_no_module_imports_a_later_layer():
    backwards = [
        (path.name, name)
        for path in MODULES
        for name in imports_of(path)
        if name[0] == "voice_game" and LAYERS.index(name[1]) > LAYERS.index(layer_of(path))
    ]
    assert not backwards


@pytest.mark.parametrize("layer", PURE_LAYERS)
def test_the_conversation_is_pure(layer):
    paths = [path for path in MODULES if layer_of(path) == layer]
    names = [name for path in paths for name in imports_of(path)]
    assert {name[0] for name in names} - PURE == {"voice_game"}
    assert {name[1] for name in names if name[0] == "voice_game"} <= {
        *PURE_LAYERS,
        "errors",
        "messages",
    }
    assert not [path for path in paths if " open(" in path.read_text(encoding="utf-8")]


def test_one_type_name_means_one_thing():
    def type_names(path):
        for node in ast.parse(path.read_text(encoding="utf-8")).body:
            target = node.targets[0] if isinstance(node, ast.Assign) else node
            name = getattr(target, "id", None) or getattr(target, "name", "")
            if re.fullmatch(r"_?[A-Z]\w*[a-z]\w*", name):
                yield name.lstrip("_")

    counts = Counter(name for path in MODULES for name in type_names(path))
    assert len(counts) > 100
    assert [name for name, count in counts.items() if count > 1] == []


def test_only_the_list_of_games_imports_a_game():
    outside = (path for path in MODULES if layer_of(path) != "games")
    named = {name[2] for path in outside for name in imports_of(path) if name[1:2] == ["games"]}
    assert named == {"catalogue"}


def test_the_game_then_the_harness_then_scripts_then_tests_import_one_way():
    order = ("voice_game.", "tests.harness.", "scripts.", "tests.")

    def rank(parts):
        return next((at for at, top in enumerate(order) if ".".join(parts).startswith(top)), 0)

    paths = [*MODULES, *ROOT.glob("tests/harness/*.py"), *ROOT.glob("scripts/**/*.py")]
    backwards = [
        (path.name, name)
        for path in paths
        for name in imports_of(path)
        if rank(name) > rank(path.relative_to(ROOT).parts)
    ]
    assert not backwards


def test_only_the_entry_points_lie_at_the_top_of_scripts_or_edit_the_import_path():
    entry_points = {ROOT / "scripts" / f"{name}.py" for name in ("play", "check", "package")}
    assert {*ROOT.glob("scripts/*.py")} <= entry_points
    others = {*ROOT.glob("scripts/**/*.py"), *ROOT.glob("tests/harness/*.py")} - entry_points
    assert not [path for path in others if "sys.path" in path.read_text(encoding="utf-8")]
    assert [path.name for path in ROOT.glob("tests/[!t]*.py")] == ["conftest.py"]
