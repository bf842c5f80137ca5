"""Every word for adults is a message, and every message is in every language."""

import ast
import errno
import os
import re
import string
import subprocess
import sys
from functools import cache
from pathlib import Path

import pytest
from babel import Locale

from voice_game import assets
from voice_game.cli.main import main
from voice_game.errors import GameError
from voice_game.family.adults_language import family_language
from voice_game.family.settings import change_setting, load_settings
from voice_game.languages.loading import available, load_language
from voice_game.messages import Message, follow_language, reason_of, worded, wordings
from voice_game.worker.process import ProcessWorker

ROOT = Path(__file__).parents[1]
AREAS = sorted(
    {path.stem for path in assets.LANGUAGES.glob("*/messages/*.toml")}
    | {path.parent.name for path in assets.PACKAGE.glob("games/*/messages")}
)
FOR_DEVELOPERS = {"lock.py"}
SOURCES = [
    *assets.PACKAGE.rglob("*.py"),
    ROOT / "scripts" / "play.py",
    *(path for path in ROOT.glob("scripts/setup/*.py") if path.name not in FOR_DEVELOPERS),
]
SMALL_WORDS = "a an the is are was be has not no cannot it its of to in for with and or this that"
PROSE = re.compile(
    rf"(?:^|[ (])(?:{'|'.join(SMALL_WORDS.split())}) [a-z{{]|[a-z}}] (?:is|are|was|cannot)\b"
    r"|^[A-Z][a-z]+(?:,? .*)?[.…!?:] ?$"
)
# Their text is for the log, for a developer, or for a program.
NOT_SHOWN = re.compile(r"logged$|_log\.|getLogger|^re(gex)?\.|^(Assertion|Runtime|Type)Error$")
NOT_FOR_ADULTS = {  # A part of each text that only looks like a message.
    "scripts/setup/environment.py": ["Only the model files"],
    "voice_game/app/sound_check.py": ["One, two, three."],  # It is rendered, and never played.
    "voice_game/family/ini.py": ["# a comment"],
    "voice_game/hearing/scorers/fusion.py": ["no phones"],
    "voice_game/hearing/sentences/cues.py": ["no clause", "of {}"],
    "voice_game/launcher/installing.py": ["exec "],
    # For when neither the game nor the icon's own words can be found.
    "voice_game/launcher/start.py": ["Run `voice-game launcher` again."],
    "voice_game/speaking/kokoro_voice.py": ["with haste"],
    "voice_game/speaking/narrator.py": ["Ah."],
    "voice_game/worker/process.py": ["ended with status"],
}


@cache
def tree_of(path):
    return ast.parse(path.read_bytes())


def nodes(kind):
    return [(p, n) for p in SOURCES for n in ast.walk(tree_of(p)) if isinstance(n, kind)]


def texts(wording):
    return list(wording.values()) if isinstance(wording, dict) else [wording]


def values_in(wording):
    fields = (field for text in texts(wording) for _, field, _, _ in string.Formatter().parse(text))
    return {*filter(None, fields), *(["count"] if isinstance(wording, dict) else [])}


def prose_in(node):
    match node:
        case ast.Expr(ast.Constant()) | ast.Assert():
            pass
        case ast.Call() if NOT_SHOWN.search(ast.unparse(node.func)):
            pass
        case ast.Constant(str(text)):
            yield from [text] if PROSE.search(text) else []
        case ast.JoinedStr(parts):
            text = "".join(p.value if isinstance(p, ast.Constant) else "{}" for p in parts)
            yield from [text] if PROSE.search(text) else []
        case _:
            for child in ast.iter_child_nodes(node):
                yield from prose_in(child)


@pytest.mark.parametrize("code", available())
def test_every_message_is_in_every_language_with_the_same_values(code):
    categories = {*Locale.parse(load_language(code).setting("locale")).plural_form.tags, "other"}
    for area in AREAS:
        english, other = wordings("en", area), wordings(code, area)
        assert other.keys() == english.keys(), area
        for name, wording in other.items():
            assert values_in(wording) == values_in(english[name]), f"{area}.{name}"
            if isinstance(wording, dict):
                assert {"other"} <= wording.keys() <= categories, f"{area}.{name}"


def test_the_code_names_every_message_and_gives_each_its_values():
    known = {f"{a}.{name}": text for a in AREAS for name, text in wordings("en", a).items()}
    calls = [n for _, n in nodes(ast.Call) if getattr(n.func, "id", "") == "Message"]
    given = [
        (call.args[0].value, {keyword.arg for keyword in call.keywords})
        for call in calls
        if isinstance(call.args[0], ast.Constant)
    ]
    assert len(given) > 400
    assert [
        key for key, values in given if key not in known or values != values_in(known[key])
    ] == []
    named = {node.value for _, node in nodes(ast.Constant)} | {"setup.too_old"}
    assert [key for key in known.keys() - named if not key.startswith("borrowed.")] == []


def test_no_message_is_written_in_the_code():
    found = [
        (name, text)
        for path in SOURCES
        for name in [path.relative_to(ROOT).as_posix()]
        for text in prose_in(tree_of(path))
        if not any(part in text for part in NOT_FOR_ADULTS.get(name, ()))
    ]
    assert found == []


@pytest.mark.parametrize(
    "source",
    [
        'raise GameError(f"{path} is damaged")',
        'print("Deleted.")',
        'add_argument("--x", help="take it away")',
        'cure = "free some space on that disk"',
    ],
)
def test_a_message_in_the_code_would_be_found(source):
    assert list(prose_in(ast.parse(source)))


def test_no_message_is_printed_or_joined_without_being_worded():
    def is_message(node):
        return isinstance(node, ast.Call) and getattr(node.func, "id", "") == "Message"

    shown = [
        (path.name, call.lineno)
        for path, call in nodes(ast.Call)
        if ast.unparse(call.func) in ("print", "input", "sys.exit", "str")
        and any(map(is_message, call.args))
    ]
    joined = [(p.name, n.lineno) for p, n in nodes(ast.FormattedValue) if is_message(n.value)]
    assert shown + joined == []


def test_french_punctuation_stays_with_its_word():
    french = load_language("fr")
    read = ("page", "terminal", "launcher", "storybook", "phone", "phone_page", "sounds")
    tables = [*map(french.section, read), *(wordings("fr", area) for area in AREAS)]
    every = [text for table in tables for wording in table.values() for text in texts(wording)]
    assert len(every) > 800
    words = (re.sub(r"`.*?`|\{.*?\}", "x", text) for text in every)
    assert [text for text in words if re.search(r" [?!;:»]|« |[^\u00a0][?!;»]", text)] == []


def test_plurals_lists_numbers_and_the_systems_reasons_follow_the_language():
    counts = [worded(Message("cli.sentences", count=count), "fr") for count in (0, 1, 7)]
    assert counts == ["0 phrase", "1 phrase", "7 phrases"]
    assert Message("cli.sentences", count=0) == "0 sentences"
    either = Message("general.either", values=["a", "b", "c"])
    assert (either, worded(either, "fr")) == ("a, b or c", "a, b ou c")
    assert "2,5 minutes" in worded(Message("cli.demo_saved", minutes=2.5, out="x"), "fr")
    full = OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
    assert worded(reason_of(full), "fr") == "le disque est plein"


def test_a_familys_words_in_a_message_stay_text():
    message = Message("cli.child_removed", child="{child} %s")
    assert worded(message, "fr").startswith("{child} %s ne")


class Refusing:
    def refuse(self):
        raise GameError(Message("app.nothing_said", cause=Message("app.no_voice")))


def test_a_workers_error_can_still_be_worded(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    worker = ProcessWorker("worker", Refusing)
    try:
        error = worker.call(Refusing.refuse).exception()
    finally:
        worker.close()
    assert str(error).startswith("Nothing could be said. No voice is installed")
    assert worded(error.message, "fr").startswith("Rien n’a pu être dit. Aucune voix")


def test_a_change_of_language_shows_at_once_and_in_the_files_comments(home):
    follow_language(family_language)
    change_setting(home, "speed", "0.8")
    file = home / "settings.ini"
    file.write_text(english := f"# Ours.\n{file.read_text('utf-8')}", "utf-8", newline="\n")
    assert worded(Message("cli.unfinished")) == "unfinished"
    change_setting(home, "language", "fr")
    assert worded(Message("cli.unfinished")) == "inachevée"
    common = set(english.splitlines()) & set(file.read_text("utf-8").splitlines())
    assert [line for line in common if re.match(r"#(?! \w+ =)", line)] == ["# Ours."]
    assert load_settings(home).speed == 0.8
    change_setting(home, "language", "en")
    assert file.read_text("utf-8").replace("language = en\n", "") == english


def test_a_familys_own_language_has_the_messages_of_the_one_that_it_extends(home):
    (home / "languages" / "oc").mkdir(parents=True)
    (home / "languages" / "oc" / "oc.toml").write_text('[language]\nextends = "fr"\n')
    change_setting(home, "language", "oc")
    assert (family_language(), family_language("en"), family_language("zz")) == ("fr", "en", "en")


def test_set_up_speaks_french_with_the_standard_library_alone():
    script = (
        "from scripts.setup import language, old_python, platforms as p\n"
        "from voice_game.messages import follow_language, worded\n"
        "follow_language(language.set_up_language)\n"
        "print(worded(p.objection(p.Interpreter('linux', 'x86_64', '3.99', (2, 40)))))\n"
        "print(old_python.too_old())"
    )
    environment = os.environ | {"LANGUAGE": "fr", "PYTHONPATH": str(ROOT), "PYTHONUTF8": "1"}
    shown = subprocess.check_output([sys.executable, "-S", "-c", script], env=environment).decode()
    assert shown.startswith("Vous avez Python 3.99")
    assert "Ce Python est trop ancien" in shown


def test_the_help_and_its_mistakes_are_in_the_familys_language(home, capsys):
    change_setting(home, "language", "fr")
    with pytest.raises(SystemExit):
        main(["export", "--help"])
    assert main(["export", "last"]) == 1
    shown = capsys.readouterr()
    assert "afficher cette aide" in shown.out
    assert "FICHIER.{mp3," in shown.out
    assert "incruster les sous-titres" in shown.out
    assert shown.err.startswith("Il manque ces arguments\u00a0: --out")
