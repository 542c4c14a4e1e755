import numpy as np


def noise(*shape, start=0):
    k = np.arange(start, start + np.prod(shape)).reshape(shape)
    return (k * k * 31 + k * 7919) % 65521 / 65521


def kernel(x, gamma):
    for _ in range(800):
        x = np.maximum((x - x.mean(0)) / np.sqrt(x.var(0) + 1e-5) * gamma, -1)
    return x


x = kernel(noise(2048, 256).astype(np.float32), (0.5 + noise(256, start=77)).astype(np.float32))
print(f"{(x * x).sum(dtype=np.float64):f}")
