from dataclasses import replace
from random import Random

import cv2
import keras
import numpy as np
import pytest

from harf.core.errors import InputError
from harf.drawing.picture import draw_hand
from harf.models.bundle import MEDIAPIPE_LITE
from harf.models.tflite import TFLiteNetwork
from harf_training.distillation import crops, fitting
from harf_training.distillation.originals import ORIGINALS, fetch
from harf_training.distillation.pack import Pack
from harf_training.distillation.reading import read_original
from harf_training.distillation.replay import load_replay
from harf_training.distillation.shapes import untrained
from harf_training.distillation.soap import Soap
from harf_training.distillation.students import LandmarkStudent
from harf_training.distillation.weights import hand_weights

COURSE = fitting.Course(steps=24, batch_size=8, peak_rate=2e-3, workers=1)


def test_a_saved_replay_answers_as_googles_file_does(tmp_path, poses):
    read_original(ORIGINALS["landmarks"]).save(tmp_path / "lite.npz")
    picture = draw_hand(poses["ش"], (224, 224)).astype(np.float32)
    wanted = TFLiteNetwork(fetch(ORIGINALS["landmarks"])).run(picture[..., ::-1] / 255)["Identity"]
    np.testing.assert_allclose(
        load_replay(tmp_path / "lite.npz")(picture[None])["points"][0], wanted, atol=0.2
    )


@pytest.fixture(scope="module")
def tiny(pack_file):
    return untrained("landmarks-32", Pack(pack_file), pictures=8)


def test_a_smaller_student_starts_close_to_its_original(pack_file):
    pack, original = Pack(pack_file), read_original(ORIGINALS["landmarks"])
    student = untrained("landmarks-112", pack, pictures=96)
    pictures, answers = crops.make_crops(pack, 24, Random(1))
    errors = []
    for network in (student, replace(original, side=112), original):
        sized = np.array([cv2.resize(picture, (network.side,) * 2) for picture in pictures], np.float32)
        points = np.reshape(network(sized)["points"], (-1, 21, 3)) / (112 if network is student else 224)
        errors.append(
            np.average(abs(points - answers["points"])[..., :2].mean((1, 2)), None, answers["weight"])
        )
    matched, merely_shrunk, whole = errors
    assert matched < (merely_shrunk + whole) / 2


def test_soap_solves_what_correlated_inputs_keep_adam_from():
    generator = np.random.default_rng(0)
    inputs = (generator.normal(size=(200, 12)) * 0.03 + generator.normal(size=(200, 1))).astype(np.float32)
    wanted, losses = inputs @ generator.normal(size=(12, 3)).astype(np.float32), []
    for optimiser in (Soap(0.05), keras.optimizers.Adam(0.05)):
        weights = keras.Variable(np.zeros((3, 12), np.float32))
        for step in range(100):
            errors = inputs @ weights.numpy().T - wanted
            optimiser.learning_rate = 0.1 * (1 - step / 100)
            optimiser.apply([keras.ops.convert_to_tensor(errors.T @ inputs)], [weights])
            if isinstance(optimiser, Soap) and step % 10 == 0:
                optimiser.turn()
        losses.append(np.mean(errors**2))
    assert losses[0] < losses[1] / 10


def test_an_interrupted_course_resumes_and_its_student_has_learned(tiny, pack_file, tmp_path, monkeypatch):
    starts, steps, save = {"tiny": tiny}, [], fitting._save

    def save_then_stop_once(model, *arguments):
        save(model, *arguments)
        steps.append(int(model.optimizer.iterations.numpy()))
        if len(steps) == 1:
            raise KeyboardInterrupt

    for name, value in {"_ROUND": 12, "_SAVE_SECONDS": 0, "_save": save_then_stop_once}.items():
        monkeypatch.setattr(fitting, name, value)
    with pytest.raises(KeyboardInterrupt):
        fitting.train(starts, pack_file, COURSE, tmp_path)
    with pytest.raises(InputError, match="other students or options"):
        fitting.train(starts, pack_file, replace(COURSE, steps=25), tmp_path)
    fitting.train(starts, pack_file, COURSE, tmp_path)
    assert steps == [10, 22, 24] and [path.name for path in tmp_path.iterdir()] == ["tiny.npz"]

    pictures, answers = crops.make_crops(Pack(pack_file), 32, Random(1))
    before, after = (
        float(LandmarkStudent(student, "float32")({"pictures": pictures, **answers})["points"])
        for student in (starts["tiny"], load_replay(tmp_path / "tiny.npz"))
    )
    assert after < before


def test_a_palm_student_is_trained_until_its_time_is_up(pack_file, tmp_path, monkeypatch):
    monkeypatch.setattr(fitting, "_ROUND", 1)
    start = untrained("palm-96", Pack(pack_file))
    course = replace(COURSE, steps=10**6, batch_size=1, seconds=0)
    fitting.train({"palm": start}, pack_file, course, tmp_path)
    assert load_replay(tmp_path / "palm.npz").digest != start.digest


def test_weights_are_named_after_their_landmark_network(tiny, tmp_path):
    for side in (96, 128):
        replace(tiny, side=side).save(tmp_path / f"{side}.npz")
    small, large = (hand_weights(landmarks=tmp_path / f"{side}.npz").network for side in (96, 128))
    assert len({small.id, large.id, MEDIAPIPE_LITE.id}) == 3 and hand_weights().network == MEDIAPIPE_LITE
    with_tracker = hand_weights(tracker=tmp_path / "96.npz").network
    assert with_tracker.id == MEDIAPIPE_LITE.id and with_tracker.credits == small.credits
    assert any("ArSL2018" in line for line in small.credits)
    with pytest.raises(InputError, match="not a palm network"):
        hand_weights(palm=tmp_path / "96.npz")
    (tmp_path / "cut.npz").write_bytes((tmp_path / "96.npz").read_bytes()[:999])
    with pytest.raises(InputError, match="holds no network"):
        hand_weights(landmarks=tmp_path / "cut.npz")
