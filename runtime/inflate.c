// Deflated data, by zlib where NADYA_ZLIB says that it is linked. Its interface has never changed, and is declared
// here so that its headers need not be installed.
#include "runtime.h"

#include <string.h>

#ifdef NADYA_ZLIB
typedef struct {
  const void *input;
  unsigned available;
  unsigned long consumed;
  void *output;
  unsigned room;
  unsigned long produced;
  void *message, *state, *allocate, *release, *context;
  int data_type;
  unsigned long checksum, reserved;
} Stream;

int inflateInit2_(Stream *stream, int window_bits, const char *version, int stream_size);
int inflate(Stream *stream, int flush);
int inflateEnd(Stream *stream);
unsigned long crc32_z(unsigned long crc, const void *bytes, size_t length);

static unsigned piece(uint64_t left) { return left < 1 << 30 ? (unsigned)left : 1 << 30; }

// Without an `output`, it only finds out whether there are so many bytes.
static bool inflate_into(char *output, const Tensor *packed, uint64_t size) {
  char scratch[1 << 14];
  Stream stream = {.input = packed->data};
  int status = inflateInit2_(&stream, -15, "1", sizeof stream);
  while (status == 0 && stream.produced < size) {
    stream.available = piece(packed->shape[0] - stream.consumed);
    stream.output = output ? output + stream.produced : scratch;
    stream.room = piece(output || size - stream.produced < sizeof scratch ? size - stream.produced : sizeof scratch);
    status = inflate(&stream, 0);
  }
  inflateEnd(&stream);
  return stream.produced == size;
}

// The first `size` bytes. A size that is large, and far above the packed one, has to prove true before it is allocated.
void nadya_inflate(Tensor *result, const Tensor *packed, int64_t size, String *message) {
  bool is_credible = size < 1 << 26 || size / 8 < (int64_t)packed->shape[0] || inflate_into(NULL, packed, size);
  nadya_bytes_new(result, is_credible ? size : 0);
  const char *cause = "is damaged: it cannot be inflated to its size";
  if (!is_credible || !inflate_into(result->data, packed, size)) nadya_append(message, cause, strlen(cause));
}

int64_t nadya_crc32(const Tensor *bytes) { return (int64_t)crc32_z(0, bytes->data, bytes->shape[0]); }
#else
void nadya_inflate(Tensor *result, const Tensor *packed, int64_t size, String *message) {
  (void)packed, (void)size;
  const char *cause = "is deflated, and this program was built for a target with no zlib; save it with numpy.savez";
  nadya_bytes_new(result, 0);
  nadya_append(message, cause, strlen(cause));
}

int64_t nadya_crc32(const Tensor *bytes) { return (void)bytes, -1; }
#endif
