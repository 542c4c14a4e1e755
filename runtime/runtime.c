// The runtime is compiled as this one file. The others are apart, since only some programs need them.
#include "runtime.h"

#include <stdio.h>

enum { PANIC_EXIT_CODE = 101 };

// What posix.c and wasi.c each define. A panic writes its cause to the stream that it begins with.
static FILE *begin_panic(const char *site);
static _Noreturn void end_panic(FILE *out);
static void prepare_process(void);
static bool map_tensor(Tensor *result, int file, Size length);
static void unmap(void *block, Size size);
static void prefer_large_pages(void *block, Size size);

#ifdef __wasi__
// It has one thread, and files have no owners or modes.
#include <unistd.h>
#define flockfile(stream) ((void)0)
#define funlockfile(stream) ((void)0)
#define fchown(file, user, group) 0
#define fchmod(file, mode) ((void)0)
#define getpid() (nadya_clock() * 1e6)
#endif

#include "process.c"
#include "memory.c"
#include "text.c"
#include "files.c"
#ifdef __wasi__
#include "wasi.c"
#else
#include "posix.c"
#endif
