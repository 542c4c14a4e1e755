import numpy as np


def noise(*shape, start=0):
    k = np.arange(start, start + np.prod(shape)).reshape(shape)
    return (k * k * 31 + k * 7919) % 65521 / 65521


def kernel(cells):
    for _ in range(1500):
        columns = cells + np.roll(cells, 1, 0) + np.roll(cells, -1, 0)
        around = columns + np.roll(columns, 1, 1) + np.roll(columns, -1, 1)
        cells = ((around == 3) | ((around == 4) & (cells == 1))).astype(np.uint8)
    return cells.sum()


print(kernel((noise(1024, 1024) < 0.4).astype(np.uint8)))
