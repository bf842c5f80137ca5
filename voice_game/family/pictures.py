"""A picture as it may be shown or shared.

Only the pixels of a family's picture are passed on, since its file can say where they live.
Its content says what it is, never its name.
"""

import base64
import io
import re
import sys
import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

import pillow_heif
import resvg_py
from PIL import Image, ImageCms, ImageOps, UnidentifiedImageError

from voice_game import assets
from voice_game.errors import GameError
from voice_game.log import logged
from voice_game.messages import Message, reason_of

MOST_MEGAPIXELS = 250  # Phones go up to 200.
LONGEST_SIDE = 1024

# Pillow knows others, one of which (EPS) it hands to another program.
_FORMATS = ("JPEG", "PNG", "AVIF", "HEIF", "WEBP", "GIF", "BMP", "TIFF")
_EMBEDDED = re.compile(r"data:image/(?:png|jpe?g|gif|webp);base64,(.*)", re.DOTALL)
_FRAGMENT = re.compile(r"#[^/\\]*")
# resvg leaves out text that it has no font for. Elsewhere its defaults come with the system.
_FONT = "DejaVu Sans" if sys.platform == "linux" else None
_JPEG_END, _MISSING_GREY = b"\xff\xd9", 128
# Any marker but a restart, and between a progressive picture's scans any but their own.
_AFTER_ONE_SCAN = re.compile(rb"\xff[^\x00\xd0-\xd7\xff]")
_AFTER_ALL_SCANS = re.compile(rb"\xff[^\x00\xd0-\xd7\xff\xc4\xda\xdd]")
_UNUSABLE = Message("family.not_a_picture")
_TOO_LARGE = Message("family.too_many_pixels", most=MOST_MEGAPIXELS)
_decoding = threading.Lock()  # A browser asks for six at once, and one can take a gigabyte.

pillow_heif.register_heif_opener()
Image.MAX_IMAGE_PIXELS = MOST_MEGAPIXELS * 10**6 // 2  # Pillow refuses what has over twice this.
# Pillow warns about size and metadata, which are both handled here.
warnings.filterwarnings("ignore", module=r"PIL\.")


class EncodedPicture(NamedTuple):
    data: bytes
    media_type: str


class PictureError(GameError):
    def __init__(self, path: Path, cause: Message) -> None:
        super().__init__(Message("family.file_fault", file=path, cause=cause))
        self.cause = cause


def shareable_picture(path: Path) -> EncodedPicture:
    """Ours as it is; a family's upright, scaled down, and with no metadata."""
    with _explained(path):
        if path in _shipped():
            return EncodedPicture(path.read_bytes(), "image/svg+xml")
        status = path.stat()
        return _reencoded(path, (status.st_mtime_ns, status.st_size))


def check_picture(path: Path) -> None:
    """Decodes no pixels, so that a hundred photos do not delay the game."""
    with _explained(path):
        _svg_in(path)


@lru_cache(1)
def _shipped() -> frozenset[Path]:
    return frozenset(assets.pictures().values())


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except Image.DecompressionBombError as error:
        raise PictureError(path, _TOO_LARGE) from error
    except (FileNotFoundError, PermissionError) as error:
        cause = Message("family.file_unreadable", reason=reason_of(error))
        raise PictureError(path, cause) from error
    except Exception as error:  # Each decoder has its own ways to fail on a damaged file.
        raise PictureError(path, _UNUSABLE) from error


@lru_cache(128)
def _reencoded(path: Path, version: tuple[int, int]) -> EncodedPicture:
    svg = _svg_in(path)
    with _decoding:
        image = _decoded(path.read_bytes() if svg is None else _rasterised(svg))
        pixels = _in_srgb(ImageOps.exif_transpose(image))
    data, kind = io.BytesIO(), "png" if pixels.mode == "RGBA" else "jpeg"
    # A new image, because Pillow saves some of what it found in the old one.
    Image.frombytes(pixels.mode, pixels.size, pixels.tobytes()).save(data, kind, quality=88)
    return EncodedPicture(data.getvalue(), f"image/{kind}")


def _svg_in(path: Path) -> ElementTree.Element | None:
    """None for a picture that is made of pixels. Either kind is checked without being drawn."""
    try:
        with _opened(path) as image:
            image.verify()
    except UnidentifiedImageError:
        return _self_contained_svg(path)
    return None


def _opened(source: Path | io.BytesIO) -> Image.Image:
    return Image.open(source, formats=_FORMATS)


def _decoded(data: bytes) -> Image.Image:
    """Some phones write a panorama with no end marker. One that is cut short would end in grey."""
    try:
        return _scaled_down(_opened(io.BytesIO(data)))
    except OSError:
        image = _scaled_down(_opened(io.BytesIO(_with_end_marker(data))))
        last_row = image.crop((0, image.height - 1, image.width, image.height)).convert("L")
        if last_row.getextrema() == (_MISSING_GREY, _MISSING_GREY):
            raise
        return image


def _with_end_marker(jpeg: bytes) -> bytes:
    """In place of what a phone adds after the pixels, which a decoder would take for markers."""
    with Image.open(file := io.BytesIO(jpeg), formats=["JPEG"]) as image:
        stray = _AFTER_ALL_SCANS if image.info.get("progressive") else _AFTER_ONE_SCAN
        found = stray.search(jpeg, file.tell())  # Opening reads up to the first scan.
    return jpeg[: found.start() if found else None] + _JPEG_END


def _scaled_down(image: Image.Image) -> Image.Image:
    """Shrinks an image before anything copies it.

    A JPEG is decoded at as little as an eighth of its size.
    """
    image.draft(None, (LONGEST_SIDE, LONGEST_SIDE))
    if image.mode.startswith("I;16"):  # Converting would clip it to white.
        image = image.convert("I").point(lambda level: level / 256).convert("L")
    if image.has_transparency_data and image.mode != "RGBA":
        image = image.convert("RGBA")
    elif image.mode not in ("RGB", "RGBA", "CMYK", "L"):
        image = image.convert("RGB")
    image.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    image.load()
    return image


def _in_srgb(image: Image.Image) -> Image.Image:
    """A phone's colours would look dull without their profile, and a printer's garish."""
    mode = "RGBA" if image.mode == "RGBA" else "RGB"
    if profile := image.info.get("icc_profile"):
        with logged("A picture's colour profile was ignored", ImageCms.PyCMSError):
            own, srgb = io.BytesIO(profile), ImageCms.createProfile("sRGB")
            image = ImageCms.profileToProfile(image, own, srgb, outputMode=mode) or image
    return image.convert(mode)


def _self_contained_svg(path: Path) -> ElementTree.Element:
    """Without its links, through which resvg would draw any file on the computer."""
    svg = ElementTree.parse(path).getroot()
    if _local(svg.tag) != "svg":
        raise UnidentifiedImageError
    for element in svg.iter():
        for name, link in list(element.items()):
            if _local(name) != "href" or _FRAGMENT.fullmatch(link):
                continue
            if embedded := _EMBEDDED.fullmatch(link):
                _opened(io.BytesIO(base64.b64decode(embedded[1]))).close()
            else:
                del element.attrib[name]
    return svg


def _rasterised(svg: ElementTree.Element) -> bytes:
    return resvg_py.svg_to_bytes(
        ElementTree.tostring(svg, "unicode"),
        width=LONGEST_SIDE,
        height=LONGEST_SIDE,
        dpi=96,  # Without it, a size in millimetres comes to nothing.
        serif_family=_FONT,
        sans_serif_family=_FONT,
        skip_system_fonts=not any(_local(element.tag) == "text" for element in svg.iter()),
    )


def _local(name: str) -> str:
    return name.rpartition("}")[2]
