import numpy as np


def noise(*shape, start=0):
    k = np.arange(start, start + np.prod(shape)).reshape(shape)
    return (k * k * 31 + k * 7919) % 65521 / 65521


def kernel(given, first, second, bias):
    x = given
    for _ in range(10000):
        scores = np.maximum(x @ first + bias, 0) @ second * 0.1
        raised = np.exp(scores - scores.max(1, keepdims=True))
        x = given + raised / raised.sum(1, keepdims=True)
    return x


parts = noise(64, 32, start=20000), noise(32, 128), noise(128, 32, start=5000), noise(128, start=10000)
x = kernel(*((part - 0.5).astype(np.float32) for part in parts))
print(f"{(x * x).sum(dtype=np.float64):f}")
