"""Continuous spelling, which no real footage shows, by the drawn hand. These figures are synthetic."""

import numpy as np

from benchmarks.accuracy.bench import Row
from harf.core.events import Letter
from harf.drawing.animation import Animation
from harf.drawing.picture import SKIN_TONES, Look, Placement
from harf.recognition.reader import SEGMENTERS
from harf.recognition.reader.moving import MovingSignGuard
from harf.recognition.reader.observation import Observation
from harf_training.hands.finding import find_hands, thin_out
from harf_training.hands.poses import choose_poses

WORDS, POSE_SETS, PICTURES_A_POSE = 200, 4, 16


def drawn(bench):
    """200 drawn words with doubles, 2 letters a second, in poses from pictures that training skipped"""
    pose_sets = list(_unseen_poses(bench))
    for fps, target in ((30, 0.03), (10, 0.06)):
        errors, letters, waits = dict.fromkeys(SEGMENTERS, 0), 0, []
        for word, animation, frames in drawn_words(bench.signs, pose_sets, WORDS, fps, seed=0):
            seen = observe(bench.pipeline, frames)
            letters += len(word)
            for name, segmenter in SEGMENTERS.items():
                written = segment(segmenter(), MovingSignGuard(bench.bundle.vocabulary.moving_shapes), seen)
                errors[name] += edit_distance(word, [letter.letter for letter in written])
                if name == "hold" and len(written) == len(word):
                    waits += [
                        letter.end - hold.start for letter, hold in zip(written, animation.holds, strict=True)
                    ]
        rate, wait = errors["hold"] / letters, np.median(waits)
        name = f"drawn words at {fps} fps, letter error (synthetic)"
        yield Row(name, f"{rate:.1%} of {letters}", "", f"{target:.0%}", rate <= target)
        yield Row("  with the correlation cut", f"{errors['correlation'] / letters:.1%}")
        yield Row("  median from steady hand to letter", f"{wait:.2f} s", "", "0.4 s", wait <= 0.4)


def drawn_words(signs, pose_sets, count, fps, *, seed):
    """Random words of three to six signs, every other one with a double, by varied hands."""
    generator = np.random.default_rng(seed)
    for number in range(count):
        word = generator.choice(signs, generator.integers(3, 6)).tolist()
        if number % 2:
            doubled = generator.integers(len(word))
            word.insert(doubled, word[doubled])
        animation = Animation([word], pose_sets[generator.integers(len(pose_sets))], letters_per_second=2)
        look = Look(skin=SKIN_TONES[generator.integers(len(SKIN_TONES))], left=generator.random() < 0.5)
        placement = Placement(*generator.uniform((0.35, 0.4, 0.3), (0.65, 0.55, 0.55)))
        yield word, animation, animation.frames(fps, look=look, placement=placement)


def observe(pipeline, frames):
    readings = [pipeline.process(frame) for frame in frames]
    pipeline.finish()
    signs = pipeline.classifier.signs
    return [Observation(r.time, signs, r.probabilities, r.hand and r.hand.points) for r in readings]


def segment(segmenter, guard, observations):
    events = [event for seen in observations for event in guard.step(seen, segmenter.step(seen)).events]
    return [event for event in (*events, *guard.finish(), *segmenter.finish()) if isinstance(event, Letter)]


def edit_distance(wanted, got):
    costs = list(range(len(got) + 1))
    for row, sign in enumerate(wanted, 1):
        above, costs = costs, [row]
        for column, other in enumerate(got):
            costs.append(min(above[column] + (sign != other), above[column + 1] + 1, costs[-1] + 1))
    return costs[-1]


def _unseen_poses(bench):
    """ArSL2018's people recur, so these are new pictures of hands that training has met."""
    source = bench.source("arsl2018.zip")
    trained = set(thin_out(source).names)
    skipped = np.array([name not in trained for name in source.names])
    stretches = [
        np.array_split(np.flatnonzero(skipped & np.equal(source.labels, sign)), POSE_SETS)
        for sign in bench.signs
    ]
    for stretch in zip(*stretches, strict=True):
        rows = np.concatenate([part[:: len(part) // PICTURES_A_POSE][:PICTURES_A_POSE] for part in stretch])
        hands = find_hands(source.select(rows), bench.bundle.vocabulary, bench.stills.find_at_one_look)
        yield choose_poses([hands], bench.signs)
