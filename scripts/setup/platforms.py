"""The computers and Pythons for which everything has a wheel. Standard library only."""

import platform
import sys
import sysconfig
from dataclasses import dataclass

PYTHONS = ("3.11", "3.12", "3.13", "3.14")


@dataclass(frozen=True)
class Target:
    system: str  # As sys.platform.
    machine: str  # As platform.machine().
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
_CURE = "install Python {} from python.org, and run this command with it."


@dataclass(frozen=True)
class Interpreter:
    system: str
    machine: str
    python: str
    release: tuple[int, ...]  # Of glibc or macOS; empty if there is none, or it is not known.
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


def objection(found: Interpreter) -> str | None:
    """Why the game cannot be installed with this Python, and what to do about it."""
    if found.bits != 64:
        return (
            f"This Python is {found.bits}-bit, and the game needs a 64-bit one; get it from "
            "python.org, or on a Raspberry Pi install the 64-bit system."
        )
    if found.system == "win32" and found.machine != "AMD64":
        return (
            "The game's libraries are not built for Python on Windows ARM; install the "
            f'"Windows installer (64-bit)" of Python {PYTHONS[-1]} from python.org instead.'
        )
    here = [t for t in TARGETS if (t.system, t.machine) == (found.system, found.machine)]
    if not here or (found.system == "linux" and not found.release):
        return (
            f"The game's libraries are not built for this system ({found.system}, {found.machine})"
            "; use Windows, macOS, or a Linux with glibc on x86-64 or ARM."
        )
    usable = [target.python for target in here if not () < found.release < target.oldest]
    if not usable:
        name = "macOS" if found.system == "darwin" else "glibc"
        return (
            f"This system has {name} {dotted(found.release)}, and the game needs "
            f"{dotted(here[0].oldest)} or newer; update the system."
        )
    cure = _CURE.format(usable[-1])
    if found.implementation != "CPython" or found.free_threaded:
        kind = "free-threaded Python" if found.free_threaded else found.implementation
        return f"The game's libraries are not built for {kind}; {cure}"
    if found.python not in usable:
        return (
            f"This is Python {found.python}, and on this computer the game needs "
            f"{usable[0]} to {usable[-1]}; {cure}"
        )
    return None


def dotted(release: tuple[int, ...]) -> str:
    return ".".join(map(str, release))


def require_supported() -> None:
    if reason := objection(running()):
        sys.exit(reason)
