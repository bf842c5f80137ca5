"""The computers and Pythons for which everything has a wheel. Standard library only."""

import platform
import sys
import sysconfig
from dataclasses import dataclass

from voice_game.messages import Message, worded

PYTHONS = ("3.11", "3.12", "3.13", "3.14")


@dataclass(frozen=True)
class Target:
    system: str  # This is a value of sys.platform.
    machine: str  # This is a value of platform.machine().
    python: str
    oldest: tuple[int, ...] = ()  # The oldest glibc or macOS that the wheels accept.


TARGETS = (
    *(Target("linux", "x86_64", python, (2, 28)) for python in PYTHONS),
    *(Target("linux", "aarch64", python, (2, 28)) for python in PYTHONS),
    # The last onnxruntime for Intel Macs and for macOS 13 came before Python 3.14.
    *(Target("darwin", "x86_64", python, (13,)) for python in PYTHONS[:3]),
    *(Target("darwin", "arm64", python, (13,)) for python in PYTHONS[:3]),
    *(Target("darwin", "arm64", python, (14,)) for python in PYTHONS[3:]),
    *(Target("win32", "AMD64", python) for python in PYTHONS),
)


@dataclass(frozen=True)
class Interpreter:
    system: str
    machine: str
    python: str
    release: tuple[int, ...]  # This is the version of glibc or macOS, or empty if none is known.
    bits: int = 64
    implementation: str = "CPython"
    free_threaded: bool = False


def running() -> Interpreter:
    system, machine, release = platform.system(), platform.machine(), ""
    if system == "Windows":
        # What counts is what Python was built for: Windows on ARM can run the x64 one.
        machine = sysconfig.get_platform().removeprefix("win-").upper()
    elif system == "Darwin":
        # A Python built with old tools is told 10.16 by every later macOS.
        release = platform.mac_ver()[0].removeprefix("10.16")
    elif (library := platform.libc_ver())[0] == "glibc":
        release = library[1]
    return Interpreter(
        sys.platform,
        machine,
        f"{sys.version_info.major}.{sys.version_info.minor}",
        tuple(int(part) for part in release.split(".") if part.isdigit()),
        bits=sys.maxsize.bit_length() + 1,
        implementation=platform.python_implementation(),
        free_threaded=bool(sysconfig.get_config_var("Py_GIL_DISABLED")),
    )


def objection(found: Interpreter) -> Message | None:
    """Why the game cannot be installed with this Python, and what to do about it."""
    if found.bits != 64:
        return Message("setup.not_64_bit", bits=found.bits)
    if found.system == "win32" and found.machine != "AMD64":
        return Message("setup.windows_arm", version=PYTHONS[-1])
    here = [t for t in TARGETS if (t.system, t.machine) == (found.system, found.machine)]
    if not here or (found.system == "linux" and not found.release):
        return Message("setup.other_system", system=found.system, machine=found.machine)
    usable = [target.python for target in here if not () < found.release < target.oldest]
    if not usable:
        name = "macOS" if found.system == "darwin" else "glibc"
        return Message(
            "setup.old_system",
            name=name,
            release=dotted(found.release),
            oldest=dotted(here[0].oldest),
        )
    cure = Message("setup.install_python", version=usable[-1])
    if found.implementation != "CPython" or found.free_threaded:
        kind = Message("setup.free_threaded") if found.free_threaded else found.implementation
        return Message("setup.other_python", kind=kind, cure=cure)
    if found.python not in usable:
        return Message(
            "setup.other_version",
            python=found.python,
            oldest=usable[0],
            newest=usable[-1],
            cure=cure,
        )
    return None


def dotted(release: tuple[int, ...]) -> str:
    return ".".join(map(str, release))


def require_supported() -> None:
    if reason := objection(running()):
        sys.exit(worded(reason))
