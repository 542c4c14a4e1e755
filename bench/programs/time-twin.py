"""Runs a kernel's twin, and then prints its seconds in NumPy, and in Numba or 0 if Numba refuses it.

Starting Python, making the inputs and Numba's compiling are left out.
"""
import ast
import contextlib
import functools
import io
import sys
import time

import numba

statements = ast.parse(open(sys.argv[1]).read()).body
functions = [each for each in statements if isinstance(each, ast.FunctionDef)]
rest = [each for each in statements if each not in functions]
names = {}
exec(compile(ast.Module(functions, []), "functions", "exec"), names)
if "noise" in names:
    inputs = functools.cache(names["noise"])
    names["noise"] = lambda *args, **named: inputs(*args, **named).copy()


def seconds():
    started = time.perf_counter()
    exec(compile(ast.Module(rest, []), "rest", "exec"), names)
    return time.perf_counter() - started


seconds()
with contextlib.redirect_stdout(io.StringIO()):
    plain = seconds()
    names.update({each.name: numba.njit(names[each.name], fastmath=True) for each in functions if each.name != "noise"})
    try:
        compiled = min(seconds(), seconds())
    except numba.core.errors.NumbaError:
        compiled = 0
print(plain, compiled)
