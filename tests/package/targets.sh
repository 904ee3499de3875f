#!/usr/bin/env bash
# Configures projects that export a library which links cleat, or that bring their own OpenCL targets.
set -euxo pipefail
here=$(cd "$(dirname "$0")" && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

cmake -S "$here/exporting" -B exporting -DSOURCE="$here/../.."
cmake --install exporting --prefix "$work/prefix"
cmake -S "$here/exporting" -B installed -DINSTALLED=ON -DCMAKE_PREFIX_PATH="$work/prefix"
cmake --build installed

# One build folder serves all, so that the compiler is examined only once. No cached search may carry over.
for source in "$here/../.." ""; do
    for opencl in imported alias headers config; do
        [[ $opencl == headers ]] && ways=dynamic hidden=ON || ways='cleat;dynamic' hidden=OFF
        cmake -S "$here/own_opencl" -B own -U 'OpenCL_*' -DSOURCE="$source" -DOPENCL=$opencl -DWAYS="$ways" \
            -DCMAKE_DISABLE_FIND_PACKAGE_OpenCL="$hidden" -DCMAKE_PREFIX_PATH="$work/prefix"
        cmake --build own --clean-first
    done
done
