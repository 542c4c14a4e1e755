// Heap storage: bytes, small boxes, closure environments and tensors.
// Under the sanitizer nothing is pooled, so that it sees every allocation.
#include "runtime.h"

#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LARGEST_BOX = 256, CHUNK = 1 << 16, ALIGNMENT = 64, FEW_SPARES = 8, MOST_SPARES = 32, MEBIBYTE = 1 << 20 };

// No tensor has this much, so the size of a mapped file carries it as a mark.
#define MAPPED ((Size)1 << 63)

typedef struct {
  void *block;
  Size size;
} Storage;

typedef struct {
  void *free_boxes[LARGEST_BOX / 8 + 1];
  char *fresh, *fresh_end;
  // The latest tensors to be dropped, oldest first. A loop that makes one of the same size gets it back, still in the cache.
  Storage spare[MOST_SPARES];
  unsigned spare_count;
  Size spare_bytes;
} Pools;

// Generated code takes boxes from the lists at its start.
_Thread_local Pools pools __asm__("nadya_pools");

// A size that the target cannot hold becomes one that it cannot allocate.
static size_t narrowed(Size size) { return size > SIZE_MAX ? SIZE_MAX : (size_t)size; }

static void *checked(const char *site, void *memory, Size size) {
  if (!memory) nadya_panic_with(site, "out of memory: cannot allocate %llu bytes", (unsigned long long)size);
  return memory;
}

void *nadya_bytes_allocate(const char *site, const void *bytes, Size size) {
  return size ? memcpy(checked(site, malloc(narrowed(size)), size), bytes, size) : NULL;
}

void *nadya_memref_allocate(const char *site, Size size, Size alignment) {
  void *block;
  return checked(site, posix_memalign(&block, alignment < 8 ? 8 : alignment, narrowed(size + !size)) ? NULL : block, size);
}

void nadya_bytes_free(void *bytes) { free(bytes); }

void *nadya_vec_resize(const char *site, void *data, Size capacity, Size element) {
  Size size = element ? capacity * element : 1;
  return checked(site, realloc(data, narrowed(size)), size);
}

#ifdef SANITIZED
static bool is_pooled(Size size) { return (void)size, false; }
#else
static bool is_pooled(Size size) { return size <= LARGEST_BOX; }
#endif

static __attribute__((noinline)) void *new_box(const char *site, Size size) {
  if (!is_pooled(size)) return checked(site, malloc(narrowed(size)), size);
  size = (size + 7) & ~(Size)7;
  if ((Size)(pools.fresh_end - pools.fresh) < size) {
    pools.fresh = checked(site, malloc(CHUNK), size);
    pools.fresh_end = pools.fresh + CHUNK;
  }
  return (pools.fresh += size) - size;
}

void *nadya_box_allocate(const char *site, Size size) {
  void **box = is_pooled(size) ? pools.free_boxes[(size + 7) / 8] : NULL;
  if (!box) return new_box(site, size);
  pools.free_boxes[(size + 7) / 8] = *box;
  return box;
}

void nadya_box_free(void *box, Size size) {
  if (!is_pooled(size)) return free(box);
  *(void **)box = pools.free_boxes[(size + 7) / 8];
  pools.free_boxes[(size + 7) / 8] = box;
}

void *nadya_box_copy(const char *site, const void *box, Size size) {
  return memcpy(nadya_box_allocate(site, size), box, size);
}

// It lies right before a closure's captures. The size is 0 for one in a frame.
typedef struct {
  _Atomic int64_t copies;
  void (*drop)(void *captures);
  Size size;
} Environment;

// The one environment of every function without captures. Its count is never touched.
const Environment nadya_no_captures;

void nadya_closure_retain(void *captures) {
  Environment *environment = (Environment *)captures - 1;
  if (environment != &nadya_no_captures) atomic_fetch_add_explicit(&environment->copies, 1, memory_order_relaxed);
}

void nadya_on_new_stack(const char *site, void (*glue)(void *, int64_t), void *value);

// Captures may hold a function value, and so on without end. This is where the outermost such drop stands in the stack.
static _Thread_local uintptr_t first_release;
static _Thread_local Size release_reach = MEBIBYTE / 4;

static void forget_panic(void) { noted.length = first_release = 0; }

static void drop_captures(void *captures, int64_t depth) {
  (void)depth;
  uintptr_t outer = first_release, here = (uintptr_t)__builtin_frame_address(0);
  if (outer && outer - here > release_reach) return nadya_on_new_stack("", drop_captures, captures);
  if (!outer) first_release = here;
  ((Environment *)captures - 1)->drop(captures);
  first_release = outer;
}

void nadya_closure_release(void *captures) {
  Environment *environment = (Environment *)captures - 1;
  if (environment == &nadya_no_captures) return;
  bool is_alone = atomic_load_explicit(&environment->copies, memory_order_acquire) == 1;
  if (!is_alone && atomic_fetch_sub_explicit(&environment->copies, 1, memory_order_acq_rel) != 1) return;
  if (environment->drop) drop_captures(captures, 0);
  if (environment->size) nadya_box_free(environment, environment->size);
}

int64_t nadya_shape_count(const char *site, Size rank, const int64_t *extents) {
  int64_t count = 1;
  bool is_negative = false, is_empty = false, overflows = false;
  for (Size axis = 0; axis < rank; axis++) {
    is_negative |= extents[axis] < 0;
    is_empty |= extents[axis] == 0;
    if (extents[axis]) overflows |= __builtin_mul_overflow(count, extents[axis], &count) || count >= (int64_t)1 << 60;
  }
  if (!is_negative && !overflows) return is_empty ? 0 : count;
  char shape[256] = "";
  for (Size axis = 0, used = 0; axis < rank && axis < 8; axis++) {
    used += (Size)snprintf(shape + used, sizeof shape - used, "%s%lld", axis ? ", " : "", (long long)extents[axis]);
  }
  nadya_panic_with(site, "shape (%s%s) has %s", shape, rank == 1 ? "," : "",
                   is_negative ? "a negative extent" : "too many elements");
}

static void *take_spare(unsigned position) {
  Storage taken = pools.spare[position];
  for (pools.spare_count--; position < pools.spare_count; position++) pools.spare[position] = pools.spare[position + 1];
  pools.spare_bytes -= taken.size;
  return taken.block;
}

// Small sizes come in steps of at most an eighth, so that a tensor which grows slowly still fits its spare.
static Size storage_size(Size needed) {
  if (needed > MEBIBYTE || !is_pooled(0)) return needed;
  Size step = (Size)1 << (60 - __builtin_clzll(needed));
  return (needed + step - 1) & -step;
}

static void *tensor_storage(Size size) {
  for (unsigned position = pools.spare_count; position--;) {
    if (pools.spare[position].size == size) return take_spare(position);
  }
  // A large spare that does not fit must not add to the peak.
  for (unsigned position = pools.spare_count; position--;) {
    if (pools.spare[position].size > 8 * MEBIBYTE) free(take_spare(position));
  }
  void *block;
  if (posix_memalign(&block, ALIGNMENT, narrowed(size)) != 0) return NULL;
  if (size >= 4 * MEBIBYTE) prefer_large_pages(block, size);
  return block;
}

// One allocation: padding, its Storage, the extents, and then the elements, whose address is the result.
void *nadya_tensor_allocate(const char *site, Size rank, const int64_t *extents, Size element) {
  Size bytes = (Size)nadya_shape_count(site, rank, extents) * element;
  Size header = (sizeof(Storage) + rank * sizeof *extents + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
  Size size = bytes < MAPPED ? storage_size(header + bytes) : 0;
  char *block = checked(site, size ? tensor_storage(size) : NULL, bytes);
  int64_t *shape = (int64_t *)(block + header) - rank;
  for (Size axis = 0; axis < rank; axis++) shape[axis] = extents[axis];
  ((Storage *)shape)[-1] = (Storage){block, size};
  return block + header;
}

void *nadya_tensor_copy(const char *site, const void *data, Size rank, const int64_t *extents, Size element) {
  void *copy = nadya_tensor_allocate(site, rank, extents, element);
  Size bytes = (Size)nadya_shape_count(site, rank, extents) * element;
  return bytes ? memcpy(copy, data, bytes) : copy;
}

void nadya_tensor_reshape(int64_t *data, const int64_t *old_shape, Size rank, const int64_t *extents) {
  Storage storage = ((const Storage *)old_shape)[-1];
  memcpy(data - rank, extents, rank * sizeof *extents);
  ((Storage *)(data - rank))[-1] = storage;
}

void nadya_tensor_release(Size *shape) {
  Storage storage = ((Storage *)shape)[-1];
  if (storage.size & MAPPED) return unmap(storage.block, storage.size & ~MAPPED);
  // A library keeps nothing: its caller's threads come and go.
  if (!is_pooled(0) || !arguments || storage.size > 256 * MEBIBYTE) return free(storage.block);
  while (pools.spare_count == MOST_SPARES || (pools.spare_count >= FEW_SPARES && pools.spare_bytes > 2 * MEBIBYTE)) {
    free(take_spare(0));
  }
  pools.spare[pools.spare_count++] = storage;
  pools.spare_bytes += storage.size;
}

EXPORTED void nadya_tensor_new(Tensor *result, Size rank, const Size *shape, Size element_size) {
  Size *data = nadya_tensor_allocate("", rank, (const int64_t *)shape, element_size);
  memset(data, 0, (Size)nadya_shape_count("", rank, (const int64_t *)shape) * element_size);
  *result = (Tensor){data, rank, data - rank};
}

// A tensor of bytes, which are not yet set.
void nadya_bytes_new(Tensor *result, int64_t length) {
  Size *data = nadya_tensor_allocate("", 1, &length, 1);
  *result = (Tensor){data, 1, data - 1};
}

EXPORTED void nadya_tensor_free(Tensor *tensor) {
  if (tensor->shape) nadya_tensor_release(tensor->shape);
  *tensor = (Tensor){0};
}
