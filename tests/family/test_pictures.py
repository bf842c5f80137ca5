import base64
import io
import re
import struct
import zlib
from pathlib import Path

import pytest
from PIL import Image, ImageCms, ImageFile, PngImagePlugin

from tests.harness.wine import wine_lacks
from voice_game import assets
from voice_game.errors import GameError
from voice_game.family.own_tiles import load_own_tiles, read_own_things
from voice_game.family.pictures import check_picture, shareable_picture

SAMPLES = Path(__file__).parent / "pictures"
RED, BLUE = (255, 0, 0), (0, 0, 255)
GPS, ORIENTATION, DESCRIPTION = 0x8825, 0x112, 0x10E


def shown(path):
    check_picture(path)
    data, media_type = shareable_picture(path)
    image = Image.open(io.BytesIO(data))
    assert image.get_format_mimetype() == media_type
    assert not image.getexif()
    assert not [key for key in image.info if not key.startswith("jfif")]
    assert b"Rue Secrete" not in data
    return image


def svg(path, body, size='width="20" height="10"'):
    path.write_text(
        f'<svg xmlns="http://www.w3.org/2000/svg" xmlns:x="http://www.w3.org/1999/xlink" {size}>'
        f"<metadata>Rue Secrete</metadata>{body}</svg>",
        "utf-8",
    )
    return path


def embedded(data, kind):
    link = f"data:image/{kind};base64,{base64.b64encode(data).decode()}"
    return f'<image width="20" height="10" x:href="{link}"/>'


def png_claiming(side):
    data = io.BytesIO()
    Image.new("1", (1, 1)).save(data, "png")
    data = bytearray(data.getvalue())
    struct.pack_into(">II", data, 16, side, side)
    struct.pack_into(">I", data, 29, zlib.crc32(data[12:29]))
    return bytes(data)


def test_a_photo_loses_its_position():
    assert Image.open(SAMPLES / "photo-with-position.jpg").getexif().get_ifd(GPS)
    assert shown(SAMPLES / "photo-with-position.jpg").format == "JPEG"


def test_a_heic_named_jpg_is_shown():
    assert shown(SAMPLES / "heic-named.jpg").size == Image.open(SAMPLES / "heic-named.jpg").size


@pytest.mark.parametrize("kind", ["jpeg", "png", "webp", "avif", "heif", "tiff"])
def test_a_photo_comes_out_upright_and_bare_whatever_its_name(tmp_path, kind):
    photo, exif, text = Image.new("RGB", (128, 64), BLUE), Image.Exif(), PngImagePlugin.PngInfo()
    photo.paste(RED, (0, 0, 64, 64))
    exif[ORIENTATION], exif[DESCRIPTION] = 6, "Rue Secrete"
    text.add_text("Place", "Rue Secrete")
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    extras = {"xmp": b"Rue Secrete", "comment": "Rue Secrete", "icc_profile": profile}
    photo.save(tmp_path / "a.svg", kind, exif=exif.tobytes(), pnginfo=text, **extras)
    image = shown(tmp_path / "a.svg")
    assert image.size == (64, 128)
    assert image.getpixel((32, 20)) == pytest.approx(RED, abs=12)
    assert image.getpixel((32, 108)) == pytest.approx(BLUE, abs=12)


@pytest.mark.parametrize(
    ("mode", "kind", "colour", "expected"),
    [
        ("RGB", "jpeg", RED, RED),
        ("CMYK", "jpeg", (0, 255, 255, 0), RED),
        ("RGBA", "png", (*RED, 128), (*RED, 128)),
        ("I;16", "png", 32_768, (128, 128, 128)),
    ],
)
def test_a_large_picture_is_scaled_down_in_its_colours(tmp_path, mode, kind, colour, expected):
    Image.new(mode, (3000, 300), colour).save(tmp_path / "a", kind)
    image = shown(tmp_path / "a")
    assert image.size == (1024, 102)
    assert image.getpixel((9, 9)) == pytest.approx(expected, abs=4)


def grey_jpeg(width, height):
    """A small one that claims that size. The rest is missing, so is decoded as grey."""
    data = io.BytesIO()
    Image.new("L", (8, 8), 128).save(data, "jpeg")
    data = bytearray(data.getvalue())
    struct.pack_into(">HH", data, data.index(b"\xff\xc0") + 5, height, width)
    return bytes(data)


@pytest.mark.filterwarnings("ignore::PIL.Image.DecompressionBombWarning")
@pytest.mark.parametrize("size", [(9248, 6936), (12_000, 9000), (16_320, 12_240)])
def test_a_phones_largest_photos_are_shown(tmp_path, size):
    (tmp_path / "a.jpg").write_bytes(grey_jpeg(*size))
    assert shown(tmp_path / "a.jpg").size == (1024, 768)


@pytest.mark.parametrize("end", [b"", b"\xff\xd9" + bytes(11_000_000)], ids=["none", "a video"])
def test_a_photo_is_shown_whatever_follows_its_pixels(tmp_path, end):
    (folder := tmp_path / "tiles").mkdir()
    (folder / "tiles.ini").write_text("[dog]\npicture = a.jpg")
    Image.new("RGB", (64, 64), RED).save(photo := folder / "a.jpg")
    photo.write_bytes(photo.read_bytes()[:-2] + end)
    image = shown(load_own_tiles(tmp_path)["dog"].picture)
    assert image.getpixel((32, 32)) == pytest.approx(RED, abs=4)


@pytest.mark.parametrize("options", [{}, {"progressive": True}, {"restart_marker_rows": 1}])
def test_a_panoramas_trailer_is_not_taken_for_markers(tmp_path, options):
    thumbnail = b"Exif\0\0\xff\xd8\xff\xda\0\2\xff\xd9"
    Image.new("RGB", (256, 64), RED).save(photo := tmp_path / "a.jpg", exif=thumbnail, **options)
    photo.write_bytes(photo.read_bytes()[:-2] + b"\1\2\xff\xcd\0\x20" + bytes(99) + b"SEFT")
    assert shown(photo).getpixel((250, 60)) == pytest.approx(RED, abs=4)


def press_profile(lab):
    """A CMYK profile in which the three coloured inks print as that one colour, however mixed."""
    ramp, identity = (
        bytes(range(256)),
        struct.pack(">9i", *(65_536 * (n % 4 == 0) for n in range(9))),
    )
    table = (
        b"mft1"
        + bytes([0, 0, 0, 0, 4, 3, 2, 0])
        + identity
        + ramp * 4
        + bytes([*lab, 0, 128, 128]) * 8
        + ramp * 3
    )
    head = struct.pack(">I4xI12s12x4s88x", 144 + len(table), 0x2100000, b"prtrCMYKLab ", b"acsp")
    return head + struct.pack(">I4sII", 1, b"A2B0", 144, len(table)) + table


def test_a_printers_colours_follow_their_profile(tmp_path):
    photo = Image.new("CMYK", (8, 8), (0, 255, 255, 0))
    photo.save(tmp_path / "a.jpg", icc_profile=press_profile((128, 128, 128)))
    assert shown(tmp_path / "a.jpg").getpixel((4, 4)) == pytest.approx((119, 119, 119), abs=4)


def test_a_picture_that_was_replaced_is_read_again(tmp_path):
    for side in (5, 500):
        Image.new("RGB", (side, side)).save(tmp_path / "a.png")
        assert shown(tmp_path / "a.png").width == side


def test_our_own_art_is_passed_on_as_it_is():
    path = assets.pictures()["story-tile"]
    assert shareable_picture(path) == (path.read_bytes(), "image/svg+xml")


@pytest.mark.parametrize("size", ['width="20mm" height="10mm"', 'viewBox="0 0 20 10"'])
def test_a_familys_svg_becomes_pixels_with_the_photo_inside_it(tmp_path, size):
    photo = embedded((SAMPLES / "photo-with-position.jpg").read_bytes(), "jpeg")
    body = f'<defs><g id="a">{photo}</g></defs><use x:href="#a"/>'
    image = shown(svg(tmp_path / "a.png", body, size))
    assert (image.format, image.width) == ("PNG", 1024)
    assert image.getbbox()


@pytest.mark.parametrize(
    "body",
    [
        '<image width="20" height="10" href="{path}"/>',
        '<image width="20" height="10" x:href="other.png"/>',
        '<filter id="f"><feImage href="{path}"/></filter>'
        '<rect width="20" height="10" filter="url(#f)"/>',
    ],
)
def test_an_svg_draws_no_other_file(tmp_path, monkeypatch, body):
    monkeypatch.chdir(tmp_path)
    Image.new("RGB", (20, 10), RED).save(tmp_path / "other.png")
    path = svg(tmp_path / "a.svg", body.format(path=tmp_path / "other.png"))
    assert shown(path).getbbox() is None


@pytest.mark.skipif(not any(Path("/usr/share/fonts").rglob("DejaVuSans.ttf")), reason="no font")
@pytest.mark.parametrize("font", ["", 'font-family="sans-serif"', 'font-family="Nonesuch"'])
@wine_lacks("Windows' own fonts")
def test_an_svgs_text_is_drawn(tmp_path, font):
    assert shown(svg(tmp_path / "a.svg", f'<text y="9" {font}>Rex</text>')).getbbox()


BAD = {
    "empty": (lambda path: path.write_bytes(b""), "is not a picture"),
    "a web page": (lambda path: path.write_text("<html></html>"), "is not a picture"),
    "large": (lambda path: path.write_bytes(png_claiming(15_900)), "over 250 million pixels"),
    "vast": (lambda path: path.write_bytes(png_claiming(99_999)), "over 250 million pixels"),
    "large within": (lambda path: svg(path, embedded(png_claiming(19_999), "png")), "over 250"),
}


@pytest.mark.filterwarnings("ignore::PIL.Image.DecompressionBombWarning")
@pytest.mark.parametrize(("make", "cause"), BAD.values(), ids=BAD)
def test_a_bad_picture_is_refused_with_its_line(tmp_path, make, cause):
    (folder := tmp_path / "tiles").mkdir()
    (folder / "tiles.ini").write_text("[dog]\npicture = a.jpg")
    make(folder / "a.jpg")
    things = read_own_things(tmp_path)
    assert things.playable["dog"].picture is None
    assert re.search(rf"tiles\.ini, line 2: “a\.jpg” .*{cause}", *things.notices)
    with pytest.raises(GameError, match=rf"a\.jpg .*{cause}"):
        shareable_picture(folder / "a.jpg")


def test_starting_decodes_no_photo(tmp_path, monkeypatch):
    (folder := tmp_path / "tiles").mkdir()
    (folder / "tiles.ini").write_text("[dog]\npicture = a.jpg")
    Image.new("RGB", (99, 99)).save(folder / "a.jpg")
    monkeypatch.setattr(ImageFile.ImageFile, "load", None)
    assert load_own_tiles(tmp_path)["dog"].picture == folder / "a.jpg"
