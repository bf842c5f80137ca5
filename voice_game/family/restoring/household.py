"""A backup's settings, children and languages. `source` is our own copy of it, and is changed."""

from pathlib import Path

from voice_game.durable import write_durably
from voice_game.errors import GameError
from voice_game.family.children import remove_child, rename_child
from voice_game.family.former_names import load_former_names, name_digest
from voice_game.family.ini import editing, files_meant_as, folded, read_ini
from voice_game.family.own_words import OwnWords
from voice_game.family.restoring.report import ImportReport
from voice_game.family.safe_settings import keep_as_read, usable_settings
from voice_game.family.settings import FILE, change_setting, written_values
from voice_game.messages import Message, replaced

# The game does not start without the device that these name, which another computer lacks.
_DEVICES = {"microphone": Message("general.microphone"), "speaker": Message("general.speaker")}


def restore_household(home: Path, source: Path, report: ImportReport) -> None:
    _add_files(home, source, "languages", report)
    if found := files_meant_as(source, FILE):
        with report.restoring(Message("restoring.settings")):
            if files_meant_as(home, FILE):
                _merge_settings(home, source, report)
            else:
                _adopt_settings(home, found[0], report)
    with report.restoring(Message("restoring.former_names")):
        former = load_former_names(home)
        former.take_in(load_former_names(source))
        former.save(home)
    _add_files(home, source, "own-words", report)


def _add_files(home: Path, source: Path, folder: str, report: ImportReport) -> None:
    for path in filter(Path.is_file, sorted((source / folder).rglob("*"))):
        with report.restoring(str(target := home / path.relative_to(source))):
            if not target.exists():
                write_durably(target, path.read_bytes())
            elif target.read_bytes() != path.read_bytes():
                report.notices.append(Message("restoring.file_differs", target=target))


def _adopt_settings(home: Path, theirs: Path, report: ImportReport) -> None:
    """Takes the backup's settings file whole, with its comments and any mistakes."""
    try:
        _leave_out_devices(theirs.parent, report)
        report.children += [each.name for each in usable_settings(theirs.parent).settings.children]
    except GameError as error:
        report.notices.append(replaced(error.message, str(theirs.parent), str(home)))
    write_durably(home / theirs.name, theirs.read_bytes())


def _leave_out_devices(source: Path, report: ImportReport) -> None:
    ini = read_ini(source, FILE, lenient=True)
    entries = [entry for section in (ini.sections if ini else ()) for entry in section.entries]
    for entry in (each for each in entries if each.key in _DEVICES and each.value):
        with editing(source, FILE, "", lenient=True) as ini:
            ini.lines[entry.line - 1] = f"# {ini.lines[entry.line - 1]}"
        device = _DEVICES[entry.key]
        report.notices.append(
            Message("restoring.device_left_out", device=device, value=entry.value)
        )


def _merge_settings(home: Path, source: Path, report: ImportReport) -> None:
    keep_as_read(source)
    with report.restoring(Message("restoring.names")):
        _use_todays_names(home, source)
    for child, values in written_values(source).items():
        restored = False
        whose = (
            Message("restoring.childs_settings", child=child)
            if child
            else Message("restoring.family_settings")
        )
        with report.restoring(whose):
            _fill_in(home, child, values, report)
            restored = True
        if child and restored:
            OwnWords(home).take_in(child, OwnWords(source), child)
            OwnWords(source).erase(child)
        elif child:  # If their voice was not to be played, that still holds.
            remove_child(source, child)


def _use_todays_names(home: Path, source: Path) -> None:
    """A child who has been renamed on either side must not come back as a second child."""
    former = load_former_names(home)
    former.take_in(load_former_names(source))
    ours = [child.name for child in usable_settings(home).settings.children]
    theirs = [name for name in written_values(source) if name]
    unmatched = [name for name in ours if folded(name) not in map(folded, theirs)]
    for name in theirs:
        same = [each for each in ours if folded(each) == folded(name)] or [
            each
            for each in unmatched
            if name_digest(name) in former.of(each) or name_digest(each) in former.of(name)
        ]
        if same and same[0] != name:
            rename_child(source, name, same[0])
            unmatched = [each for each in unmatched if each != same[0]]


def _fill_in(home: Path, child: str | None, values: dict[str, str], report: ImportReport) -> None:
    ours = written_values(home)
    if child and child not in ours:
        change_setting(home, "animal", "", child)
        report.children.append(child)
    for key, value in values.items():
        if key not in (*_DEVICES, *ours.get(child, ())):
            change_setting(home, key, value, child)
