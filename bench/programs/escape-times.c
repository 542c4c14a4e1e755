// flags: -O3 -march=native -fopenmp
#include <stdio.h>

enum { SIZE = 1200 };

int main(void) {
  long total = 0;
#pragma omp parallel for schedule(dynamic) reduction(+ : total)
  for (long row = 0; row < SIZE; row++)
    for (long column = 0; column < SIZE; column++) {
      double re = column * 0.0025 - 2.0, im = row * 0.0025 - 1.5, x = 0, y = 0;
      long steps = 0;
      for (; steps < 500 && x * x + y * y < 4.0; steps++) {
        double next = x * x - y * y + re;
        y = 2.0 * x * y + im;
        x = next;
      }
      total += steps;
    }
  printf("%ld\n", total);
}
