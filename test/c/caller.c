#include <stdio.h>

#include "kernels.h"

int main(int count, char **arguments) {
  double own[] = {1, 2, 3};
  size_t extent = 3;
  nadya_tensor lent = {own, 1, &extent}, made, square;
  bump(&lent, 0);
  scale(&lent, 2);
  printf("%g %g %d\n", own[0], total(&lent), lent.data == own);
  if (count > 1) shorten(&lent);

  nadya_tensor_new(&made, 1, &extent, sizeof(double));
  bump(&made, 2);
  outer(&square, &made);
  printf("%zu %zu %g\n", square.rank, square.shape[1], ((double *)square.data)[8]);

  nadya_string text;
  nadya_string_new(&text, "hi", 2);
  kernels_tuple_bool_u8 pair;
  shout(&pair, &text, 254);
  Summary summary;
  summarise(&summary, &lent, &text);
  printf("%.*s %.2f %d %d %d\n", (int)summary.label.length, summary.label.data, summary.mean, summary.isEmpty, pair._0, pair._1);

  kernels_free_Summary(&summary);
  nadya_string_free(&text);
  nadya_tensor_free(&square);
  nadya_tensor_free(&made);
  return !arguments;
}
