#include <complex.h>
#include <stdio.h>

#include "library.h"

typedef struct {
  float x, y;
} Point;

int64_t widen(int8_t a, uint16_t b, uint32_t c, bool d) { return (int64_t)a + b + (c == UINT32_MAX) + d; }
Point swapped(Point p) { return (Point){p.y, p.x}; }
// By its exponent, since some targets have no helpers for arithmetic on halves.
_Float16 halved(_Float16 h) {
  union { _Float16 half; unsigned short bits; } view = {h};
  view.bits -= 0x400;
  return view.half;
}

int main(void) {
  Pair pair = shifted((Pair){-128, 1.5f, 4.0}, 0.25f);
  float _Complex z = turned(1 + 2 * I, 6);
  float numbers[] = {1, 2, 3, 4, 5, 6};
  nadya_tensor result;
  doubled(&result, &(nadya_tensor){numbers, 2, (size_t[]){2, 3}});
  printf("%d %d %d %g %g ", narrow(200), highest(1) == 0x80000001u, pair.small, pair.x, pair.y);
  printf("%g %g %g\n", crealf(z), cimagf(z), ((float *)result.data)[1]);
  nadya_tensor_free(&result);
  callBack();
}
