import numpy as np


def noise(*shape, start=0):
    k = np.arange(start, start + np.prod(shape)).reshape(shape)
    return (k * k * 31 + k * 7919) % 65521 / 65521


def kernel(x, y, mass):
    u, v = np.zeros(600), np.zeros(600)
    for _ in range(400):
        dx, dy = x - x[:, None], y - y[:, None]
        squares = dx * dx + dy * dy + 0.01
        pull = mass / (squares * np.sqrt(squares))
        u += 1e-5 * (dx * pull).sum(1)
        v += 1e-5 * (dy * pull).sum(1)
        x += 1e-3 * u
        y += 1e-3 * v
    return (u * u + v * v).sum()


print(f"{kernel(noise(600), noise(600, start=3001), noise(600, start=7001)):f}")
