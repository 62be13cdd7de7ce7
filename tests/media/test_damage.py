"""A damaged video is refused, or gives exactly the frames of the sound one."""

import numpy as np
import pytest

from harf.core.errors import InputError
from harf.media.recordings import read_video
from tests.media.making import ffmpeg, frames_of

H264 = "-c:v libx264 -pix_fmt yuv420p -threads 1"
HEVC = "-c:v libx265 -x265-params log-level=none"
SOUND = "-f lavfi -i sine=d=2"
CUT = {
    "cut": lambda content, start, end: content[:start],
    "never finished": lambda content, start, end: content[:start].ljust(len(content), b"\0"),
}
HOLES = {
    "zeros": lambda content, start, end: content[:start] + bytes(end - start) + content[end:],
    "noise": lambda content, start, end: (
        content[:start] + np.random.default_rng(start).bytes(end - start) + content[end:]
    ),
    "gap": lambda content, start, end: content[:start] + content[end:],
}
ALL = CUT | HOLES
KINDS = {  # each with the damage that it can show; docs/commands.md lists the rest
    "h264.mp4": (f"{SOUND} {H264} -movflags faststart", ALL),
    "index-last.mov": (H264, ALL),
    "fragments.mp4": (f"{H264} -g 10 -movflags frag_keyframe+empty_moov", ALL),
    "hevc.mp4": (f"{HEVC} -movflags faststart", CUT | {"zeros": HOLES["zeros"]}),
    "av1.mp4": ("-c:v libaom-av1 -usage realtime -cpu-used 8 -movflags faststart", CUT),
    "mpeg4.mp4": ("-c:v mpeg4 -q:v 4 -movflags faststart", ALL),
    "h264.mkv": (f"{SOUND} {H264}", ALL),
    "vp9.webm": ("-c:v libvpx-vp9 -deadline realtime -cpu-used 8", ALL),
    "browser.webm": ("-vf noise=alls=20:allf=t -c:v libvpx -deadline realtime -b:v 1M -live 1", ALL),
    "mjpeg.avi": ("-c:v mjpeg -q:v 5", ALL),
    "mpeg4.avi": (f"{SOUND} -c:v mpeg4 -q:v 4", ALL),
    "h264.mts": (f"{SOUND} {H264}", ALL),
    "mpeg2.mpg": ("-c:v mpeg2video -q:v 4", ALL),
    "h264.flv": (f"{SOUND} {H264}", CUT),
    "a.gif": ("", CUT | {"zeros": HOLES["zeros"]}),
    "a.h264": (f"{H264} -bf 0", {"never finished": CUT["never finished"], "zeros": HOLES["zeros"]}),
    "a.mjpeg": ("-q:v 5", CUT),
}


def pixels_of(path):
    try:
        return np.array([frame.pixels for frame in read_video(path)])
    except InputError as error:
        assert str(error).startswith(f"{path} is damaged")
        return None


@pytest.mark.parametrize("name", KINDS)
def test_damage_is_refused_in_silence_unless_it_changes_nothing(clip, tmp_path, capfd, caplog, name):
    options, damages = KINDS[name]
    path = ffmpeg("-i", clip, options, tmp_path / name)
    capfd.readouterr()
    content, sound = path.read_bytes(), pixels_of(path)
    assert len(sound) >= 25
    missed = []
    for kind, damage in damages.items():
        for percent in range(23, 80, 8):
            start = (
                len(content) * percent // 100 | 1
            )  # odd, so never between two packets of a transport stream
            path.write_bytes(damage(content, start, start + len(content) // 10))
            if (pixels := pixels_of(path)) is not None and not np.array_equal(pixels, sound):
                missed.append((kind, percent))
    # Few formats have checksums, so at one place or another damage may happen to look like video.
    assert len({percent for _, percent in missed}) <= 1, missed
    assert (capfd.readouterr().err, caplog.messages) == ("", [])


@pytest.mark.parametrize("name", ["a.mp4", "a.mkv", "a.avi", "a.gif"])
def test_a_cut_is_refused_before_the_first_frame(clip, tmp_path, name):
    path = ffmpeg("-i", clip, "-movflags faststart" * (name == "a.mp4"), tmp_path / name)
    path.write_bytes(path.read_bytes()[: path.stat().st_size * 4 // 5])
    with pytest.raises(InputError, match="damaged or cut short"):
        next(read_video(path))


@pytest.mark.parametrize("frame", [25, 49])
def test_a_frame_that_cannot_be_decoded_is_named_by_its_time(clip, tmp_path, frame):
    pictures = clip.read_bytes().split(b"\xff\xd8")
    pictures[frame + 1] = b"?" * len(pictures[frame + 1])
    (tmp_path / "a.avi").write_bytes(b"\xff\xd8".join(pictures))
    with pytest.raises(InputError, match=f"damaged after {(frame - 1) / 25:.1f} s"):
        frames_of(tmp_path / "a.avi")


def test_a_raw_stream_that_stops_within_a_frame_is_refused(clip, tmp_path):
    path = ffmpeg("-i", clip, H264, "-g 1 -qp 10", tmp_path / "a.h264")
    path.write_bytes(path.read_bytes()[:-400])
    with pytest.raises(InputError, match="damaged after"):
        frames_of(path)


def test_damage_to_a_last_frame_is_noticed(clip, tmp_path):
    path = ffmpeg("-i", clip, "-c:v mpeg4 -g 1 -q:v 2 -movflags faststart", tmp_path / "a.mp4")
    path.write_bytes(path.read_bytes()[:-400] + bytes(400))
    with pytest.raises(InputError, match=r"damaged after 1\.9 s"):
        frames_of(path)


def test_a_cut_between_two_clusters_is_refused(clip, tmp_path):
    path = ffmpeg("-i", clip, "-cluster_time_limit 400", tmp_path / "a.mkv")
    path.write_bytes(path.read_bytes().rpartition(bytes.fromhex("1f43b675"))[0])
    with pytest.raises(InputError, match="cut short"):
        frames_of(path)


def test_a_lost_cluster_is_refused_though_every_other_frame_decodes(clip, tmp_path):
    path = ffmpeg("-i", clip, "-c copy -cluster_time_limit 400", tmp_path / "a.mkv")
    cluster = bytes.fromhex("1f43b675")
    parts = path.read_bytes().split(cluster)
    middle = len(parts) // 2
    path.write_bytes(cluster.join(parts[:middle]) + bytes(4) + cluster.join(parts[middle:]))
    with pytest.raises(InputError, match="damaged"):
        frames_of(path)


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("a.mkv", ""),
        ("a.flv", ""),
        ("a.ogv", ""),
        ("a.mp4", "-g 5 -bf 0 -movflags frag_keyframe+empty_moov"),
        ("transparent.webm", "-c:v libvpx -pix_fmt yuva420p -auto-alt-ref 0"),
    ],
)
def test_a_pause_is_no_damage(clip, tmp_path, name, options):
    pause = "-vf format=yuva420p,noise=c3s=60:c3f=t,select='not(between(n,10,29))'"  # with a noisy alpha
    path = ffmpeg("-i", clip, pause, "-fps_mode vfr", options, tmp_path / name)
    assert frames_of(path)[-1].time == pytest.approx(49 / 25, abs=0.1)


def test_a_phones_private_data_after_the_video_is_no_damage(clip, tmp_path):
    path = ffmpeg("-i", clip, tmp_path / "a.mp4")
    path.write_bytes(path.read_bytes() + b"private " * 2000 + bytes(10_000))
    assert len(frames_of(path)) == 50
