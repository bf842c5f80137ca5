"""A folder for a story box: a numbered MP3 and a tiny icon for each story.

The folder may hold earlier exports and anything else. Ours are known by their tags, and are made
again when they no longer match their story. Nothing else is touched.
"""

import hashlib
import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import av
from PIL import Image, PngImagePlugin

from voice_game.errors import GameError
from voice_game.log import logged
from voice_game.messages import Message, reason_of
from voice_game.sharing.export import new_file, safe_name
from voice_game.sharing.keepsake import Keepsake
from voice_game.sharing.media import tags_of
from voice_game.sharing.scenes import icon
from voice_game.sharing.sound_file import export_sound

_ID_TAG, _FINGERPRINT_TAG, _READER_TAG = "voice-game-story", "voice-game-print", "voice-game-reader"
_NARRATOR = "narrator"
_DIGITS = 3  # Boxes play in the order of the names.
_NUMBERED = re.compile(r"([0-9]+)(\D.*)?\.(mp3|png)", re.IGNORECASE | re.DOTALL)


@dataclass(frozen=True)
class _Track:
    path: Path
    fingerprint: str = ""  # Earlier releases wrote none.
    reader: str = ""


class StoryBox:
    def __init__(
        self, folder: Path, arriving: Sequence[str], numbers: Mapping[str, int] | None = None
    ) -> None:
        """The `arriving` stories go after what is there, unless they are given `numbers`."""
        self._folder = folder
        self._tracks: dict[str, list[_Track]] = {}
        try:
            folder.mkdir(parents=True, exist_ok=True)
            paths = sorted(folder.iterdir())
        except OSError as error:
            cause = (
                Message("sharing.is_a_file")
                if isinstance(error, FileExistsError)
                else reason_of(error)
            )
            raise GameError(Message("sharing.box_unusable", folder=folder, cause=cause)) from error
        last = 0
        for path in paths:
            if story_id := (tags := _tags_in(path)).get(_ID_TAG):
                track = _Track(path, tags.get(_FINGERPRINT_TAG, ""), tags.get(_READER_TAG, ""))
                self._tracks.setdefault(story_id, []).append(track)
            # Another file's longer number is a year or a date, and not a place in the order.
            if (number := _number_of(path)) and (story_id or len(number) <= _DIGITS):
                last = max(last, int(number))
        new = [story_id for story_id in arriving if story_id not in self._tracks]
        digits = max(_DIGITS, len(str(last + len(new))))
        self._numbers = {
            story_id: f"{numbers[story_id] if numbers else place:0{digits}}"
            for place, story_id in enumerate(new, last + 1)
        }

    @property
    def stories(self) -> list[str]:
        """The ids of those that were there at first."""
        return list(self._tracks)

    def is_narrated(self, story_id: str) -> bool:
        return self._tracks[story_id][0].reader == _NARRATOR

    def remove(self, story_id: str) -> None:
        for track in self._tracks[story_id]:
            try:
                track.path.with_suffix(".png").unlink(missing_ok=True)
                track.path.unlink()
            except OSError as error:
                raise _unwritable(track.path, Message("sharing.removed"), error) from error

    def put(
        self,
        keepsake: Keepsake,
        read_back_print: Callable[[], str],
        *,
        narrated: bool = False,
        force: bool = False,
    ) -> bool:
        """Whether any sound was written."""
        story, shelf, written = keepsake.story, keepsake.shelf, False
        losses = len(shelf.losses)
        sound_print = read_back_print()
        is_damaged = len(shelf.losses) > losses
        tracks: Sequence[_Track | None] = self._tracks.get(story.id, ()) or (None,)
        for track in tracks:
            is_stale = not track or track.fingerprint != _fingerprint(keepsake, sound_print)
            if track and is_stale and is_damaged and not force:  # It may be the only whole copy.
                shelf.note_loss(Message("sharing.track_kept", path=track.path))
                continue
            path = track.path if track else None
            if not path or is_stale or force:
                path, written = self._write(keepsake, path, sound_print, narrated), True
                if (after := read_back_print()) != sound_print:  # The voice failed meanwhile.
                    path = self._write(keepsake, path, after, narrated)
            picture = path.with_suffix(".png")
            if force or not picture.exists() or (is_stale and _is_our_icon(picture)):
                _write_icon(keepsake, picture)
        return written

    def _write(
        self, keepsake: Keepsake, earlier: Path | None, sound_print: str, narrated: bool
    ) -> Path:
        story = keepsake.story
        number = _number_of(earlier) if earlier else self._numbers[story.id]
        path = self._folder / f"{safe_name(f'{number} {keepsake.title}')}.mp3"
        if earlier and not number:  # Somebody has named it.
            path = earlier
        if earlier and earlier != path:
            _rename(earlier, path)
        tags = {_ID_TAG: story.id, _FINGERPRINT_TAG: _fingerprint(keepsake, sound_print)}
        tags |= {"track": str(int(number))} if number else {}
        tags |= {_READER_TAG: _NARRATOR} if narrated else {}
        export_sound([keepsake], path, bool(earlier), tags)
        return path


def _fingerprint(keepsake: Keepsake, sound_print: str) -> str:
    cover = keepsake.tile_picture(keepsake.story.sentences[0])
    shown = (
        tags_of([keepsake]),
        keepsake.story.tellers,
        cover and hashlib.sha256(cover.data).digest(),
    )
    return hashlib.sha256(ascii((sound_print, shown)).encode()).hexdigest()[:32]


def _number_of(path: Path) -> str:
    return match[1] if (match := _NUMBERED.fullmatch(path.name)) else ""


def _tags_in(path: Path) -> dict[str, str]:
    """A file that was cut short, as by pulling out the card, has no fingerprint."""
    if path.suffix.lower() == ".mp3" and path.is_file():
        with (
            logged("A story box's file could not be read", av.FFmpegError, OSError),
            av.open(f"file:{path}", format="mp3", metadata_errors="replace") as container,
        ):
            tags = dict(container.metadata)
            if _FINGERPRINT_TAG in tags and not _is_whole(container):
                del tags[_FINGERPRINT_TAG]
            return tags
    return {}


def _is_whole(container: av.container.InputContainer) -> bool:
    sound = container.streams.audio[0]
    return sum(packet.duration or 0 for packet in container.demux(sound)) >= (sound.duration or 1)


def _write_icon(keepsake: Keepsake, path: Path) -> None:
    mark = PngImagePlugin.PngInfo()
    mark.add_text(_ID_TAG, "")
    with new_file(path, overwrite=True) as file:
        icon(keepsake).save(file, "png", pnginfo=mark)


def _is_our_icon(path: Path) -> bool:
    """A family may have drawn their own in its place."""
    with suppress(OSError), Image.open(path) as image:
        return _ID_TAG in image.info
    return False


def _rename(earlier: Path, sound: Path) -> None:
    """A corrected title must not leave the story in the box twice."""
    try:
        for old, new in (
            (earlier.with_suffix(".png"), sound.with_suffix(".png")),
            (earlier, sound),
        ):
            if old.exists():
                if new.exists() and not new.samefile(old):
                    raise GameError(Message("sharing.in_the_way", path=new))
                old.rename(new)
    except OSError as error:
        raise _unwritable(earlier, Message("sharing.renamed"), error) from error


def _unwritable(path: Path, fate: Message, error: OSError) -> GameError:
    return GameError(
        Message("sharing.track_unchanged", path=path, fate=fate, reason=reason_of(error))
    )
