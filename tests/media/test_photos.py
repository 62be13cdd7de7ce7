import io
import os
import struct
import subprocess
import sys
import zlib

import numpy as np
import pillow_heif
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import ExifTags, Image

from harf.core.errors import InputError
from harf.core.limits import MAX_PHOTO_BYTES
from harf.drawing.picture import Look, draw_hand
from harf.media.photos import decode_photo, is_photo, read_photo
from tests.media.making import UPRIGHT, corners, ffmpeg, quarters

pytestmark = pytest.mark.filterwarnings("error")

KINDS = ("JPEG", "PNG", "WEBP", "TIFF", "AVIF", "HEIF", "BMP", "PPM", "JPEG2000")
STORED = {  # how the camera stored an upright picture, for each EXIF orientation
    1: lambda pixels: pixels,
    2: np.fliplr,
    3: lambda pixels: np.rot90(pixels, 2),
    4: np.flipud,
    5: lambda pixels: pixels.swapaxes(0, 1),
    6: np.rot90,
    7: lambda pixels: np.rot90(pixels, 2).swapaxes(0, 1),
    8: lambda pixels: np.rot90(pixels, -1),
}


def picture_of(bgr):
    return Image.fromarray(np.ascontiguousarray(bgr[..., ::-1]))


def saved(picture, kind, **options):
    file = io.BytesIO()
    if kind == "HEIF":
        pillow_heif.from_pillow(picture).save(file, **options)
    else:
        picture.save(file, kind, **options)
    return file.getvalue()


def exif_with(orientation):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = orientation
    return exif.tobytes()


@pytest.mark.parametrize("kind", KINDS)
def test_each_format_gives_the_picture_in_bgr(kind):
    pixels = decode_photo(saved(picture_of(quarters()), kind), "a")
    assert (pixels.shape, pixels.dtype, corners(pixels)) == ((64, 96, 3), np.uint8, UPRIGHT)
    assert pixels.flags.writeable and pixels.flags.c_contiguous


@pytest.mark.parametrize("orientation", STORED)
@pytest.mark.parametrize("kind", KINDS[:6])
def test_a_turned_or_mirrored_photo_comes_upright(kind, orientation):
    content = saved(picture_of(STORED[orientation](quarters())), kind, exif=exif_with(orientation))
    if kind in ("AVIF", "HEIF") and orientation > 1:  # these state it in boxes of their own
        assert b"irot" in content or b"imir" in content
    pixels = decode_photo(content, "a")
    assert (pixels.shape, corners(pixels)) == ((64, 96, 3), UPRIGHT)


@pytest.mark.parametrize("exif", [b"Exif\0\0nonsense", exif_with(1)[:-9], exif_with(77)])
@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
def test_broken_exif_data_costs_nothing(kind, exif):
    assert corners(decode_photo(saved(picture_of(quarters()), kind, exif=exif), "a")) == UPRIGHT


@pytest.mark.parametrize(("mode", "kind"), [("CMYK", "JPEG"), ("CMYK", "TIFF"), ("P", "PNG"), ("P", "GIF")])
def test_other_ways_to_store_colour(mode, kind):
    assert corners(decode_photo(saved(picture_of(quarters()).convert(mode), kind), "a")) == UPRIGHT


@pytest.mark.parametrize(
    ("name", "layout"),
    [
        ("a.png", "gray"),
        ("a.png", "gray16be"),
        ("a.png", "ya16be"),
        ("a.png", "rgb48be"),
        ("a.tif", "gray16le"),
        ("a.tif", "rgb48le"),
        ("a.pgm", "gray16be"),
    ],
)
def test_grey_and_16_bit_photos_keep_their_levels(tmp_path, name, layout):
    levels = np.tile(np.arange(256, dtype=np.uint8), (8, 1))
    Image.fromarray(levels).save(tmp_path / "ramp.png")
    pixels = read_photo(ffmpeg("-i", tmp_path / "ramp.png", f"-pix_fmt {layout}", tmp_path / name))
    assert pixels.shape == (8, 256, 3) and np.abs(pixels - levels[..., None].astype(int)).max() <= 1


def test_a_10_bit_heic_keeps_its_levels():
    file = io.BytesIO()
    pillow_heif.encode("RGB;16", (64, 64), np.full((64, 64, 3), 100 * 257, np.uint16).tobytes(), file)
    assert decode_photo(file.getvalue(), "a").mean() == pytest.approx(100, abs=2)


@pytest.mark.parametrize(
    ("skin", "hidden"), [((25, 30, 45), 0), ((235, 240, 250), 255)], ids=["dark", "light"]
)
@pytest.mark.parametrize(
    ("mode", "kind"),
    [("LA", "PNG"), ("P", "PNG"), *(("RGBA", kind) for kind in ("PNG", "WEBP", "TIFF", "AVIF", "HEIF"))],
)
def test_a_cut_out_hand_stands_out_from_its_background(poses, skin, hidden, mode, kind):
    bgra = draw_hand(poses["ل"], (160, 160), look=Look(skin=skin), background=None)
    bgra[bgra[..., 3] == 0, :3] = hidden
    picture = Image.fromarray(np.ascontiguousarray(bgra[..., [2, 1, 0, 3]]))
    pixels = decode_photo(saved(picture.quantize() if mode == "P" else picture.convert(mode), kind), "a")
    hand, background = pixels[bgra[..., 3] == 255].mean(), pixels[bgra[..., 3] == 0].mean()
    assert hand == pytest.approx(bgra[bgra[..., 3] == 255, :3].mean(), abs=10)
    assert abs(hand - background) > 90


@pytest.mark.parametrize("kind", ["JPEG", "PNG"])
def test_a_large_photo_is_shrunk(kind):
    content = saved(picture_of(np.rot90(quarters(4400, 600))), kind, exif=exif_with(6))
    pixels = decode_photo(content, "a")
    assert 1024 < pixels.shape[1] <= 2048 and corners(pixels) == UPRIGHT
    assert pixels.shape[1] / pixels.shape[0] == pytest.approx(4400 / 600, rel=0.01)


@pytest.mark.parametrize("side", [8100, 10_000, 60_000])
def test_too_many_pixels_are_refused_by_the_header_alone(side):
    content = bytearray(saved(Image.new("L", (8, 8)), "PNG"))
    content[16:24] = struct.pack(">II", side, side)
    content[29:33] = struct.pack(">I", zlib.crc32(content[12:29]))
    with pytest.raises(InputError, match="more than 65 megapixels"):
        decode_photo(bytes(content), "a")


def test_too_many_bytes_are_refused(tmp_path):
    (tmp_path / "a.jpg").write_bytes(saved(picture_of(quarters()), "JPEG"))
    os.truncate(tmp_path / "a.jpg", MAX_PHOTO_BYTES + 1)
    with pytest.raises(InputError, match="larger than 200 MB"):
        read_photo(tmp_path / "a.jpg")


@pytest.fixture(scope="module")
def hands(poses):
    picture = picture_of(draw_hand(poses["ل"], (160, 160)))
    return {kind: saved(picture, kind, compression="tiff_lzw") for kind in KINDS}


@pytest.mark.parametrize("kind", KINDS)
def test_part_of_a_photo_is_refused_in_silence(hands, capfd, kind):
    for tenths in range(10):
        with pytest.raises(InputError, match=r"^the name is damaged"):
            decode_photo(hands[kind][: len(hands[kind]) * tenths // 10], "the name")
    assert capfd.readouterr().err == ""


@pytest.mark.parametrize("kind", ["JPEG", "PNG"])
def test_a_copy_that_broke_off_at_full_length_is_refused(hands, kind):
    with pytest.raises(InputError, match="damaged"):
        decode_photo(hands[kind][: len(hands[kind]) // 2].ljust(len(hands[kind]), b"\0"), "a")


@pytest.mark.parametrize("kind", KINDS)
@given(place=st.integers(0, 400), junk=st.binary(min_size=1, max_size=8))
def test_a_spoiled_header_gives_a_picture_or_a_refusal(hands, kind, place, junk):
    try:
        pixels = decode_photo(hands[kind][:place] + junk + hands[kind][place + len(junk) :], "a")
    except InputError:
        return
    assert pixels.dtype == np.uint8 and pixels.shape[2] == 3


@pytest.mark.parametrize("name", ["صورة.JPG", "a.png", "a.mp4", "a.mjpeg", "a.gif", "no-extension"])
@pytest.mark.parametrize("kind", ["JPEG", "PNG", "AVIF", "HEIF"])
def test_a_photo_is_one_by_any_name(hands, tmp_path, kind, name):
    (tmp_path / name).write_bytes(hands[kind])
    assert is_photo(tmp_path / name) and read_photo(tmp_path / name).shape == (160, 160, 3)


def test_the_pictures_that_a_phone_appends_do_not_make_a_video(hands, tmp_path):
    (tmp_path / "a").write_bytes(hands["JPEG"] * 3)
    assert is_photo(tmp_path / "a")


@pytest.mark.parametrize(
    ("made", "name"),
    [("a.mp4", "a.jpg"), ("a.mp4", "a.HEIC"), ("a.gif", "a.png"), ("a.mjpeg", "no-extension")],
)
def test_a_video_is_no_photo_by_any_name(clip, tmp_path, made, name):
    assert not is_photo(ffmpeg("-i", clip, tmp_path / made).rename(tmp_path / name))


def test_postscript_is_not_run():
    with pytest.raises(InputError) as refusal:
        decode_photo(saved(picture_of(quarters()), "EPS"), "a")
    assert "Ghostscript" not in str(refusal.value.__cause__)


def test_reading_leaves_the_calling_program_as_it_was(hands, tmp_path, clip):
    (tmp_path / "a.heic").write_bytes(hands["HEIF"])
    program = """
import os, pathlib, sys, warnings, av, cv2, PIL.Image
def state():
    return dict(os.environ), warnings.filters[:], PIL.Image.MAX_IMAGE_PIXELS, "HEIF" in PIL.Image.OPEN, \
        av.logging.get_level(), av.logging.get_skip_repeated()
before = state()
from harf.media import photos, recordings
photos.read_photo(pathlib.Path(sys.argv[1])), list(recordings.read_video(pathlib.Path(sys.argv[2])))
assert state() == before
"""
    subprocess.run([sys.executable, "-c", program, tmp_path / "a.heic", clip], check=True)
