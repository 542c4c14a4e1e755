// flags: -O3 -march=native -lopenblas
// The twin of matmul.ndy. With no arguments, it names the kernel that OpenBLAS has chosen.
#include <cblas.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static double now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return time.tv_sec + 1e-9 * time.tv_nsec;
}

#define MEASURE(T, gemm)                                                                          \
  static void measure_##T(long m, long k, long n) {                                               \
    T *a = aligned_alloc(64, m * k * sizeof(T)), *b = aligned_alloc(64, k * n * sizeof(T));       \
    T *c = aligned_alloc(64, m * n * sizeof(T));                                                  \
    for (long p = 0; p < m * k; p++) a[p] = (T)((p / k * 7 + p % k * 3) % 17 - 8) / 8;            \
    for (long p = 0; p < k * n; p++) b[p] = (T)((p / n * 5 + p % n * 11) % 13 - 6) / 8;           \
    double best = INFINITY, checksum = 0;                                                         \
    gemm(CblasRowMajor, CblasNoTrans, CblasNoTrans, m, n, k, 1, a, k, b, n, 0, c, n);             \
    double stop = now() + 0.25;                                                                   \
    for (long round = 0; round < 4 || now() < stop; round++) {                                    \
      double start = now();                                                                       \
      gemm(CblasRowMajor, CblasNoTrans, CblasNoTrans, m, n, k, 1, a, k, b, n, 0, c, n);           \
      best = fmin(best, now() - start);                                                           \
    }                                                                                             \
    for (long p = 0; p < m * n; p++) checksum += (double)c[p] * (1 + (p / n + 3 * (p % n)) % 7);  \
    printf("%.9f %.4f\n", best, checksum);                                                        \
  }

MEASURE(float, cblas_sgemm)
MEASURE(double, cblas_dgemm)

int main(int count, char **words) {
  if (count < 5) return puts(openblas_get_corename()) < 0;
  (strcmp(words[1], "f32") == 0 ? measure_float : measure_double)(atol(words[2]), atol(words[3]), atol(words[4]));
}
