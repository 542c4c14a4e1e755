import numpy as np


def noise(*shape, start=0):
    k = np.arange(start, start + np.prod(shape)).reshape(shape)
    return (k * k * 31 + k * 7919) % 65521 / 65521


def kernel(h):
    u, v = np.zeros((500, 501)), np.zeros((501, 500))
    for _ in range(800):
        u[:, 1:-1] -= 0.2 * (h[:, 1:] - h[:, :-1])
        v[1:-1] -= 0.2 * (h[1:] - h[:-1])
        h -= 0.2 * (u[:, 1:] - u[:, :-1] + v[1:] - v[:-1])
    return (h * h).sum()


print(f"{kernel(noise(500, 500)):f}")
