import os
import sys
from pathlib import Path

import cv2
import numpy as np
import pytest
from PIL import Image

from harf.core.errors import InputError
from harf.media.recordings import VIDEO_SUFFIXES, read_video
from tests.media.making import UPRIGHT, corners, ffmpeg, frames_of, set_display_matrix

pytestmark = pytest.mark.filterwarnings("error")

H264 = "-c:v libx264 -pix_fmt yuv420p"
HEVC = "-c:v libx265 -x265-params log-level=none"
KINDS = {
    "a.mp4": H264,
    "10-bit.mov": f"{HEVC} -pix_fmt yuv420p10le",
    "hdr.mov": f"{HEVC} -pix_fmt yuv420p10le -color_trc arib-std-b67 -color_primaries bt2020",
    "prores.mov": "-c:v prores",
    "browser.mp4": f"{H264} -g 10 -movflags frag_keyframe+empty_moov",
    "browser.webm": "-c:v libvpx -deadline realtime -live 1",
    "b-frames.avi": H264,
    "uncompressed.avi": "-c:v rawvideo -pix_fmt bgr24",
    "bottom-up.avi": "-vf vflip -c:v rawvideo -pix_fmt bgr24 -flipped_raw_rgb 1",
    "piped.avi": "-seekable 0 -q:v 3",
    "interlaced.mts": f"{H264} -flags +ildct+ilme",
    "padded.mpg": "-c:v mpeg2video -b:v 2M -minrate 2M -maxrate 2M -bufsize 1M",
    "windows-title.avi": "-q:v 3 -metadata title=" + os.fsdecode("درس".encode("cp1256")),
    "a.wmv": "-q:v 3",
    "a.flv": "-q:v 3",
    "a.h264": H264,
    "a.hevc": HEVC,
}


@pytest.mark.parametrize("name", KINDS)
def test_each_kind_gives_every_frame_at_its_time(clip, tmp_path, capfd, name):
    path = ffmpeg("-i", clip, KINDS[name], tmp_path / name)
    capfd.readouterr()
    frames, source = frames_of(path), cv2.VideoCapture(str(clip))
    assert path.suffix in VIDEO_SUFFIXES
    assert [frame.time for frame in frames] == pytest.approx(np.arange(50) / 25, abs=0.002)
    assert max(cv2.absdiff(frame.pixels, source.read()[1]).mean() for frame in frames) < 5
    assert capfd.readouterr().err == ""


@pytest.mark.parametrize(("name", "options"), [("a.mjpeg", ""), ("a.hevc", f"{HEVC}:vui-timing-info=0")])
def test_a_raw_stream_that_states_no_rate_plays_at_30_frames_a_second(clip, tmp_path, name, options):
    frames = frames_of(ffmpeg("-i", clip, options, tmp_path / name))
    assert [frame.time for frame in frames] == pytest.approx(np.arange(50) / 30)


@pytest.mark.parametrize("name", ["a.mp4", "a.mkv"])
@pytest.mark.parametrize(
    "codec",
    [f"{H264} -x264-params open-gop=1:scenecut=0:b-adapt=0", f"{HEVC}:open-gop=1", "-c:v mpeg4 -bf 2"],
)
def test_a_video_trimmed_within_an_open_gop_is_sound(clip, tmp_path, codec, name):
    whole = ffmpeg("-i", clip, codec, "-g 10", tmp_path / "whole.mp4")
    frames = frames_of(ffmpeg("-ss 0.6 -i", whole, "-c copy", tmp_path / name))
    assert frames[0].time == 0
    assert 35 <= len(frames) <= (35 if name == "a.mp4" else 42)  # an edit list hides the lead-in
    assert np.array_equal(frames[-1].pixels, frames_of(whole)[-1].pixels)


def test_a_video_that_begins_between_keyframes_starts_at_the_next(clip, tmp_path):
    whole = ffmpeg("-i", clip, "-c:v libvpx -g 10 -keyint_min 10", tmp_path / "whole.webm")
    assert len(frames_of(ffmpeg("-i", whole, "-ss 0.2 -c copy -copyinkf", tmp_path / "a.webm"))) == 40


@pytest.mark.parametrize("name", ["a.mp4", "a.mkv", "a.avi", "a.flv", "a.wmv", "a.mts"])
def test_sound_may_outlast_the_picture(clip, tmp_path, name):
    assert len(frames_of(ffmpeg("-i", clip, "-f lavfi -i sine=d=5", tmp_path / name))) == 50


@pytest.mark.parametrize(
    ("matrix", "stored"),
    [
        ((-1, 0, 0, 1), "hflip"),
        ((1, 0, 0, -1), "vflip"),
        ((-1, 0, 0, -1), "hflip,vflip"),
        ((0, 1, -1, 0), "transpose=cclock"),
        ((0, -1, 1, 0), "transpose=clock"),
        ((0, 1, 1, 0), "transpose=cclock_flip"),
        ((0, -1, -1, 0), "transpose=clock_flip"),
        ((0, 1, -1, 0), "transpose=cclock,scale=32:96,setsar=2"),
    ],
)
def test_a_turned_or_mirrored_video_comes_upright(card, tmp_path, matrix, stored):
    path = ffmpeg("-loop 1 -i", card, f"-frames:v 3 -vf {stored}", H264, tmp_path / "a.mp4")
    set_display_matrix(path, *matrix)
    assert [(frame.pixels.shape, corners(frame.pixels)) for frame in read_video(path)] == [
        ((64, 96, 3), UPRIGHT)
    ] * 3


@pytest.mark.parametrize("name", ["a.mp4", "a.mkv", "a.h264"])
def test_oblong_pixels_are_made_square(card, tmp_path, name):
    path = ffmpeg("-loop 1 -i", card, "-frames:v 9 -vf scale=48:64,setsar=2", H264, tmp_path / name)
    assert {frame.pixels.shape for frame in read_video(path)} == {(64, 96, 3)}


@pytest.mark.parametrize(
    "options",
    [
        "-pix_fmt yuvj420p",
        "-pix_fmt yuv420p -vf scale=out_color_matrix=bt709 -colorspace bt709",
        "-pix_fmt yuv420p10le -vf scale=out_range=full -color_range pc",
    ],
)
def test_colours_follow_the_stated_range_and_matrix(tmp_path, options):
    cv2.imwrite(str(tmp_path / "a.png"), np.full((64, 64, 3), (40, 90, 220), np.uint8))
    (frame,) = read_video(ffmpeg("-i", tmp_path / "a.png", options, tmp_path / "a.mp4"))
    assert frame.pixels[32, 32].tolist() == pytest.approx([40, 90, 220], abs=4)


def test_frames_keep_the_first_size_and_their_own_shape(card, tmp_path):
    parts = [
        ffmpeg(
            "-loop 1 -i", card, f"-frames:v 5 -vf scale={size},setsar=1", H264, tmp_path / "part.h264"
        ).read_bytes()
        for size in ("96:64", "192:128", "64:128")
    ]
    (tmp_path / "a.h264").write_bytes(b"".join(parts))
    frames = [frame.pixels for frame in read_video(tmp_path / "a.h264")]
    assert [pixels.shape for pixels in frames] == [(64, 96, 3)] * 15
    assert corners(frames[7]) == corners(frames[12][:, 32:64]) == UPRIGHT
    assert not frames[12][:, :32].any() and not frames[12][:, 64:].any()


def test_a_frame_that_is_stored_once_lasts_as_long_as_it_is_shown(tmp_path):
    first, *rest = (Image.new("L", (16, 16), level) for level in (0, 50, 100, 150, 200))
    first.save(tmp_path / "a.gif", save_all=True, append_images=rest, duration=[40, 40, 500, 40, 300])
    frames = frames_of(tmp_path / "a.gif")
    assert [frame.pixels.max() for frame in frames] == [0, 50, *[100] * 5, 150, *[200] * 3]
    times = [0, 0.04, 0.08, 0.18, 0.28, 0.38, 0.48, 0.58, 0.62, 0.72, 0.82]
    assert [frame.time for frame in frames] == pytest.approx(times)


@pytest.mark.parametrize(("name", "options"), [("a.gif", ""), ("a.mov", "-c:v png")])
@pytest.mark.parametrize("level", [0, 255])
def test_a_transparent_video_gets_a_background_that_contrasts(tmp_path, name, options, level):
    bgra = np.full((32, 32, 4), level, np.uint8)
    bgra[:, :16, 3], bgra[:, 16:, 3] = 255, 0
    cv2.imwrite(str(tmp_path / "a.png"), bgra)
    if name == "a.gif":
        options = "-vf split[a][b];[a]palettegen[p];[b][p]paletteuse"
    (frame,) = read_video(ffmpeg("-i", tmp_path / "a.png", options, tmp_path / name))
    assert (frame.pixels[:, :16] == level).all() and abs(frame.pixels[:, 16:].mean() - level) > 150


@pytest.mark.parametrize(("name", "options"), [("a.mp4", "-disposition:0 attached_pic"), ("a.mkv", "")])
def test_cover_art_is_not_taken_for_the_video(clip, card, tmp_path, name, options):
    path = ffmpeg("-i", card, "-i", clip, "-map 0 -map 1 -c:0 png", options, tmp_path / name)
    assert [frame.pixels.shape for frame in read_video(path)] == [(120, 160, 3)] * 50


@pytest.mark.parametrize("cover", ["-map 1", "-map 1 -map 0 -c:v png -disposition:v attached_pic"])
def test_sound_alone_is_not_a_video(card, tmp_path, cover):
    with pytest.raises(InputError, match="not a video"):
        frames_of(ffmpeg("-i", card, "-f lavfi -i sine=d=1", cover, tmp_path / "a.m4a"))


@pytest.mark.skipif(sys.platform != "linux", reason="other systems forbid some of these names")
@pytest.mark.parametrize(
    "name",
    [
        "درس أول.AVI",
        "a%d.jpg",
        "a*.png",
        "concat:other.avi",
        "file:other.avi",
        "-",
        "a.m3u8",
        "\udccf\udcd1.avi",
    ],
)
def test_a_name_is_only_a_name(clip, tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    for other in ("other.avi", "a1.jpg"):
        ffmpeg("-i", clip, "-frames:v 1", tmp_path / other)
    Path(name).write_bytes(clip.read_bytes())
    assert len(frames_of(Path(name))) == 50


@pytest.mark.parametrize("name", ["a.mp4", "a.m3u8", "a.ffconcat"])
@pytest.mark.parametrize(
    "playlist",
    [
        "ffconcat version 1.0\nfile other.ts\n",
        "#EXTM3U\n#EXT-X-TARGETDURATION:2\n#EXTINF:2,\n{folder}/other.ts\n#EXT-X-ENDLIST\n",
    ],
)
def test_a_playlist_is_not_followed(clip, tmp_path, monkeypatch, name, playlist):
    monkeypatch.chdir(tmp_path)
    ffmpeg("-i", clip, tmp_path / "other.ts")
    (tmp_path / name).write_text(playlist.format(folder=tmp_path))
    with pytest.raises(InputError, match="not a video"):
        frames_of(tmp_path / name)


@pytest.mark.parametrize("name", ["a.avi", "a.mjpeg"])
def test_too_many_pixels_are_refused(tmp_path, name):
    Image.new("L", (8200, 8200)).save(tmp_path / "a.jpg")
    with pytest.raises(InputError, match="more than 65 megapixels"):
        next(read_video(ffmpeg("-i", tmp_path / "a.jpg", "-c copy", tmp_path / name)))


def test_no_real_clip_is_refused(data):
    """The first frame, which follows the check of every packet, and all of the shorter clips."""
    paths = sorted(path for path in (data / "clips").rglob("*") if path.suffix in VIDEO_SUFFIXES)
    assert len(paths) > 400
    for path in paths:
        frames = read_video(path)
        assert next(frames).time == 0
        if path.stat().st_size < 100_000:
            assert all(frame.time > 0 for frame in frames)
