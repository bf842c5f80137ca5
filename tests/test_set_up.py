"""The set-up behind the README's two commands, with no registry."""

import os
import runpy
import socketserver
import subprocess
import sys
import threading
import time
import venv
import zipfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import pytest

from scripts.setup import environment, lock, platforms, system_packages
from scripts.setup.environment import one_at_a_time


@pytest.fixture
def creations(tmp_path, monkeypatch):
    folder, made = tmp_path / ".venv", []

    def create():
        made.append(threading.get_ident())
        time.sleep(0.3)
        folder.mkdir(exist_ok=True)
        (folder / "python").touch()

    monkeypatch.setattr(environment, "ROOT", tmp_path)
    monkeypatch.setattr(environment, "VENV", folder)
    monkeypatch.setattr(environment, "PYTHON", folder / "python")
    monkeypatch.setattr(environment, "_create", create)
    monkeypatch.setattr(environment, "_install", lambda requirements: True)
    monkeypatch.setattr(environment, "_add_phone_model", lambda: None)
    return made


def test_two_starts_at_once_set_up_once(creations):
    with ThreadPoolExecutor() as pool:
        starts = [pool.submit(environment.ensure, for_checks=False) for _ in range(2)]
    assert [start.exception() for start in starts] == [None, None]
    assert len(creations) == 1


def test_a_later_start_writes_nothing(creations, tmp_path):
    environment.ensure(for_checks=True)
    (tmp_path / ".venv.lock").unlink()
    environment.ensure(for_checks=True)
    assert len(creations) == 1
    assert not (tmp_path / ".venv.lock").exists()


def test_a_folder_that_cannot_be_written_is_named(creations, tmp_path):
    (tmp_path / ".venv.lock").mkdir()
    with pytest.raises(SystemExit, match="is yours to write in"):
        environment.ensure(for_checks=False)


def test_a_killed_set_up_blocks_nobody(tmp_path):
    path = tmp_path / "lock"
    holding = (
        "import pathlib, sys; from scripts.setup.environment import one_at_a_time\n"
        "with one_at_a_time(pathlib.Path(sys.argv[1])): print(flush=True); input()"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    command = [sys.executable, "-c", holding, path]
    with subprocess.Popen(command, cwd=environment.ROOT, **pipes) as holder:
        holder.stdout.readline()
        threading.Timer(1, holder.kill).start()
        with one_at_a_time(path):
            assert holder.wait(5) != 0


LINUX = platforms.Interpreter("linux", "x86_64", "3.14", (2, 36))
MAC = platforms.Interpreter("darwin", "arm64", "3.14", (14, 2))
WINDOWS = platforms.Interpreter("win32", "AMD64", "3.14", ())


def test_every_locked_target_is_accepted_and_so_is_this_python():
    for target in platforms.TARGETS:
        found = platforms.Interpreter(target.system, target.machine, target.python, target.oldest)
        assert platforms.objection(found) is None
    assert platforms.objection(replace(MAC, release=())) is None
    assert platforms.objection(platforms.running()) is None


@pytest.mark.parametrize(
    ("found", "words"),
    [
        (replace(LINUX, python="3.15"), "This is Python 3.15.*3.11 to 3.14; install Python 3.14"),
        (replace(LINUX, machine="aarch64", bits=32), "32-bit.*install the 64-bit system"),
        (replace(WINDOWS, machine="WIN32", bits=32), "32-bit"),
        (replace(LINUX, free_threaded=True), "free-threaded Python; install Python 3.14"),
        (replace(LINUX, implementation="PyPy"), "PyPy; install"),
        (replace(LINUX, release=()), "Linux with glibc"),
        (replace(LINUX, release=(2, 17)), "glibc 2.17.*2.28 or newer"),
        (replace(LINUX, machine="riscv64"), "riscv64"),
        (replace(WINDOWS, machine="ARM64"), "Windows ARM; install.*64-bit"),
        (replace(MAC, machine="x86_64"), "This is Python 3.14.*install Python 3.13"),
        (replace(MAC, release=(13, 6)), "This is Python 3.14.*install Python 3.13"),
        (replace(MAC, release=(12, 7), python="3.12"), "macOS 12.7.*13 or newer"),
    ],
)
@pytest.mark.parametrize("script", ["play", "check"])
def test_an_unsupported_python_is_named_before_anything_is_fetched(
    script, found, words, monkeypatch
):
    monkeypatch.setattr(platforms, "running", lambda: found)
    monkeypatch.setattr(sys, "argv", [script])
    monkeypatch.setattr(sys, "path", list(sys.path))
    for module in (system_packages, environment):
        monkeypatch.setattr(module, "ensure", lambda *_, **__: pytest.fail("it began to set up"))
    with pytest.raises(SystemExit, match=words):
        runpy.run_path(str(environment.ROOT / "scripts" / f"{script}.py"), run_name="__main__")


@pytest.fixture
def real_pip(tmp_path, monkeypatch):
    """This environment's pip, which sees only the wheels in the folder that is returned."""
    for name in [name for name in os.environ if name.startswith("PIP_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", tmp_path.as_uri())
    monkeypatch.setattr(environment, "VENV", tmp_path / ".venv")
    monkeypatch.setattr(environment, "PYTHON", Path(sys.executable))
    return tmp_path


def test_a_missing_wheel_is_not_blamed_on_the_network(real_pip, capsys):
    with pytest.raises(SystemExit, match="reason that pip gives") as failure:
        environment._require(["absent"])
    assert "connection" not in str(failure.value)
    assert "No matching distribution" in capsys.readouterr().err


def test_a_socks_proxy_is_not_called_a_bad_connection(real_pip, monkeypatch):
    with socketserver.TCPServer(("127.0.0.1", 0), socketserver.BaseRequestHandler) as unanswered:
        address = f"127.0.0.1:{unanswered.server_address[1]}"
        monkeypatch.delenv("PIP_NO_INDEX")
        monkeypatch.setenv("no_proxy", "")
        monkeypatch.setenv("http_proxy", f"socks5://{address}")
        monkeypatch.setenv("PIP_INDEX_URL", f"http://{address}")
        with pytest.raises(SystemExit, match="SOCKS proxy"):
            environment._require(["absent"])


def test_a_broken_connection_is_named_even_for_what_the_game_can_do_without(real_pip, monkeypatch):
    with socketserver.TCPServer(("127.0.0.1", 0), socketserver.BaseRequestHandler) as hangs_up:
        threading.Thread(target=hangs_up.handle_request, daemon=True).start()
        monkeypatch.delenv("PIP_NO_INDEX")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setenv("PIP_INDEX_URL", f"http://127.0.0.1:{hangs_up.server_address[1]}")
        with pytest.raises(SystemExit, match="check the connection"):
            environment._install(["--retries=1", "--timeout=0.2", "absent"])


def test_the_phone_model_comes_from_another_pythons_wheel_without_its_code(real_pip):
    pin, python = environment.PHONE_MODEL
    name, tag = pin.replace("==", "-"), f"cp{python.replace('.', '')}-none-any"
    with zipfile.ZipFile(real_pip / f"{name}-{tag}.whl", "w") as wheel:
        wheel.writestr("pocketsphinx/__init__.py", "from . import _pocketsphinx")
        wheel.writestr("pocketsphinx/_pocketsphinx.so", "code")
        wheel.writestr("pocketsphinx/model/en-us/mdef", "model")
        about = f"Metadata-Version: 2.1\nName: pocketsphinx\nVersion: {pin.split('==')[1]}\n"
        wheel.writestr(f"{name}.dist-info/METADATA", about)
        wheel.writestr(f"{name}.dist-info/WHEEL", f"Wheel-Version: 1.0\nTag: {tag}\n")
    environment._add_phone_model()
    package = environment._site_packages() / "pocketsphinx"
    assert {path.name for path in package.iterdir()} == {"__init__.py", "model"}
    assert (package / "model" / "en-us" / "mdef").read_text() == "model"
    assert "import" not in (package / "__init__.py").read_text()


def test_the_phone_models_wheel_is_one_that_the_lock_checks_on_every_computer():
    pin, python = environment.PHONE_MODEL
    pins = [
        lock.pinned(environment.LOCK.read_text(), t)
        for t in platforms.TARGETS
        if t.python == python
    ]
    assert {f"pocketsphinx=={versions['pocketsphinx']}" for versions in pins} == {pin}


def test_a_lock_gives_each_target_its_own_pins_and_a_stale_one_is_noticed():
    resolved = {
        target: {"same": "1", "by-python": target.python, "by-target": str(index % 3)}
        for index, target in enumerate(platforms.TARGETS)
    }
    text = lock.written(resolved)
    assert {target: lock.pinned(text, target) for target in resolved} == resolved
    assert lock.unlocked(text, resolved) == []
    resolved[platforms.TARGETS[-1]] |= {"same": "2", "new": "1"}
    assert [line.split()[0] for line in lock.unlocked(text, resolved)] == ["new==1", "same==2"]


@pytest.fixture
def accented_checkout(tmp_path, monkeypatch):
    """A game that only says hello, linked into its .venv as pip links it."""
    root = tmp_path / "Chloé Álvarez"
    (root / "voice_game").mkdir(parents=True)
    (root / "voice_game" / "__main__.py").write_text("print('hello')")
    venv.create(root / ".venv", symlinks=os.name != "nt")
    python = root / environment.PYTHON.relative_to(environment.ROOT)
    for name, value in {"ROOT": root, "VENV": root / ".venv", "PYTHON": python}.items():
        monkeypatch.setattr(environment, name, value)
    monkeypatch.delenv("PYTHONPATH", raising=False)
    link = environment._site_packages() / "_voice_game.pth"
    link.write_text(str(root), encoding="utf-8")
    return link


def test_an_accent_in_the_path_survives_a_locale_that_is_not_utf8(accented_checkout, monkeypatch):
    monkeypatch.setattr(environment, "_pip", lambda arguments: True)
    environment._install(["--editable", "."])
    narrow = {**os.environ, "LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
    command = [environment.PYTHON, "-P", "-m", "voice_game"]
    assert subprocess.check_output(command, env=narrow, text=True) == "hello\n"


def test_the_game_starts_when_python_skips_the_link(accented_checkout):
    accented_checkout.unlink()
    starting = (
        "import pathlib, sys; from scripts import play\n"
        "from scripts.setup import environment as e, system_packages as s\n"
        "e.ROOT, e.PYTHON = map(pathlib.Path, sys.argv[1:])\n"
        "e.ensure = s.ensure = lambda *a, **k: 0; sys.exit(play.main())"
    )
    command = [sys.executable, "-c", starting, environment.ROOT, environment.PYTHON]
    assert subprocess.check_output(command, cwd=Path(__file__).parents[1], text=True) == "hello\n"
