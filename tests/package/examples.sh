#!/usr/bin/env bash
# Usage: examples.sh LIBRARY EXAMPLE...
# Copies each example out alone, builds it against an installed cleat, and runs its tests. LIBRARY is a build of
# cleat::compiled for all of them to share, or "own" for each to be built just as a user would build it.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
cmake -S "$here/../.." -B install -DCLEAT_BUILD_TESTS=OFF -DCLEAT_BUILD_EXAMPLES=OFF -DCLEAT_BUILD_TOOLS=OFF >/dev/null
cmake --install install --prefix "$work/prefix" >/dev/null

options=(-DCMAKE_PREFIX_PATH="$work/prefix")
[[ $1 == own ]] || options+=(-DCMAKE_PROJECT_INCLUDE="$here/prebuilt.cmake" -DLIBRARY="$1")

for example in "${@:2}"; do
    echo "== $example"
    cp -R "$here/../../examples/$example" "$work/my $example"
    cd "$work/my $example"
    rm -rf build # of someone who tried the example in place
    cmake -B build "${options[@]}" | tee configure.log
    if grep -q 'example is left out' configure.log; then
        continue
    fi
    cmake --build build
    ctest --test-dir build --output-on-failure --no-tests=error

    if [[ -f .clangd ]] && command -v clangd >/dev/null; then
        for kernel in kernels/*.cl; do
            clangd --check="$kernel" --check-lines=1 --log=error
            echo 'constant int slip = undeclared;' >>"$kernel"
            [[ $(clangd --check="$kernel" --check-lines=1 --log=error 2>&1) == *"undeclared identifier 'undeclared'"* ]]
        done
    elif [[ -f .clangd ]]; then
        echo "SKIPPED: .clangd is not tried, as clangd is not installed"
    fi
done
