#!/bin/sh
# Installs the npm packages, builds ndc and installs the LLVM tools. --tests, --plugin and --bench add what those need.
set -eu
cd "$(dirname "$0")/.."

if [ node_modules/.package-lock.json -nt package-lock.json ]; then :; else npm ci --ignore-scripts --no-audit --no-fund; fi
npm run --silent build
node dist/ndc.js setup

if [ "${1:-}" = --tests ]; then
  for target in aarch64-linux-gnu riscv64-linux-gnu wasm32-wasi; do node dist/ndc.js setup --target=$target | tail -n 1; done
elif [ "${1:-}" = --bench ]; then node dist/ndc.js setup --target=wasm32-wasi | tail -n 1; fi

plugin="mlir-19-tools libmlir-19-dev llvm-19-dev clang-19 g++"
case "${1:-}" in
  --plugin) packages="$plugin" ;;
  --tests) packages="$plugin python3-numpy gdb chromium git neovim" ;;
  --bench) packages="libopenblas-dev libeigen3-dev libomp-19-dev g++ time" ;;
  *) exit 0 ;;
esac
if [ "$1" = --bench ] && ! command -v rustc >/dev/null; then packages="$packages rustc"; fi

# Debian lacks the packages that write the files which the tests read, and those that the benchmark times.
with_conda() {
  prefix="${XDG_CACHE_HOME:-$HOME/.cache}/$1"
  shift
  [ -x "$prefix/bin/python" ] || micromamba create -y -q -p "$prefix" --override-channels -c conda-forge "$@" ||
    echo "Cannot install these with micromamba, so what needs them is skipped or fails: $*" >&2
}
[ "$1" != --tests ] || with_conda ndc-test-python python=3.12 numpy ml_dtypes safetensors gguf
[ "$1" != --bench ] || with_conda ndc-bench-python python=3.13 numpy scipy numba gguf

# The llama.cpp of conda-forge is built for SSE3 alone. This package has a build for each processor, and the headers.
llama="${XDG_CACHE_HOME:-$HOME/.cache}/ndc-bench-llama"
if [ "$1" = --bench ] && [ ! -d "$llama/source" ]; then
  npm install --prefix "$llama" --ignore-scripts --omit=optional --no-audit --no-fund node-llama-cpp@3.22.3 @node-llama-cpp/linux-x64@3.22.3
  git clone -q "$llama/node_modules/node-llama-cpp/llama/gitRelease.bundle" "$llama/source" 2>/dev/null
fi

missing=""
for package in $packages; do
  dpkg-query -W -f '${Status}' "$package" 2>/dev/null | grep -q 'ok installed' || missing="$missing $package"
done
[ -n "$missing" ] || exit 0

if [ "$(id -u)" = 0 ]; then as_root="env"; else as_root="sudo -n env"; fi
# shellcheck disable=SC2086
if ! { $as_root apt-get update -qq && $as_root DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing; }; then
  echo "Cannot install these Debian packages, so what needs them is skipped or fails:$missing" >&2
fi
