// Strings, and the text of numbers and tensors.
#include "runtime.h"

#include <locale.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_DECIMALS = 1100 };

char *nadya_string_allocate(const char *site, const char *bytes, Size length) {
  return nadya_bytes_allocate(site, bytes, length);
}

// A string stores no capacity. Asking for the next power of two makes most calls of realloc return at once.
char *nadya_string_append(const char *site, char *data, Size length, const char *more, Size added) {
  if (!added) return data;
  Size capacity = (Size)1 << (64 - __builtin_clzll((length + added - 1) | 15));
  data = checked(site, realloc(data, narrowed(capacity)), capacity);
  memcpy(data + length, more, added);
  return data;
}

void nadya_append(String *text, const char *bytes, Size length) {
  text->data = nadya_string_append("", text->data, text->length, bytes, length);
  text->length += length;
}

static void append_word(String *text, const char *word) { nadya_append(text, word, strlen(word)); }

int nadya_string_compare(const char *left, Size left_length, const char *right, Size right_length) {
  Size common = left_length < right_length ? left_length : right_length;
  int order = common ? memcmp(left, right, common) : 0;
  return order ? (order > 0) - (order < 0) : (left_length > right_length) - (left_length < right_length);
}

EXPORTED void nadya_string_new(String *result, const char *bytes, Size length) {
  *result = (String){nadya_bytes_allocate("", bytes, length), length};
}

EXPORTED void nadya_string_free(String *text) {
  free(text->data);
  *text = (String){0};
}

// A library's host may have chosen another locale. The C library keeps this one ready, so it needs no freeing.
static locale_t c_locale(void) { return newlocale(LC_ALL_MASK, "C", (locale_t)0); }

void nadya_text_float(String *text, double value, int64_t decimals, bool scientific) {
  char digits[MAX_DECIMALS + 320];
  int wanted = decimals < 0 ? 0 : decimals > MAX_DECIMALS ? MAX_DECIMALS : (int)decimals;
  locale_t host = uselocale(c_locale());
  snprintf(digits, sizeof digits, scientific ? "%.*e" : "%.*f", wanted, value);
  uselocale(host);
  append_word(text, isnan(value) ? "nan" : digits);
}

int64_t nadya_integer_at(const void *value, Size size) {
  return size == 1 ? *(const int8_t *)value : size == 2 ? *(const int16_t *)value : size == 4 ? *(const int32_t *)value : *(const int64_t *)value;
}

double nadya_float_at(const void *value, int kind, Size size) {
  if (size > 2) return size == 4 ? *(const float *)value : *(const double *)value;
  uint32_t half = *(const uint16_t *)value, bits = kind == 'B' ? half << 16 : (half & 0x8000) << 16 | (half & 0x7fff) << 13;
  if (kind != 'B' && (half & 0x7c00) == 0x7c00) bits |= 0x7f800000;
  float single;
  memcpy(&single, &bits, sizeof single);
  return kind == 'B' ? single : single * 0x1p112;
}

// The kind is 'b', 'c', 'f', 'i' or 'u' as in NumPy, or 'B' for a bf16.
void nadya_text_scalar(String *text, const void *value, int kind, Size size) {
  if (kind == 'b') return append_word(text, *(const char *)value ? "true" : "false");
  if (kind == 'f' || kind == 'B') return nadya_text_float(text, nadya_float_at(value, kind, size), 6, false);
  if (kind == 'c') {
    double imaginary = nadya_float_at((const char *)value + size / 2, 'f', size / 2);
    nadya_text_scalar(text, value, 'f', size / 2);
    if (isnan(imaginary) || !signbit(imaginary)) append_word(text, "+");
    nadya_text_float(text, imaginary, 6, false);
    return append_word(text, "i");
  }
  int64_t number = nadya_integer_at(value, size);
  bool is_negative = kind == 'i' && number < 0;
  uint64_t magnitude = (is_negative ? -(uint64_t)number : (uint64_t)number) & (UINT64_MAX >> (64 - 8 * size));
  char digits[24], *first = digits + sizeof digits;
  do *--first = (char)('0' + magnitude % 10);
  while (magnitude /= 10);
  if (is_negative) *--first = '-';
  nadya_append(text, first, (Size)(digits + sizeof digits - first));
}

void nadya_text_tensor(String *text, const Tensor *tensor, int kind, Size size, const String *suffix) {
  // A window has the complement of its rank, and its strides after its extents.
  bool is_window = (int64_t)tensor->rank < 0;
  Size count = 1, rank = is_window ? ~tensor->rank : tensor->rank;
  append_word(text, "((");
  for (Size axis = 0; axis < rank; axis++) {
    count *= tensor->shape[axis];
    nadya_text_scalar(text, &tensor->shape[axis], 'i', sizeof(Size));
    append_word(text, "i, ");
  }
  append_word(text, ")");
  for (Size position = 0; position < count; position++) {
    append_word(text, ", ");
    Size offset = is_window ? 0 : position;
    for (Size axis = rank, left = position; is_window && axis-- > 0; left /= tensor->shape[axis]) {
      offset += left % tensor->shape[axis] * tensor->shape[rank + axis];
    }
    nadya_text_scalar(text, (const char *)tensor->data + (ptrdiff_t)(offset * size), kind, size);
    nadya_append(text, suffix->data, suffix->length);
  }
  append_word(text, ")");
}

// The core library has checked the syntax.
double nadya_parse_float(const String *text, bool is_single) {
  char *terminated = nadya_string_append("", nadya_string_allocate("", text->data, text->length), text->length, "", 1);
  double value = is_single ? strtof_l(terminated, NULL, c_locale()) : strtod_l(terminated, NULL, c_locale());
  free(terminated);
  return value;
}

// The same for bytes, whose decimal mark may be a comma.
double nadya_read_float(const Tensor *digits, bool is_single) {
  Size length = digits->shape[0];
  char brief[64], *terminated = length < sizeof brief ? brief : checked("", malloc(length + 1), length);
  for (Size at = 0; at < length; at++) terminated[at] = ((char *)digits->data)[at] == ',' ? '.' : ((char *)digits->data)[at];
  terminated[length] = 0;
  double value = is_single ? strtof_l(terminated, NULL, c_locale()) : strtod_l(terminated, NULL, c_locale());
  if (terminated != brief) free(terminated);
  return value;
}

void nadya_append_bytes(String *text, const Tensor *bytes) { nadya_append(text, bytes->data, bytes->shape[0]); }

// Appends the low bytes of a number, lowest first.
void nadya_pack(String *bytes, uint64_t bits, int64_t size) {
  char packed[8];
  for (int at = 0; at < size; at++) packed[at] = (char)(bits >> 8 * at);
  nadya_append(bytes, packed, (Size)size);
}
