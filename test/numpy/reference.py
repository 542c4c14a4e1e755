"""What the Python twins of the random programs call. NumPy computes; this file prints, and holds
each deliberate difference from NumPy."""
import math

import numpy as np

np.seterr(all="ignore")
i8, i16, i32, i64, index = np.int8, np.int16, np.int32, np.int64, np.int64
u8, u16, u32, u64 = np.uint8, np.uint16, np.uint32, np.uint64
f32, f64, bool = np.float32, np.float64, np.bool_
NAN, INF = math.nan, math.inf
z0 = z1 = z2 = 0


class Panic(Exception):
    pass


def need(condition):
    if not condition:
        raise Panic


class Place:
    """A variable. A borrow is another name for the same object."""

    def __init__(self, value):
        self.set(value)

    def set(self, value):
        self.v = np.array(value, order="C")


class Window(Place):
    """Differs: an assignment to a window is not broadcast."""

    def __init__(self, view):
        self.v = view

    def set(self, value):
        need(value.shape == self.v.shape)
        self.v[...] = value


def swap(a, b):
    old = np.array(a.v)
    need(old.shape == b.v.shape or not (isinstance(a, Window) or isinstance(b, Window)))
    a.set(b.v)
    b.set(old)


class Back(int):
    """A negative number that is written as a literal. Differs: only such a one counts from the end."""


def is_float(a):
    return a.dtype.kind == "f"


def checked(shape):
    need(all(extent >= 0 or isinstance(extent, Back) for extent in shape))
    return shape


def cut(a, indices):
    """Differs: a range is never clipped."""
    for at, extent in zip(indices, a.shape):
        counted = lambda bound, absent: absent if bound is None else bound + extent * isinstance(bound, Back)
        if not isinstance(at, slice):
            need(0 <= counted(at, None) < extent)
        elif isinstance(at.step, Back):
            need(all(0 <= counted(bound, 0) < extent for bound in (at.start, at.stop) if bound is not None))
            need(counted(at.stop, -1) <= counted(at.start, extent - 1))
        else:
            need(0 <= counted(at.start, 0) <= counted(at.stop, extent) <= extent and (at.step is None or at.step > 0))
    return indices


def window(a, indices):
    return a[cut(a, indices)]


def split_at(a, axis, position):
    need(0 <= position <= a.shape[axis_of(a, axis)])
    return map(Window, np.split(a, [position], axis))


def chunks(a, size):
    need(size > 0)
    return [a[start : start + size] for start in range(0, len(a), size)]


def take(a, indices, axis):
    need(np.all((indices >= 0) & (indices < a.shape[axis_of(a, axis)])))
    return a[(slice(None),) * (axis % a.ndim) + (indices.astype(index),)]


def masked(a, mask):
    need(a.shape == mask.shape)
    return a[mask]


def store_chosen(value, chooser, place, operation=None):
    old = masked(place.v, chooser) if chooser.dtype == bool else take(place.v, chooser, 0)
    value = np.array(np.broadcast_to(operation(old, value) if operation else value, old.shape))
    place.v[np.array(chooser) if chooser.dtype == bool else chooser.astype(index)] = value


def pad(a, axis, before, after, value):
    widths = [(0, 0)] * a.ndim
    need(axis_of(a, axis) < a.ndim and before >= 0 and after >= 0)
    widths[axis] = (before, after)
    return np.pad(a, widths, constant_values=np.array([[value, value]] * a.ndim))


def read(a, indices):
    return a[cut(a, indices)].copy()


def gather(a, *indices):
    need(all(np.all(at < extent) for at, extent in zip(indices, a.shape)))
    return a[indices]


def axis_of(a, axis):
    need((0 <= axis or isinstance(axis, Back)) and (a is None or axis < a.ndim))
    return axis


def store(value, place, indices, operation=None):
    """Differs: a tensor with the slice's extents other than 1 fits too."""
    old = read(place.v, indices)
    if operation:
        value = operation(old, value)
    is_alike = np.squeeze(value).shape == np.squeeze(old).shape
    place.v[indices] = np.array(value.reshape(old.shape) if is_alike else value)


def remainder(a, b):
    """Differs: the sign is the dividend's, and bad integer operands panic."""
    if not is_float(a):
        need(not np.any((b == 0) | ((a == np.iinfo(a.dtype).min) & (b == -1))) or np.broadcast(a, b).size == 0)
    return np.fmod(a, b)


def divide(a, b):
    """Differs: integers give an integer, truncated."""
    return np.divide(a, b) if is_float(a) else np.floor_divide(np.subtract(a, remainder(a, b)), b)


def shift_left(a, b):
    """Differs: the count is taken modulo the width."""
    return np.left_shift(a, b & b.dtype.type(8 * b.itemsize - 1))


def shift_right(a, b):
    return np.right_shift(a, b & b.dtype.type(8 * b.itemsize - 1))


def signed_zeros(result, is_negative):
    """NumPy leaves open which zero `minimum` and `maximum` give. Here -0 is below +0."""
    return np.where(result == 0, np.where(is_negative, -0.0, 0.0), result).astype(result.dtype)


def minimum(a, b):
    return signed_zeros(np.minimum(a, b), np.signbit(a) | np.signbit(b)) if is_float(a) else np.minimum(a, b)


def maximum(a, b):
    return signed_zeros(np.maximum(a, b), np.signbit(a) & np.signbit(b)) if is_float(a) else np.maximum(a, b)


def amin(a, axis=None, **options):
    least = np.amin(a, axis, **options)
    return signed_zeros(least, np.any(np.signbit(a), axis, **options)) if is_float(a) else least


def amax(a, axis=None, **options):
    most = np.amax(a, axis, **options)
    return signed_zeros(most, np.all(np.signbit(a), axis, **options)) if is_float(a) else most


def total(a, axis=None, **options):
    """Differs: small integers are not widened, here and in the next two."""
    return np.sum(a, axis, dtype=index if a.dtype == bool else a.dtype, **options)


def prod(a, axis=None, **options):
    return np.prod(a, axis, dtype=index if a.dtype == bool else a.dtype, **options)


def cumsum(a, axis):
    return np.cumsum(a, axis, dtype=a.dtype)


def argsort(a, axis):
    return np.argsort(a, axis, kind="stable")


def sort(a, axis):
    return np.take_along_axis(a, argsort(a, axis), axis)


def cast(a, to):
    """Differs: a float saturates, and NaN gives 0, where NumPy's result is undefined."""
    if not is_float(a) or np.dtype(to).kind not in "iu":
        return a.astype(to)
    low, high = np.iinfo(to).min, np.iinfo(to).max
    wide = np.where(np.isnan(a), 0, a).astype(np.float64)
    return np.where(wide >= float(high), to(high), np.maximum(wide, float(low)).astype(to))


def fma(a, b, c):
    """NumPy has none. The programs give it floats whose product is exact."""
    return np.add(np.multiply(a, b), c)


def erf(a):
    return np.vectorize(math.erf, otypes=[np.float64])(a)


def accurate(function, *args):
    """NumPy's own functions may be some ulps off, so they run in a wider type."""
    return np.asarray(function(*(arg.astype(np.longdouble) for arg in args))).astype(args[0].dtype)


def draw(pool, count, seed, choices):
    at = np.arange(count)
    return pool[(at * at * 7 + at * seed + seed) % 1009 % choices]


def show(a, name):
    if a.size > 2000:
        bits = cast(a.astype(f64) * 1024, i64) if is_float(a) else a.astype(i64)
        print(a.shape, np.sum(bits.ravel() * (np.arange(a.size) % 1009 + 1)))
    elif is_float(a):
        print(str(a.shape) + "".join(" %.16e" % x for x in a.ravel().tolist()))
    elif a.ndim == 0:
        print(str(a).lower())
    else:
        elements = "".join(", " + (str(x).lower() if name == "bool" else f"{x}{name.replace('index', 'i')}") for x in a.ravel().tolist())
        print(f"tensor<{name}, {a.ndim}>(({''.join(f'{extent}i, ' for extent in a.shape)}){elements})")


def run(cases):
    for number, case in enumerate(cases):
        print("case", number)
        try:
            case()
        except (Panic, ValueError):
            print("panic")
