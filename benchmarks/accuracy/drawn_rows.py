"""Continuous spelling, which no real footage shows, by the drawn hand. These figures are synthetic."""

import numpy as np

from benchmarks.accuracy.bench import Row
from benchmarks.accuracy.scoring import edit_distance
from harf.core.events import Letter
from harf.drawing.animation import Animation
from harf.drawing.picture import SKIN_TONES, Look, Placement
from harf_training.hands.finding import find_hands, thin_out
from harf_training.hands.poses import choose_poses

WORDS, POSE_SETS, PICTURES_A_POSE = 200, 4, 16


def drawn(bench):
    """200 drawn words with doubles, 2 letters a second, in poses from pictures that training skipped"""
    pose_sets = list(_unseen_poses(bench))
    for fps, target in ((30, 0.03), (10, 0.06)):
        errors, cut_errors, letters, waits = 0, 0, 0, []
        for word, animation, film in drawn_words(bench.signs, pose_sets, WORDS, fps, seed=0):
            frames = list(film)
            written = bench.on_kiosk(frames).letters
            cut = [event for event in bench.as_file(frames, "correlation") if isinstance(event, Letter)]
            letters += len(word)
            errors += edit_distance(word, [letter.letter for letter in written])
            cut_errors += edit_distance(word, [letter.letter for letter in cut])
            if len(written) == len(word):
                waits += [
                    letter.end - hold.start for letter, hold in zip(written, animation.holds, strict=True)
                ]
        rate, wait = errors / letters, np.median(waits)
        name = f"drawn words at {fps} fps, letter error (synthetic)"
        yield Row(name, f"{rate:.1%} of {letters}", "", f"{target:.0%}", rate <= target)
        yield Row("  with the correlation cut", f"{cut_errors / letters:.1%}")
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
