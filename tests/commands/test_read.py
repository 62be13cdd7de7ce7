"""`harf read` on files as people have them. The footage is the drawn hand."""

import io
import json
import os
import re
import subprocess
import sys

import cv2
import numpy as np
import pillow_heif
import pytest

from harf.alphabets.numerals import numeral_poses
from harf.commands.cli import main
from harf.drawing.animation import Animation
from harf.drawing.picture import Look, Placement, draw_hand
from harf.media.writing import write_video
from harf.models.bundle import DEFAULT_BUNDLE, open_bundle
from tests.media.making import ffmpeg, set_display_matrix
from tests.support import harf_command

WORD = "الليل"


def harf(*words):
    return subprocess.run(harf_command(*words), capture_output=True, text=True, check=False)


def read(capsys, *words):
    status = main(["read", *map(str, words), "--json"])
    return status, [json.loads(line) for line in capsys.readouterr().out.splitlines()]


@pytest.fixture(scope="module")
def video(tmp_path_factory):
    path = tmp_path_factory.mktemp("video") / "word.mp4"
    assert main(["spell", WORD, "--out", str(path), "--fps", "15", "--letters-per-second", "1.5"]) == 0
    return path


@pytest.fixture(scope="module")
def photo():
    return draw_hand(open_bundle().poses["ل"], (640, 480), placement=Placement())


def test_a_video_gives_its_text_and_timed_letters(video, capsys):
    status, (result,) = read(capsys, video)
    assert (status, result["file"], result["text"]) == (0, str(video), WORD)
    assert [letter["letter"] for letter in result["letters"]] == list(WORD)
    starts = [letter["start"] for letter in result["letters"]]
    assert np.diff(starts) == pytest.approx(1 / 1.5, abs=0.2)
    assert all(
        0.6 <= letter["confidence"] <= 1 and letter["start"] < letter["end"] for letter in result["letters"]
    )


def test_numbers_are_read_in_place_of_letters_when_asked(tmp_path, capsys):
    video, photo, size = tmp_path / "38.mp4", tmp_path / "5.png", (480, 360)
    write_video(video, Animation(["٣٨"], numeral_poses()).frames(10, size), 10, size)
    cv2.imwrite(str(photo), draw_hand(numeral_poses()["٥"]))
    assert [line["text"] for line in read(capsys, video, photo, "--numerals")[1]] == ["٣٨", "٥"]
    assert read(capsys, photo)[1][0]["text"] in ("س", "ش")


def test_plain_output_is_the_text_alone(video):
    result = harf("read", video)
    assert (result.returncode, result.stdout, result.stderr) == (0, WORD + "\n", "")


def test_an_ascii_locale_changes_nothing(video):
    locale = {**os.environ, "LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    assert subprocess.check_output(harf_command("read", video), env=locale).decode() == WORD + "\n"


def test_the_correlation_cut_reads_the_word_but_for_its_double_letter(video, capsys):
    status, (result,) = read(capsys, video, "--segmenter", "correlation")
    assert (status, result["text"]) == (0, "اليل")


VIDEOS = {
    "فيديو الصف 100%d.MOV": "-c:v libx264 -preset ultrafast",
    "a.mkv": "-c copy",
    "a.avi": "-c:v mjpeg -q:v 5",
    "a.webm": "-vf scale=320:-2 -c:v libvpx -deadline realtime -cpu-used 8 -b:v 1M",
    "a.gif": "-vf scale=320:-2,split[a][b];[a]palettegen[p];[b][p]paletteuse",
    "a.ogv": "-q:v 7",
    "pi-camera.h264": "-preset ultrafast -pix_fmt yuv420p",
    "pi-camera.mjpeg": "-r 30 -q:v 5",
    "10-bit.mov": "-c:v libx265 -preset ultrafast -x265-params log-level=none -pix_fmt yuv420p10le",
    "oblong-pixels.mp4": "-vf scale=320:480,setsar=2 -preset ultrafast",
    "stills-stored-once.mkv": "-vf mpdecimate -fps_mode vfr -preset ultrafast",
    "variable.mp4": "-vf select=not(eq(mod(n\\,5)\\,1)) -fps_mode vfr -preset ultrafast",
}


@pytest.mark.parametrize("name", VIDEOS)
def test_other_containers_give_the_same_text(video, tmp_path, capsys, name):
    made = ffmpeg("-i", video, VIDEOS[name], tmp_path / f"made.{name.rsplit('.')[-1].lower()}")
    assert read(capsys, made.rename(tmp_path / name))[1][0].get("text") == WORD


def test_a_phone_video_is_turned_upright(video, tmp_path, capsys):
    path = ffmpeg("-i", video, "-vf transpose=2 -preset ultrafast", tmp_path / "a.mp4")
    set_display_matrix(path, 0, 1, -1, 0)
    assert read(capsys, path)[1][0]["text"] == WORD


def encoded(suffix, pixels):
    return cv2.imencode(suffix, pixels)[1].tobytes()


def tagged_sideways(pixels):
    jpeg = encoded(".jpg", cv2.rotate(pixels, cv2.ROTATE_90_COUNTERCLOCKWISE))
    exif = b"Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0"
    return jpeg[:2] + b"\xff\xe1" + (len(exif) + 2).to_bytes(2, "big") + exif + jpeg[2:]


def heic(pixels):
    file = io.BytesIO()
    pillow_heif.encode("BGR", pixels.shape[1::-1], pixels.tobytes(), file)
    return file.getvalue()


def cut_out(skin, brightness=1):
    """Black where it is transparent, as most editors save it."""
    pixels = draw_hand(open_bundle().poses["ل"], look=Look(skin=skin), background=None)
    pixels[..., :3] *= brightness
    pixels[pixels[..., 3] == 0] = 0
    return encoded(".png", pixels)


PHOTOS = {
    "phone.heic": heic,
    "صورة جديدة.JPG": lambda pixels: encoded(".jpg", pixels),
    "phone.jpg": tagged_sideways,
    "large.jpg": lambda pixels: encoded(".jpg", cv2.resize(pixels, (4032, 3024))),
    "large-sideways.jpg": lambda pixels: tagged_sideways(cv2.resize(pixels, (8000, 6000))),
    "no-extension": tagged_sideways,
    "grey.png": lambda pixels: encoded(".png", cv2.cvtColor(pixels, cv2.COLOR_BGR2GRAY)),
    "16-bit.png": lambda pixels: encoded(".png", pixels.astype(np.uint16) * 257),
    "light-hand.png": lambda _: cut_out((235, 240, 250)),
    "dark-hand.png": lambda _: cut_out((8, 10, 15), brightness=0),
}


@pytest.mark.parametrize("name", PHOTOS)
def test_photos_of_any_kind_give_the_letter(photo, tmp_path, capsys, name):
    (tmp_path / name).write_bytes(PHOTOS[name](photo))
    assert read(capsys, tmp_path / name)[1][0].get("text") == "ل"


@pytest.mark.parametrize("shape", [(480, 640, 3), (1, 1, 3), (2, 5000, 3)])
def test_a_photo_without_a_hand_gives_no_text(photo, tmp_path, capsys, shape):
    cv2.imwrite(str(tmp_path / "hand.png"), photo)
    cv2.imwrite(str(tmp_path / "wall.png"), np.full(shape, 128, np.uint8))
    status, results = read(capsys, tmp_path / "hand.png", tmp_path / "wall.png")
    assert (status, [result["text"] for result in results]) == (0, ["ل", ""])


@pytest.mark.parametrize(
    ("name", "text"), [("phone.heic", "ل"), ("pi-camera.h264", "ش"), ("pi-camera.mjpeg", "ش")]
)
def test_real_files_from_phones_and_cameras(data, capsys, name, text):
    status, (result,) = read(capsys, data / "faults/files" / name)
    assert (status, result["text"]) == (0, text)


def test_a_real_damaged_video_gives_no_part_of_its_word(data):
    result = harf("read", data / "faults/files/damaged.mkv")
    assert (result.returncode, result.stdout) == (1, "")
    assert result.stderr.count("\n") == 1 and "is damaged" in result.stderr


@pytest.mark.parametrize("name", ["a.mkv", "a.avi", "a.gif", "a.mp4"])
def test_half_a_video_is_refused(video, tmp_path, capsys, name):
    path = ffmpeg("-i", video, "-s 160x120" + " -movflags faststart" * name.endswith("mp4"), tmp_path / name)
    path.write_bytes(path.read_bytes()[: path.stat().st_size * 2 // 3])
    status, (result,) = read(capsys, path)
    assert status == 1 and "cut short" in result["error"]


def test_a_copy_that_broke_off_at_full_length_is_refused(video, tmp_path, capsys):
    path = ffmpeg("-i", video, "-c copy", tmp_path / "a.mkv")
    content = path.read_bytes()
    path.write_bytes(content[: len(content) // 2].ljust(len(content), b"\0"))
    assert "cut short" in read(capsys, path)[1][0]["error"]


def test_a_video_with_a_hole_is_not_read_in_part(video, tmp_path, capsys):
    path = ffmpeg("-i", video, "-c:v libx264", tmp_path / "a.mp4")
    content = bytearray(path.read_bytes())
    content[len(content) // 3 : len(content) // 2] = bytes(len(content) // 2 - len(content) // 3)
    path.write_bytes(content)
    status, (result,) = read(capsys, path)
    assert status == 1 and "is damaged" in result["error"] and "text" not in result


def test_each_bad_file_gets_one_sentence_and_the_rest_are_read(video, photo, tmp_path):
    bad = {
        "missing.mp4": (None, "no file"),
        "empty.mp4": (b"", "empty"),
        "half.mp4": (video.read_bytes()[:20000], "cut short"),
        "half.jpg": (encoded(".jpg", photo)[:6000], "damaged"),
        "half.png": (encoded(".png", photo)[:6000], "damaged"),
        "notes.txt": (b"some notes\n" * 500, "not a video"),
        "noise.mp4": (np.random.default_rng(0).bytes(5000), "not a video"),
        "phone.jpg": (b"\0\0\0\x18ftypheic" + bytes(100), "not a picture"),
        "huge.png": (encoded(".png", np.zeros((9000, 9000), np.uint8)), "megapixels"),
        "huge.jpg": (encoded(".jpg", np.zeros((9000, 9000), np.uint8)), "megapixels"),
    }
    for name, (content, _) in bad.items():
        if content is not None:
            (tmp_path / name).write_bytes(content)
    result = harf("read", *(tmp_path / name for name in bad), tmp_path, video)
    causes = [cause for _, cause in bad.values()] + ["folder"]
    for cause, line in zip(causes, result.stderr.splitlines(), strict=True):
        assert cause in re.sub(r"/\S+", "", line)  # not in the file's name
    assert (result.returncode, result.stdout) == (1, f"{video}\t{WORD}\n")


def test_a_damaged_bundle_gets_one_sentence(video, tmp_path):
    (tmp_path / "a.harf").write_bytes(DEFAULT_BUNDLE.read_bytes()[:100_000])
    result = harf("read", video, "--model", tmp_path / "a.harf")
    assert result.returncode == 1 and result.stderr.count("\n") == 1
    assert "damaged" in result.stderr.replace(str(tmp_path), "")  # the folder is named after this test


def loaded_by(program):
    """The packages that a program has imported by its end."""
    report = "import atexit, sys; atexit.register(lambda: print(*sys.modules, file=sys.stderr))"
    result = subprocess.run([sys.executable, "-c", f"{report}\n{program}"], capture_output=True, check=True)
    return set(result.stderr.decode().split())


def test_help_loads_no_heavy_library():
    loaded = loaded_by("from harf.commands.cli import main; main(['--help'])")
    assert "harf" in loaded and not loaded & {"numpy", "cv2", "flask", "av", "PIL", "pillow_heif"}
    assert "read the fingerspelling" in harf("--help").stdout


def test_a_library_is_loaded_only_for_a_file_that_needs_it(video, photo, tmp_path):
    cv2.imwrite(str(tmp_path / "a.jpg"), photo)
    libraries = {"av", "PIL", "pillow_heif"}
    assert not loaded_by("import harf.commands.run") & libraries
    for path, needed in ((video, "av"), (tmp_path / "a.jpg", "PIL")):
        program = f"from harf.commands.cli import main; main(['read', {str(path)!r}])"
        assert loaded_by(program) & libraries == {needed}
