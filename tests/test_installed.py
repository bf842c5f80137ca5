import json
import os
import shutil
import subprocess
import sys
import zipfile

import pytest

from tests.harness import installing, models
from tests.harness.running import NO_DEVICE, PROGRAM, read_trace

pytestmark = [
    pytest.mark.usefixtures("whisper_models"),
    pytest.mark.skipif(sys.platform != "linux", reason="written for Linux"),
]
full = pytest.mark.full


def test_the_wheel_holds_every_sound_picture_language_and_the_catalogue(tmp_path):
    names = set(zipfile.ZipFile(installing.build_wheel(tmp_path)).namelist())
    places = {
        "voice_game": "voice_game",
        "sounds": "voice_game/_sounds",
        "models": "voice_game/_models",
        "docs": "voice_game/_docs",
    }
    wanted = {
        f"{inside}/{path.relative_to(installing.ROOT / outside)}"
        for outside, inside in places.items()
        for path in (installing.ROOT / outside).rglob("*.*")
        if path.suffix != ".pyc"
    }
    assert {name for name in names if ".dist-info" not in name} == wanted


@full
@pytest.mark.parametrize("natural", [False, True])
@pytest.mark.parametrize("kind", ["wheel", "git"])
def test_an_installed_copy_plays_its_demo_with_an_empty_home(tmp_path, kind, natural):
    source = installing.source_of(kind, tmp_path)
    program = installing.install(source, tmp_path / "environment", natural=natural)
    env = {"PATH": os.environ["PATH"], "HOME": str(tmp_path / "empty home")}
    env |= {"VOICE_GAME_MODELS": str(models.MODELS), **NO_DEVICE}

    def output(*arguments):
        return subprocess.run(
            [*program, *arguments], env=env, cwd=tmp_path, capture_output=True, text=True
        )

    demo = output("demo", "--seed", "1", "--out", "demo.wav")
    assert demo.returncode == 0, demo.stderr
    assert json.loads(output("stories", "--json").stdout)[0]["complete"]
    assert ("piper-en speaks" in output("doctor").stdout) == natural


@full
def test_with_only_loopback_everything_works_and_nothing_connects_out(tmp_path):
    tools = ("unshare", "strace", "ip")
    if not all(map(shutil.which, tools)) or subprocess.run(["unshare", "-rn", "true"]).returncode:
        pytest.skip("needs strace, ip and network namespaces")
    game = " ".join(PROGRAM)
    script = f"""ip link set lo up
        {game} demo tell --out demo.wav --trace trace
        {game} hear --choices yes,no "$(ls "$VOICE_GAME_HOME"/stories/*/*.flac | head -1)"
        for kind in mp3 html zip; do {game} export last --out story.$kind; done
        {game} import story.zip
        BROWSER=true timeout --preserve-status 10 {game} play dodo --table </dev/null"""
    watch = [
        "strace",
        "-f",
        "--seccomp-bpf",
        "-e",
        "trace=connect,sendto,sendmsg,bind",
        "-o",
        "calls",
    ]
    env = os.environ | NO_DEVICE
    subprocess.run(
        ["unshare", "-rn", *watch, "sh", "-ec", script], cwd=tmp_path, env=env, check=True
    )
    assert read_trace(tmp_path / "trace")[-1]["reason"] == "finished"
    internet = [
        line for line in (tmp_path / "calls").read_text().splitlines() if "=AF_INET" in line
    ]
    assert any("bind(" in line for line in internet), "the page's own socket shows that strace saw"
    assert [line for line in internet if "bind(" not in line] == []
