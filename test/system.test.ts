// The boundary with C and the system, with real compilers and a real file system.
import { join } from "node:path";
import { expect, test } from "vitest";
import { compile, inFolder, ROOT, run } from "./support/programs.ts";
import { need } from "./support/tools.ts";

const clang = need("clang-19", "clang");
const NDC = `'${process.execPath}' '${join(ROOT, "dist/ndc.js")}'`;

/** Runs a shell script among the files, with `ndc` and `cc` at hand, and gives all that it writes. */
const shell = (script, files = {}) =>
  inFolder(async (cwd) => {
    const prelude = `ndc() { ${NDC} "$@"; }; cc() { '${clang}' -Wall -Werror -Wl,-rpath,"$PWD" -Qunused-arguments "$@"; }; exec 2>&1\n`;
    return (await run("bash", ["-c", prelude + script], { cwd })).stdout;
  }, files);

const SHADOWING = `attr[Extern] fun fmod(a : f64, b : f64) -> f64 { a % b + 100.0 }
attr[Extern : "log"] fun logarithm(a : f64) -> f64 { log(a) + 5.0 }
attr[Extern] fun write(a : i32) -> i32 { writeFile("note", "kept").unwrap(); a + 1 }
attr[Extern] fun labs(a : i64) -> i64 { a * 2 }
attr[Extern] fun y0(a : f64) -> f64 { a + 0.5 }
attr[Extern] fun all(a : f64) -> f64 { fmod(a, 2.0) + cast<f64>(labs(-3)) + y0(a) + a % 4.0 + cast<f64>(write(1)) + log(a - 6.0) }
`;

test.each(["-shared", "-static -O2"])(
  "exports named like C's functions change no other call, with %s",
  async (flags) => {
    const caller = `#include <stdio.h>\ndouble all(double), fmod(double, double), log(double);
int main(void) { printf("%g %g %g\\n", all(7), fmod(7, 2), log(1)); }`;
    const script = `ndc k.ndy ${flags}; cc -fno-builtin c.c -L. -lk -lm -o c; ./c; cat note`;
    expect(await shell(script, { "k.ndy": SHADOWING, "c.c": caller })).toBe("107.5 101 5\nkept");
  },
);

test("nor in a library that is loaded after the C library", async () => {
  const caller = `#include <dlfcn.h>\n#include <stdio.h>
int main(void) { printf("%g\\n", ((double (*)(double))dlsym(dlopen("./libk.so", RTLD_NOW), "all"))(7)); }`;
  expect(
    await shell("ndc k.ndy -shared; cc c.c -Wl,--no-as-needed -lm -o c; ./c", { "k.ndy": SHADOWING, "c.c": caller }),
  ).toBe("107.5\n");
});

test("a library writes and reads floats alike in any locale", async () => {
  const files = {
    "k.ndy": 'attr[Extern] fun show() { print((1.5, parse<f64>("2.25"))) }',
    comma: 'LC_NUMERIC\ndecimal_point ","\nthousands_sep ""\ngrouping -1\nEND LC_NUMERIC\n',
    map: "CHARMAP\n<U002C> \\x2c\nEND CHARMAP\n",
    "c.c":
      '#include <locale.h>\n#include <stdio.h>\nvoid show(void);\nint main(void) { setlocale(LC_NUMERIC, "de"); show(); printf("%.1f\\n", 1.5); }',
  };
  const script =
    "localedef -c -f ./map -i ./comma ./de 2>/dev/null; ndc k.ndy -shared; cc c.c -L. -lk -o c; LOCPATH=$PWD ./c";
  expect(await shell(script, files)).toBe("(1.500000, Some(2.250000))\n1,5\n");
});

test.each(["-O0", "-O2"])("CAbi calls variadic functions, and passes and returns structs, at %s", async (level) => {
  const program = `type Div\n  quot : i32\n  rem : i32\ntype Mixed\n  x : f32\n  n : i8\n  wide : (f64, f64)
attr[CAbi] fun div(a : i32, b : i32) -> Div
attr[CAbi : 1] fun printf(&format : u8, x : f64, y : f32, n : i8) -> i32
attr[Extern : "printf", CAbi : 1] fun printCount(&format : u8, n : i64) -> i32
attr[CAbi] fun twice(m : Mixed, d : Div) -> Mixed
attr[CAbi] fun flip(d : Div) -> Div { Div(d.rem, d.quot) }
let three, one = "%.1f %.2f %d\\n\\u{0}", "%ld\\n\\u{0}"
printf(&three[0], 1.5, 0.25, -3)
printCount(&one[0], 7)
print(twice(Mixed(1.5, -2, (3.0, 4.0)), div(17, 5)))`;
  const helper =
    '#include "p.h"\ntypedef struct { float x; int8_t n; double a, b; } M;\nM twice(M m, Div d) { return (M){m.x * 2, m.n * 2, flip(d).quot, m.b}; }';
  const script = `ndc check p.ndy --header p.h; ndc p.ndy ${level} --emit=llvm-dialect -o p.mlir; ndc run p.mlir h.c`;
  expect(await shell(script, { "p.ndy": program, "h.c": helper })).toBe(
    "1.5 0.25 -3\n7\nMixed(3.000000, -4, (2.000000, 4.000000))\n",
  );
});

test.each([
  "attr[Extern] fun f(p : (i32, i32))",
  "attr[CAbi] fun f(p : (i32, string))",
  "attr[CAbi : 2] fun f(a : i32)",
  "attr[CAbi : 1] fun f(a : i32) {}",
  "attr[Extern] fun stdout() {}",
])("%s is refused", (text) => {
  expect(compile(text).errors).toMatchObject([{ code: "type-mismatch" }]);
});

test("an export checks ranks, and updates the caller's tensor with no copy", async () => {
  const library = `type Held\n  t : tensor<f64, 2>
fun add(mut& x : tensor<f64, 1>, &y : tensor<f64, 1>) { x += y }
attr[Extern] fun scale(mut& x : tensor<f64, 1>, k : f64, &y : tensor<f64, 1>) { x *= k; add(x, y) }
attr[Extern] fun size(&h : Held) -> index { len(h.t) }`;
  const caller = `#include <stdio.h>\n#include "k.h"
int __wrap_posix_memalign(void **p, size_t a, size_t n) { puts("allocates"); return 1; }
int main(int count, char **_) {
  double a[] = {1, 2}, b[] = {10, 20}; size_t two = 2, one = 1;
  nadya_tensor x = {a, 1, &two}, y = {b, 1, &two};
  scale(&x, 3, &y); printf("%g %g\\n", a[0], a[1]);
  if (count == 1) size(&(Held){x});
  x.shape = &one; scale(&x, 3, &y);
}`;
  const script = "ndc k.ndy -static -O2 --header k.h; cc c.c libk.a -lm -Wl,--wrap=posix_memalign -o c; ./c; ./c grow";
  expect(await shell(script, { "k.ndy": library, "c.c": caller })).toMatch(
    /^13 26\n.*`h` of `size` needs a tensor of rank 2, not 1\n13 26\n.*`scale` changed the extent of axis 0 of a tensor from C, from 1 to 2\n$/,
  );
});

test("headers compile as C++, with the same layout, also two of one name", async () => {
  const files = {
    "k.ndy":
      "type Odd\n  asm : i32\n  none : ()\n  asm_ : i32\nattr[Extern] fun concept(requires : i32, int32_t : i32, &Odd : Odd) -> i32 { Odd.asm_ + requires }",
    "other.ndy": "attr[Extern] fun second(&pair : (i32, i32)) -> i32 { pair.1 }",
    "c.cpp":
      '#include <stdio.h>\n#include "k.h"\n#include "b/k.h"\nint main() { Odd o = {1, 2}; k_tuple_i32_i32 p = {3, 4}; printf("%zu %d %d\\n", sizeof o, concept_(5, 0, &o), second(&p)); }',
  };
  const script =
    "mkdir b; mv other.ndy b/k.ndy; for f in k b/k; do ndc $f.ndy -shared --header $f.h; done; cc -std=c++20 c.cpp ./libk.so b/libk.so -o c; ./c";
  expect(await shell(script, files)).toBe("8 7 4\n");
});

test("archives and numbered shared libraries are inputs", async () => {
  const files = {
    "x.c": "int seven(void) { return 7; }",
    "k.ndy": "attr[Extern] fun seven() -> i32\nattr[Extern] fun eight() -> i32 { seven() + 1 }\nprint(eight())",
    "c.c": "int eight(void);\nint main(void) { return eight(); }",
  };
  const script = `cc -c -fPIC x.c; ar rcs libx.a x.o; cc -shared x.o -o libx.so.1
ndc k.ndy libx.a -static; cc c.c libk.a -lm -o c; ./c; echo $?; ndc run k.ndy libx.so.1; ndc k.ndy libx.so.1 -static`;
  expect(await shell(script, files)).toMatch(/^8\n8\nndc: a static library cannot hold the shared library libx.so.1/);
});

test("a header that clashes or cannot be written leaves the output as it was", async () => {
  const script =
    "for h in ./out missing/k.h; do ndc k.ndy -shared -o out --header $h; echo $?; done; ndc k.ndy -shared -o new --header ./new; cat out; ls -A";
  expect(await shell(script, { "k.ndy": "attr[Extern] fun f() {}", out: "earlier\n" })).toMatch(
    /^ndc: --header and the output are one file.*\n2\nndc: cannot write missing\/k.h.*\n2\nndc: --header and .*\nearlier\nk.ndy\nout\n$/,
  );
});

test.each(["", "--interpret"])("writeFile keeps order, links and owners %s", async (flag) => {
  const program =
    'print("a"); let _ = writeFile("/dev/stdout", "b\\n"); print("c")\nfor(name in ["link", "hard", "owned"]) { writeFile(name, "new\\n").unwrap() }';
  const script = `ln -s target link; echo old | tee first > owned; ln first hard; chown 12:12 owned 2>/dev/null; owner=$(stat -c %u owned)
ndc run w.ndy ${flag} > out; cat out target first owned; test -L link && test $owner = $(stat -c %u owned) && echo kept`;
  expect(await shell(script, { "w.ndy": program })).toBe("a\nb\nc\nnew\nnew\nnew\nkept\n");
});

test("writeFile writes a file in a folder that is read-only", async () => {
  const script = `ndc w.ndy; chmod 666 f; chmod 555 .; if [ $(id -u) = 0 ]; then setpriv --reuid=65534 ./w; else ./w; fi; cat f; chmod 755 .`;
  expect(await shell(script, { "w.ndy": 'print(writeFile("f", "new"))', f: "old" })).toBe("Ok(())\nnew");
});

test.each([
  ["no HOME", "unset HOME XDG_CACHE_HOME NDC_CACHE_DIR; TMPDIR=$PWD ndc run a.ndy"],
  ["a deleted folder", 'here=$PWD; mkdir gone; cd gone; rmdir ../gone; ndc run "$here/a.ndy" -g'],
  [
    "a folder whose name is not UTF-8",
    "mkdir $'\\xe9'; mv a.ndy e.c $'\\xe9'; cd $'\\xe9'; ndc a.ndy e.c && ./a; rm -r ../$'\\xe9'",
  ],
  [
    "a relative XDG_CACHE_HOME",
    "unset NDC_CACHE_DIR; HOME=$PWD XDG_CACHE_HOME=here ndc run a.ndy; test -d .cache/ndc -a ! -e here || echo used",
  ],
])("a build works with %s", async (_, script) => {
  expect(await shell(script, { "a.ndy": "print(1)", "e.c": "int unused;" })).toBe("1\n");
});

test("-ferror-limit sets how many errors are shown", async () => {
  const script = "for n in 2 0; do ndc check a.ndy -ferror-limit=$n 2>&1 | grep -c error:; done";
  expect(await shell(script, { "a.ndy": Array.from({ length: 70 }, (_, n) => `print(x${n})`).join("\n") })).toBe(
    "2\n70\n",
  );
});

test.skipIf(!need("/usr/bin/python3"))("loadNpy reads each spelling of a type that NumPy reads", async () => {
  const write = `import numpy, struct
for n, descr in enumerate(["f8", "<d", ">d", "float64", "=f8", "double"]):
    head = ("{'descr': '%s', 'fortran_order': False, 'shape': (1,), }\\n" % descr).encode()
    open("%d.npy" % n, "wb").write(b"\\x93NUMPY\\1\\0" + struct.pack("<H", len(head)) + head + numpy.array([2.5], descr).tobytes())
    assert numpy.load("%d.npy" % n)[0] == 2.5`;
  const program = 'for(n from 0 to 6) { print(loadNpy<f64, 1>(toStr(n) + ".npy").unwrap()[0]) }';
  expect(await shell("/usr/bin/python3 w.py; ndc run a.ndy", { "w.py": write, "a.ndy": program })).toBe(
    "2.500000\n".repeat(6),
  );
});

test("a NaN in MLIR keeps its payload", async () => {
  const text = `func.func @nadya_main() -> i32 {\n%n = arith.constant 0x7FC00001 : f32\n%b = arith.bitcast %n : f32 to i32\nreturn %b : i32\n}`;
  const script =
    "ndc a.mlir --emit=nadya | grep -o 0x7FC00001; for flag in -O0 -O2; do ndc run a.mlir $flag; echo $?; done";
  expect(await shell(script, { "a.mlir": text })).toBe("0x7FC00001\n1\n1\n");
});

test("windows and a stencil allocate nothing", async () => {
  const program = `attr[Extern] fun allocations() -> i64
fun total(&x : tensor<f64, 1>, depth : i32) -> f64 { if(depth > 0) { total(&x[1:], depth - 1) } else { sum(x) } }
let n = 1000 + len(args())
let mut x, mut m = tensor((n,), 0.0), tensor((n, n), 1.0)
let a = cast<f64>(arange(n))
let before = allocations()
x[1:-1] <- a[2:] - a[:-2]
let (top, rest) = splitAt(&mut m, 0, 1)
for(row in &mut transpose(rest)) { row *= 2.0 }
let sums = (total(&top[0], 5), total(&m[:, 3], 1), sum(x))
let after = allocations()
print((sums, before > 0, after - before))`;
  const counter = `#include <stdint.h>\n#include <stdlib.h>
static int64_t count;
int posix_memalign(void **p, size_t a, size_t n) { count++; return !(*p = aligned_alloc(a, (n + a - 1) / a * a)); }
int64_t allocations(void) { return count; }`;
  expect(await shell("ndc a.ndy count.c -O2 -o a && ./a", { "a.ndy": program, "count.c": counter })).toBe(
    "((995.000000, 1998.000000, 1996.000000), true, 0)\n",
  );
});

test.each(["-O0 --sanitize=address", "-O2"])("a window crosses to C as a dense tensor (%s)", async (flags) => {
  const program = `attr[Extern] fun number(mut& t : tensor<i32, 2>, first : i32) -> &i32
attr[Extern : "number"] fun fill(mut& t : tensor<i32, 2>, first : i32)
attr[Extern] fun last(&t : tensor<i32, 2>) -> i32 { t[-1, -1] }
fun lower(mut& t : tensor<i32, 2>) -> &mut tensor<i32, 2> { &mut t[1:] }
let mut m = tensor((3, 3), 0)
print(number(&mut m[:1], 1));
[fill][len(args())](&mut transpose(lower(&mut m)[:, ::2]), 10)
print(m)`;
  const callee = `#include <stddef.h>
typedef struct { int *data; size_t rank; size_t *shape; } Tensor;
int last(const Tensor *);
int *number(Tensor *t, int first) {
  for (size_t at = 0; t->rank == 2 && at < t->shape[0] * t->shape[1]; at++) t->data[at] = first++;
  t->data[0] = -last(t);
  return t->data;
}`;
  expect(await shell(`ndc a.ndy c.c ${flags} -o a && ./a`, { "a.ndy": program, "c.c": callee })).toBe(
    "-3\ntensor<i32, 2>((3i, 3i, ), -3i32, 2i32, 3i32, -13i32, 0i32, 12i32, 11i32, 0i32, 13i32)\n",
  );
});
