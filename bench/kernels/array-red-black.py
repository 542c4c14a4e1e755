import numpy as np


def noise(*shape, start=0):
    k = np.arange(start, start + np.prod(shape)).reshape(shape)
    return (k * k * 31 + k * 7919) % 65521 / 65521


def kernel(x, source):
    for _ in range(15000):
        x[1:-1:2] = 0.5 * (x[:-2:2] + x[2::2]) + source[1:-1:2]
        x[2:-1:2] = 0.5 * (x[1:-2:2] + x[3::2]) + source[2:-1:2]
    return (x * x).sum()


print(f"{kernel(noise(20001), 1e-6 * noise(20001, start=30000)):f}")
