"""Makes the inputs of numbers.ndy, and checks what it writes."""
import glob

import ml_dtypes
import numpy as np

np.seterr(all="ignore")
TYPES = {"f16": np.float16, "bf16": ml_dtypes.bfloat16}
BITS = np.arange(65536, dtype=np.uint16)


def ties(kind):
    """Each pair of neighbours, and the number halfway between them."""
    low = BITS[: np.array(np.inf, kind).view(np.uint16)]
    below, above = (bits.view(kind).astype(np.float64) for bits in (low, low + 1))
    above[-1] = 2 * below[-1] - below[-2]
    return low, (below + above) / 2


def make():
    for name, kind in TYPES.items():
        middle = ties(kind)[1]
        single = middle.astype(np.float32)
        anything = np.random.default_rng(1).integers(0, 2**32, 100_000, dtype=np.uint32).view(np.float32)
        np.save(f"{name}-in32", np.concatenate([single, -np.nextafter(single, 0), np.nextafter(single, np.inf), anything]))
        np.save(f"{name}-in64", np.concatenate([np.nextafter(middle, 0), middle, np.nextafter(middle, np.inf)]))


def check_halves():
    for name, kind in TYPES.items():
        def same(part, expected):
            found = np.load(f"{name}-{part}.npy").view(expected.dtype).astype(np.float64)
            np.testing.assert_array_equal(found, expected.astype(np.float64), f"{name} {part}")
            assert (np.signbit(found) == np.signbit(expected.astype(np.float64)))[~np.isnan(found)].all()

        every, low = BITS.view(kind), ties(kind)[0]
        same("wide", every.astype(np.float32))
        same("integers", np.nan_to_num(every.astype(np.float64)).clip(-(2**31), 2**31 - 1).astype(np.int32))
        same("singles", np.load(f"{name}-in32.npy").astype(kind))
        # ml_dtypes rounds an f64 twice, so these are worked out.
        same("doubles", np.concatenate([low, low + (low & 1), low + 1]).view(kind))
        same("computed", every * every[::-1] + np.roll(every, 77) / kind(3))


def check_libraries():
    def close(found, expected):
        assert np.abs(found - expected).max() <= 1e-10 * np.abs(expected).max()

    assert len(glob.glob("fft-*")) == 13 and len(glob.glob("linalg-*")) == 6
    for path in glob.glob("fft-*"):
        x, forward, backward, mixed = np.load(path)
        assert np.abs(forward - np.fft.fft(x)).max() < 2e-14 * np.abs(forward).max(), path
        close(backward, np.fft.ifft(x))
        close(mixed, np.sqrt(x) / np.exp(x))
    for path in glob.glob("linalg-*"):
        a, b, solved, inverse, lower, numbers = np.load(path)
        close(solved, np.linalg.solve(a, b))
        close(inverse, np.linalg.inv(a))
        close(lower, np.linalg.cholesky(a @ a.T + np.eye(len(a))))
        close(numbers[0, 0], np.linalg.det(a))
        close(np.load(path.replace("linalg", "vector")), np.linalg.solve(a, b[0]) / np.linalg.norm(b))
    normal = np.load("normal.npy")
    assert abs(normal.mean()) < 0.01 and abs(normal.var() - 1) < 0.01 and abs((normal**4).mean() - 3) < 0.06
