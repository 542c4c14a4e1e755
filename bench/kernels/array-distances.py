import numpy as np


def noise(*shape, start=0):
    k = np.arange(start, start + np.prod(shape)).reshape(shape)
    return (k * k * 31 + k * 7919) % 65521 / 65521


def kernel(a, b):
    total = 0.0
    for _ in range(60):
        apart = a[:, None] - b[None]
        total += np.sqrt((apart * apart).sum(-1)).min(1).sum()
        a = a * 0.99
    return total


print(f"{kernel(noise(1000, 16), noise(1000, 16, start=20001)):f}")
