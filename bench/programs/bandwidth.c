// flags: -O3 -march=native -fopenmp
// Prints the gigabytes a second at which 256 MiB can be read, in four streams for each thread.
#include <omp.h>
#include <stdio.h>
#include <stdlib.h>

int main(void) {
  enum { QUARTER = 1 << 23 };
  long *words = malloc(4 * QUARTER * sizeof *words), total = 0;
  for (long at = 0; at < 4 * QUARTER; at++) words[at] = at;
  double best = 1;
  for (int run = 0; run < 20; run++) {
    double start = omp_get_wtime();
#pragma omp parallel for reduction(+ : total)
    for (long at = 0; at < QUARTER; at++) total += words[at] + words[at + QUARTER] + words[at + 2 * QUARTER] + words[at + 3 * QUARTER];
    double seconds = omp_get_wtime() - start;
    if (seconds < best) best = seconds;
  }
  printf("%.0f\n", 4 * QUARTER * sizeof *words / best / 1e9);
  return total == 0;
}
