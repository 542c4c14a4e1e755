import ctypes

import numpy as np


class Tensor(ctypes.Structure):
    _fields_ = [("data", ctypes.c_void_p), ("rank", ctypes.c_size_t), ("shape", ctypes.c_void_p)]


kernels = ctypes.CDLL("./libkernels.so")
kernels.total.restype = ctypes.c_double
# A slice, so that the data has only the alignment of its elements.
array = np.arange(1001.0)[1:]
lent = ctypes.byref(Tensor(array.ctypes.data, array.ndim, ctypes.addressof(shape := array.ctypes.shape)))
kernels.bump(lent, ctypes.c_int64(0))
kernels.scale(lent, ctypes.c_double(2))
print(array[:2].tolist(), kernels.total(lent))
