"""Trains the network of main.ndy by gradient descent, and writes its weights."""
from pathlib import Path

import numpy as np

random = np.random.default_rng(1)
points = random.uniform(-1.5, 1.5, (2000, 2))
wanted = np.eye(2)[((points**2).sum(1) < 1).astype(int)]
values = dict(weights0=random.normal(size=(2, 8)), bias0=np.zeros(8), weights1=random.normal(size=(8, 2)), bias1=np.zeros(2))

for _ in range(3000):
    hidden = np.tanh(points @ values["weights0"] + values["bias0"])
    raised = np.exp(hidden @ values["weights1"] + values["bias1"])
    outer = (raised / raised.sum(1, keepdims=True) - wanted) / len(points)
    inner = outer @ values["weights1"].T * (1 - hidden**2)
    for name, slope in zip(values, [points.T @ inner, inner.sum(0), hidden.T @ outer, outer.sum(0)]):
        values[name] -= 0.5 * slope

for name, array in values.items():
    np.save(Path(__file__).parent / "weights" / name, array.astype(np.float32))
