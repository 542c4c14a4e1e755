// The runtime is compiled as this one file. parallel.c is apart, since only some programs need it.
#include "runtime.h"

#include "process.c"
#include "memory.c"
#include "text.c"
#include "files.c"
