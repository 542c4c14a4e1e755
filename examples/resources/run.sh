#!/bin/sh
# From script.txt to a running program. Only the first step is ours; it leaves its files in the working folder.
set -eu
here=$(dirname "$0")
node "$here/front-end.mjs" "$here/script.txt" >script.mlir

# The other project's own lowering. Here it is small enough for sed: each op becomes a call, and a handle a pointer.
sed -E -e 's/"files\.(\w+)"(\([^)]*\))( \{.*\})?/func.call @file_\1\2/' -e 's/!files\.handle/!llvm.ptr/g' -e '/^module/a\
  func.func private @file_open(i32) -> !llvm.ptr\
  func.func private @file_write(!llvm.ptr)\
  func.func private @file_send(!llvm.ptr)' script.mlir |
  mlir-opt-19 --convert-scf-to-cf --convert-func-to-llvm --convert-cf-to-llvm --reconcile-unrealized-casts |
  mlir-translate-19 --mlir-to-llvmir >script.ll
clang-19 -Wno-override-module script.ll "$here/files.c" -o script
./script
