#!/usr/bin/env bash
# Usage: time.sh [OTHER_INCLUDE_FOLDER]
# Prints compile times at -O2, in seconds, for the saxpy example and its peer, and for twenty expressions and twenty
# snippets. Each is the best of five rounds, in which all take their turn.
# Given the include folder of another cleat, it times that too.
set -euo pipefail
other=${1:+$(realpath "$1")}
cd "$(dirname "$0")/../.."
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
compile=("${CXX:-c++}" -std=c++20 -O2)
compiled=(-Iinclude -DCLEAT_SEPARATE_COMPILATION)
saxpy=examples/saxpy/saxpy.cpp

# measure NAME ARGUMENT...
measure() {
    local TIMEFORMAT="$1"$'\t%R'
    { time "${compile[@]}" -c -o /dev/null "${@:2}"; } 2>&1
}

echo '#include <cleat/cleat.hpp>' >"$work/pch.hpp"
"${compile[@]}" "${compiled[@]}" -x c++-header "$work/pch.hpp" -o "$work/pch.hpp.gch"

for round in 1 2 3 4 5; do
    measure "saxpy with opencl.hpp" benchmarks/compile/saxpy_opencl_hpp.cpp
    measure "saxpy, compiled mode" "${compiled[@]}" $saxpy
    measure "saxpy, compiled mode, precompiled header" "${compiled[@]}" -include "$work/pch.hpp" $saxpy
    measure "saxpy, header-only" -Iinclude $saxpy
    for kind in expressions snippets; do
        measure "twenty $kind, compiled mode" "${compiled[@]}" benchmarks/compile/twenty_$kind.cpp
    done
    [[ -z $other ]] || measure "saxpy, header-only, $1" -I"$other" $saxpy
    ((round > 2)) || measure "the compiled library" "${compiled[@]}" -fPIC cmake/compiled.cpp
done | sort -t $'\t' -k1,1 -k2,2n | sort -s -u -t $'\t' -k1,1
