"""The usual recipe: MediaPipe's landmarks, wrist-relative and max-scaled, into a random forest."""

import numpy as np
from sklearn.ensemble import RandomForestClassifier

from benchmarks.contenders import race


class Peer:
    def __init__(self, sources):
        points = np.concatenate([source.poses[..., :2] for source in sources])
        targets = np.concatenate([source.targets for source in sources])
        both_hands = np.concatenate([points, points * (-1, 1)])
        self._forest = RandomForestClassifier(100, random_state=0, n_jobs=-1)
        self._forest.fit(_features(both_hands), np.tile(targets, 2))

    def probabilities(self, points):
        return self._forest.predict_proba(_features(points[..., :2]))

    def read_holds(self, clips):
        """The likeliest sign over each clip's middle third, or None: the recipe has no segmenter."""
        thirds = (frames[len(frames) // 3 : 2 * len(frames) // 3] for frames in map(list, clips))
        runs, lengths = race(thirds, {"peer": ("peer", {})})
        for points in np.split(runs["peer"].points, np.cumsum(lengths)[:-1]):
            found = points[~np.isnan(points[:, 0, 0])]
            yield int(self.probabilities(found).sum(axis=0).argmax()) if len(found) else None


def _features(points):
    flat = (points - points[:, :1]).reshape(len(points), -1)
    return flat / np.abs(flat).max(axis=1, keepdims=True)
