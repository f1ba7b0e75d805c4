"""Runs the job in the current folder. Arguments: `sklearn` or `sklearnex`, a thread count, and
optionally `dense` to expand sparse rows. The timing rules are those of src/contenders/timing.ts."""
import json
import sys
import time
from importlib import import_module
from pathlib import Path

import numpy as np
from scipy.sparse import csr_matrix
from sklearn.model_selection import GridSearchCV, PredefinedSplit

SINGLE_ROWS = 200

library, threads, *flags = sys.argv[1:]
svm = import_module(f"{library}.svm")
job = json.loads(Path("job.json").read_text())


def best(run):
    times = []
    while len(times) < 5 and sum(times) < 2:
        start = time.perf_counter()
        value = run()
        times.append(time.perf_counter() - start)
    return min(times), value


def matrix(name):
    """In the precision that the library computes in, so that no conversion is timed."""
    shape = job[name]["rows"], job[name]["cols"]
    values = np.fromfile(f"{name}.values", "f4").astype("f4" if library == "sklearnex" else "f8")
    if job[name]["kind"] == "dense":
        return values.reshape(shape)
    indices, indptr = (np.fromfile(f"{name}.{part}", "i4") for part in ("indices", "indptr"))
    sparse = csr_matrix((values, indices, indptr), shape)
    return sparse.toarray() if "dense" in flags else sparse


def estimator():
    if job["kernel"] == "linear" and job["type"] == "svc" and library == "sklearn":
        return svm.LinearSVC(C=job["C"], loss="hinge", random_state=0)
    kernel = job["kernel"].replace("polynomial", "poly")
    shared = dict(kernel=kernel, gamma=job["gamma"], coef0=1, tol=job["tolerance"], cache_size=2000)
    if job["type"] == "one-class":
        return svm.OneClassSVM(nu=job["nu"], **shared)
    if job["type"] == "svr":
        return svm.SVR(C=job["C"], epsilon=job["epsilon"], **shared)
    return svm.SVC(C=job["C"], **shared)


X, test, y = matrix("X"), matrix("test"), np.array(job["y"])
model = estimator()
if "grid" in job:
    model = GridSearchCV(model, job["grid"], cv=PredefinedSplit(job["folds"]), n_jobs=int(threads))
elif library == "sklearnex":
    model.set_params(n_jobs=int(threads))

result = {}
result["fit"], _ = best(lambda: model.fit(X, y))
result["predict"], predictions = best(lambda: model.predict(test))
rows = [test[i : i + 1] for i in range(min(test.shape[0], SINGLE_ROWS))]
result["predictOne"] = best(lambda: [model.predict(row) for row in rows])[0] / len(rows)
result["predictions"] = predictions.tolist()
if "grid" in job:
    points = zip(model.cv_results_["params"], model.cv_results_["mean_test_score"])
    result["grid"] = [dict(params, score=score) for params, score in points]
Path("result.json").write_text(json.dumps(result))
