"""Writes a fitted scikit-learn SVM as JSON, for `importSklearn` and the `svm` command.

    from export_sklearn import export
    export(model, "model.json")

`model` is an SVC, NuSVC, SVR, NuSVR, OneClassSVM or LinearSVC, alone or in a Pipeline after a
StandardScaler.
"""

import json

import numpy as np
from scipy import sparse
from sklearn import svm
from sklearn.preprocessing import StandardScaler
from sklearn.utils.validation import check_is_fitted

KINDS = ["SVC", "NuSVC", "SVR", "NuSVR", "OneClassSVM", "LinearSVC"]


def export(model, path, scaler=None):
    """`scaler` is a fitted StandardScaler that was applied outside a Pipeline."""
    steps = [step for _, step in getattr(model, "steps", [("", model)])]
    steps = [step for step in [scaler, *steps] if step not in (None, "passthrough")]
    *scalers, fitted = steps
    kind = next((name for name in KINDS if isinstance(fitted, getattr(svm, name))), None)
    if kind is None or len(scalers) > 1 or not all(isinstance(s, StandardScaler) for s in scalers):
        raise TypeError(f"expected one of {KINDS}, after at most a StandardScaler; got {steps}")
    check_is_fitted(fitted)

    out = {"format": "svm-sklearn", "version": 1, "estimator": kind}
    out["classes"] = getattr(fitted, "classes_", None)
    out["feature_names"] = getattr(steps[0], "feature_names_in_", None)
    for step in scalers:
        width = step.n_features_in_
        out["mean"] = step.mean_ if step.with_mean else np.zeros(width)
        out["scale"] = step.scale_ if step.with_std else np.ones(width)
    if kind == "LinearSVC":
        vectors = sparse.csr_matrix(fitted.coef_)
        out["intercept"] = np.broadcast_to(fitted.intercept_, vectors.shape[0])
    else:
        if fitted.kernel not in ("linear", "poly", "rbf", "sigmoid"):
            raise ValueError(f"the kernel {fitted.kernel!r} cannot be exported")
        vectors = sparse.csr_matrix(fitted.support_vectors_).sorted_indices()
        # _gamma is the number that "scale" or "auto" became.
        out.update(kernel=fitted.kernel, gamma=fitted._gamma, degree=fitted.degree, coef0=fitted.coef0)
        out.update(dual_coef=sparse.csr_matrix(fitted.dual_coef_).toarray(), intercept=fitted.intercept_)
        out.update(n_support=fitted.n_support_)
        out.update(break_ties=fitted.break_ties if kind.endswith("SVC") else None)
        out.update(prob_a=fitted._probA, prob_b=fitted._probB)
    out["vectors"] = dict(values=vectors.data, indices=vectors.indices, indptr=vectors.indptr, cols=vectors.shape[1])

    text = json.dumps(out, default=lambda array: array.tolist(), allow_nan=False)
    with open(path, "w", encoding="utf-8") as file:
        file.write(text)
