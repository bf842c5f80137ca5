"""A shortcut in the Start menu, made with pywin32, which the system voice brings with it."""

from collections.abc import Mapping
from pathlib import Path

from PIL.Image import Image

from voice_game import folders
from voice_game.errors import GameError
from voice_game.messages import Message


def install(python: Path, script: Path, picture: Image, words: Mapping[str, str]) -> Path:
    import pythoncom  # type: ignore[import-untyped]
    from win32com.shell import shell, shellcon  # type: ignore[import-untyped]

    picture.save(icon := script.with_name("icon.ico"))
    try:
        # Not WScript.Shell, which spoils any letter that is outside the system's code page.
        link = pythoncom.CoCreateInstance(
            shell.CLSID_ShellLink, None, pythoncom.CLSCTX_INPROC_SERVER, shell.IID_IShellLink
        )
        link.SetPath(str(python.with_name("pythonw.exe")))  # It opens no console.
        link.SetWorkingDirectory(str(script.parent))
        link.SetArguments(f'-I "{script}"')
        link.SetDescription(words["about"])
        link.SetIconLocation(str(icon), 0)
        # What the Store's Python writes in the Start menu is seen by that Python alone.
        on_desktop = folders.is_store_python()
        place = shellcon.CSIDL_DESKTOPDIRECTORY if on_desktop else shellcon.CSIDL_PROGRAMS
        shortcut = Path(shell.SHGetFolderPath(0, place, None, 0), f"{words['name']}.lnk")
        link.QueryInterface(pythoncom.IID_IPersistFile).Save(str(shortcut), 0)
    except pythoncom.com_error as error:
        raise GameError(Message("launcher.start_menu", reason=error.strerror)) from error
    return shortcut
