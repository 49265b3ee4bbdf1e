import json
from fractions import Fraction

import av
import cv2
import numpy as np
import pytest

from app.devices.clips import open_clip, readable_frames
from app.devices.recording import Recorder
from app.models.errors import InputError
from app.models.frames import Frame, Intrinsics
from app.models.geometry import from_pose
from app.models.images import write_image

COUNT = 40


def picture(number):
    """Its number in binary stripes, with a white mark at the top left and noise below."""
    bgr = np.zeros((48, 64, 3), np.uint8)
    bgr[16:32] = 255 * np.unpackbits(np.uint8([number])).repeat(8)[:, None]
    bgr[:8, :8] = 255
    bgr[40:] = np.random.default_rng(number).integers(0, 255, (8, 64, 3))
    return bgr


def number_of(frame):
    return int(np.packbits(frame.bgr[24, 4::8, 1] > 127)[0])


def write_video(path, codec="libx264", times_ms=None, rotation=0, **options):
    with av.open(str(path), "w", container_options=options) as container:
        stream = container.add_stream(codec, rate=25, options={"g": "12", "threads": "1"})
        stream.cctx.width, stream.cctx.height = 64, 48
        stream.cctx.pix_fmt = "yuvj420p" if codec == "mjpeg" else "yuv420p"
        if times_ms is not None:
            stream.cctx.time_base = stream.time_base = Fraction(1, 1000)
        if rotation:
            stream.set_display_rotation(rotation)
        for k in range(COUNT):
            frame = av.VideoFrame.from_ndarray(picture(k), format="bgr24")
            frame.pts = k if times_ms is None else int(times_ms[k])
            container.mux(stream.encode(frame))
        container.mux(stream.encode())
    return path


@pytest.mark.parametrize(
    ("name", "codec"),
    [
        ("柑橘.MP4", "libx264"),
        ("a.mkv", "libx264"),
        ("a.ts", "libx264"),
        ("a.avi", "libx264"),
        ("a.avi", "mpeg4"),
        ("a.avi", "mjpeg"),
        ("a.mpg", "mpeg2video"),
    ],
)
def test_a_video_gives_the_frame_asked_for_in_any_order(tmp_path, name, codec):
    clip = open_clip([write_video(tmp_path / name, codec)])
    assert (len(clip), clip.problem) == (COUNT, None)
    order = [*range(COUNT), 3, 3, 2, 30, 12, 11, COUNT - 1, 0, 25]
    assert [number_of(clip.read(k)) for k in order] == order
    assert clip.read(25).time_s == pytest.approx(1.0)


def test_uneven_time_stamps_are_kept(tmp_path):
    times_ms = np.cumsum(np.random.default_rng(0).integers(10, 90, COUNT))
    clip = open_clip([write_video(tmp_path / "a.mkv", times_ms=times_ms)])
    assert clip.times_s == pytest.approx((times_ms - times_ms[0]) / 1000)


def test_a_phone_video_is_turned_upright(tmp_path):
    bgr = open_clip([write_video(tmp_path / "a.mp4", rotation=-90)]).read(0).bgr
    assert bgr.shape == (64, 48, 3)
    assert bgr[:6, -6:].min() > 200


@pytest.mark.parametrize(
    ("name", "options"), [("a.mp4", {"movflags": "faststart"}), ("a.mkv", {}), ("a.avi", {})]
)
def test_a_cut_video_gives_what_is_left_and_says_so(tmp_path, name, options):
    path = write_video(tmp_path / name, "mpeg4", **options)
    path.write_bytes(path.read_bytes()[: path.stat().st_size * 8 // 10])
    warnings = []
    numbers = [number_of(frame) for frame in readable_frames(open_clip([path]), warnings.append)]
    assert 5 < len(numbers) < COUNT
    assert numbers == list(range(len(numbers)))
    assert name in warnings[0]
    assert "cut short" in warnings[0]


@pytest.mark.parametrize("content", [b"", b"not a video" * 99, None])
def test_an_unusable_video_is_refused_by_name(tmp_path, content):
    path = write_video(tmp_path / "bad.mp4")
    path.write_bytes(path.read_bytes()[:2000] if content is None else content)
    with pytest.raises(InputError, match=r"bad\.mp4"):
        open_clip([path])


def test_a_folder_goes_on_past_a_damaged_photo(tmp_path):
    for k in 1, 2, 10:
        write_image(tmp_path / f"{k}.png", picture(k))
    (tmp_path / "3.jpg").write_bytes(b"junk")
    clip, warnings = open_clip([tmp_path]), []
    assert [number_of(frame) for frame in readable_frames(clip, warnings.append)] == [1, 2, 10]
    assert clip.times_s is None
    assert ["3.jpg" in warning for warning in warnings] == [True]


def test_nothing_to_show_or_a_mixture_is_refused(tmp_path):
    with pytest.raises(InputError, match="no images"):
        open_clip([tmp_path])
    with pytest.raises(InputError, match="no such file"):
        open_clip([tmp_path / "gone.jpg"])
    with pytest.raises(InputError, match="one video"):
        open_clip([write_video(tmp_path / "a.mp4"), tmp_path])


@pytest.mark.parametrize(("colour", "depth"), [("7_Color.jpg", "7_depth.png"), ("rgb/7.png", "depth/7.png")])
def test_depth_images_pair_with_their_photos(tmp_path, colour, depth):
    counts = np.full((48, 64), 450, np.uint16)
    counts[0] = 0
    write_image(tmp_path / colour, picture(0))
    write_image(tmp_path / depth, counts)
    (tmp_path / "intrinsics.json").write_text(json.dumps({"fx": 50, "fy": 51, "cx": 32, "cy": 24}))
    clip = open_clip([tmp_path])
    frame = clip.read(0)
    assert (len(clip), frame.intrinsics) == (1, Intrinsics(50, 51, 32, 24))
    assert np.isnan(frame.depth_m[0]).all()
    assert frame.depth_m[1:] == pytest.approx(0.45)
    cv2.imwrite(str(tmp_path / depth), counts.astype(np.uint8))
    with pytest.raises(InputError, match="16-bit"):
        clip.read(0)


def record(folder, count=6):
    rng = np.random.default_rng(0)
    frames = []
    recorder = Recorder(folder)
    for k in range(count):
        depth_m = rng.uniform(0.3, 2, (47, 63)).astype(np.float32)
        depth_m[k] = np.nan
        bgr = rng.integers(0, 256, (47, 63, 3), np.uint8)
        lens, pose = Intrinsics(*rng.uniform(9, 99, 4)), from_pose(rng.normal(size=6))
        frames.append(
            Frame(bgr, 1e5 + k / 29.97, k, None if k == 2 else depth_m, lens, pose, rng.normal(size=6), k > 3)
        )
        recorder.add(frames[-1])
    return frames, recorder


def test_a_recording_replays_bit_for_bit(tmp_path):
    frames, recorder = record(tmp_path / "录像")
    recorder.close()
    clip = open_clip([tmp_path / "录像" / "colour.nut"])
    assert (len(clip), clip.problem) == (6, None)
    for k in 5, 0, 1, 2, 3, 4, 1:
        replayed = clip.read(k)
        assert replayed.name == clip.name
        for field in "bgr", "time_s", "depth_m", "intrinsics", "base_T_camera", "joints_rad", "lamplit":
            np.testing.assert_array_equal(getattr(replayed, field), getattr(frames[k], field))
    with pytest.raises(InputError, match="not empty"):
        Recorder(tmp_path / "录像")


def test_a_recording_that_was_never_closed_keeps_nearly_all_its_frames(tmp_path):
    frames, recorder = record(tmp_path, 12)
    clip = open_clip([tmp_path])
    assert len(clip) >= 10
    np.testing.assert_array_equal(clip.read(9).depth_m, frames[9].depth_m)
    recorder.close()
