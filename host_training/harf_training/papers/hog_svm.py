"""HOG, PCA and a support vector machine, of Myagila and Kilavo (2021). The paper names no kernel."""

import keras
import numpy as np
from sklearn.decomposition import PCA
from sklearn.svm import LinearSVC

from harf.core.progress import busy
from harf_training.data.examples import Rows, batches
from harf_training.signs.job import Job
from harf_training.signs.linear import dense, inverse_temperature, svm_weights
from harf_training.signs.preparation import Prepared, prepare_pictures
from harf_training.signs.trained import Trained

SIDE = 256
COMPONENTS = 1000
MAX_PCA_EXAMPLES = 3000


def train(job: Job) -> Trained:
    data = prepare_pictures(job, side=SIDE, segment=True, hog=True)
    with busy("fitting the PCA and the SVM"):
        return _fit(data, job)


def _fit(data: Prepared, job: Job) -> Trained:
    sample = data.training.sample(MAX_PCA_EXAMPLES).inputs[:]
    components = min(COMPONENTS, len(sample) - 1)
    pca = PCA(components, svd_solver="randomized", iterated_power=1, random_state=job.settings.seed).fit(
        sample
    )

    def project(inputs: Rows) -> np.ndarray:
        return np.concatenate([pca.transform(batch) for batch in batches(inputs)])

    svm = LinearSVC(C=0.01, random_state=job.settings.seed).fit(
        project(data.training.inputs), data.training.targets
    )
    weights, biases = svm_weights(svm)
    unseen = data.validation or data.training
    factor = inverse_temperature(project(unseen.inputs) @ weights + biases, unseen.targets)
    # Both steps are linear, so they fold into one layer, a thirtieth of the size of the PCA alone.
    folded = pca.components_.T @ weights.astype(np.float32)
    features = keras.Input(sample.shape[1:])
    model = keras.Model(
        features, dense(features, factor * folded, factor * (biases - pca.mean_ @ folded), "softmax")
    )
    return data.trained(model, details={"components": components})
