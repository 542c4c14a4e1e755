"""Uses the module that kernels.ndy makes."""
import inspect
import os
import resource
import threading

import kernels as k
import ml_dtypes
import numpy as np


def raises(kind, text, function, *args, **named):
    try:
        function(*args, **named)
    except kind as error:
        assert text in str(error), error
    else:
        raise AssertionError(f"no {kind} with {text}")


m = np.arange(6.0).reshape(2, 3)
k.scale(m)
k.scale(k=3, x=m.T[::-2])
assert m.tolist() == [[0, 2, 12], [18, 8, 30]]
x = np.ones(6, np.float32)
k.add(x[::2], x[1::2])
assert x.tolist() == [2, 1] * 3 and k.biased(x) == 9 and k.biased(x, x[::-1]) == 18
made = k.twice(np.ones(3, np.float16)[::-1])
assert made.dtype == np.float16 and made.tolist() == [2] * 3 and made.flags.writeable and not made.flags.owndata
assert k.brain(np.ones(2, ml_dtypes.bfloat16), 0.1).tolist() == [float(ml_dtypes.bfloat16(0.1))] * 2

raises(TypeError, "`y` must hold f32, not float64", k.add, x, m[0])
raises(TypeError, "`y` must hold f32", k.add, x, x.astype(">f4"))
raises(TypeError, "`x` must hold bf16", k.brain, np.ones(2, np.uint16), 1)
raises(TypeError, "`x` must have rank 2, not 1", k.scale, m[0])
raises(TypeError, "`y` is missing", k.add, x)
raises(TypeError, "no parameter `z`", k.add, x, z=x)
raises(ValueError, "`x` is changed, but this array is read-only", k.scale, np.broadcast_to(1.0, (2, 2)))
raises(ValueError, "`x` is changed, but it overlaps `y`", k.add, x[1:], x[:-1])
raises(ValueError, "may overlap each other", k.scale, np.lib.stride_tricks.as_strided(m, (2, 2), (8, 8)))
raises(k.Panic, "kernels.ndy:10:70: panic: shapes (6,) and (2,) do not broadcast", k.add, x, x[:2].copy())
raises(k.Panic, "is out of bounds", k.total, x, from_=0)
assert k.total(np.ones(1000, np.float32), 0) == 1000
raises(k.Error, "no number", k.number, "x")
assert k.number(" 42") == 42
square, flags = k.squared((2j, True))
assert square == -4 and k.length(flags) == k.length(flags) == 1
assert str(inspect.signature(k.add)) == "(x, y)"

c = k.counter("é")
raises(k.Panic, "division by zero", k.bump, c, 0)
assert k.bump(c, 50) == 4
raises(RuntimeError, "`other` is already borrowed", k.merge, c, c)
raises(TypeError, "`c` must be Counter, not int", k.bump, 1, 1)
raises(OverflowError, "`extra` does not fit in u8", k.eat, c, 256)
holder = threading.Thread(target=k.hold, args=(c, "flag"))
holder.start()
while not os.path.exists("flag"):
    pass
raises(RuntimeError, "`c` is already borrowed", k.bump, c, 1)
with open("flag", "w") as flag:
    flag.write("free")
holder.join()
assert k.eat(c, 0) == ("é", 2)
raises(ValueError, "an earlier call has moved it", k.bump, c, 1)
del c
k.counter("unused")

halves = np.ones(100, np.float16)
before = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
for _ in range(1_000_000):
    k.twice(halves)
assert resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - before < 2048
