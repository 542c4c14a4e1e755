"""Prints a name, our seconds and NumPy's for each task. It runs in the folder that holds the module."""
import timeit

import numpy as np
import own

random = np.random.default_rng(1)


def race(name, ours, theirs, calls):
    assert ours() is theirs() or np.allclose(ours(), theirs())
    rounds = [[timeit.timeit(side, number=calls) / calls for side in (ours, theirs)] for _ in range(7 if calls > 1 else 3)]
    print(name, *np.min(rounds, 0), sep="\t")


race("an empty call; one in Python", own.nothing, lambda: None, 200_000)
for size in (4096, 1000):
    x = random.standard_normal(2 * size).view(complex)
    race(f"`fft` of {size} points", lambda: own.transform(x), lambda: np.fft.fft(x), 1000)
a, b = random.standard_normal((512, 512)), random.standard_normal(512)
race("`solve` of 512 unknowns", lambda: own.solution(a, b), lambda: np.linalg.solve(a, b), 10)
np.savetxt("table.csv", 100 * random.random((1_000_000, 10)), "%.6f", ",")
race("`loadCsv` of 100 MB", lambda: own.table("table.csv"), lambda: np.loadtxt("table.csv", delimiter=","), 1)


def smooth(u, k=0.2):
    u[1:-1, 1:-1] += k * (u[2:, 1:-1] + u[:-2, 1:-1] + u[1:-1, 2:] + u[1:-1, :-2] - 4 * u[1:-1, 1:-1])


first = random.random((1000, 1000))
second = first.copy()
race("`smooth` of 1000 × 1000", lambda: own.smooth(first) or first, lambda: smooth(second) or second, 20)
