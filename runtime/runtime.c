// The runtime is compiled as this one file. The others are apart, since only some programs need them.
#include "runtime.h"

#include "process.c"
#include "memory.c"
#include "text.c"
#include "files.c"
