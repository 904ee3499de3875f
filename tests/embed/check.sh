#!/usr/bin/env bash
# Usage: check.sh short|full
# cleat_embed's CHECK accepts correct kernels, fails the build on an error, and goes on without Clang.
# The short run stops after the first error that fails the build.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cp -R "$here/checked" "$work/José project"
cd "$work/José project"

# passes COMMAND... and fails COMMAND... leave what the command printed in $output, for `says` and `omits`.
stop() { printf '%s\nline %s: %s\n' "$output" "${BASH_LINENO[1]}" "$1" && exit 1; }
passes() { output=$("$@" 2>&1) || stop "$* failed"; }
fails() { ! output=$("$@" 2>&1) || stop "$* passed"; }
says() { [[ $output == *"$1"* ]] || stop "it does not say: $1"; }
omits() { [[ $output != *"$1"* ]] || stop "it says: $1"; }
configure() { cmake -B build -DCLEAT="$here/../.." "$@"; }
build() { cmake --build build --target "${1:-edited}"; }

mkdir common kernels/sub
blur() { printf '\xEF\xBB\xBF#include "sub/near.h"\r\nkernel void blur(global int* x) {\r\n%s\r\n}\r\n' "$1" \
    >"kernels/my blur.cl"; }
blur 'x[0] = RADIUS * near();'
printf '#pragma once\n#include <beside.h>\n#include "far.h"\nint near(void) { return FAR + BESIDE; }\n' \
    >kernels/sub/near.h
echo '#define BESIDE 1' >kernels/sub/beside.h
echo '#error "the file beside the one that includes it comes first"' >common/beside.h
echo '#define FAR 1' >common/far.h

passes configure -DKEYWORDS='CHECK;DEFINITIONS;RADIUS=2'
if [[ $output == *'not checked'* ]]; then
    echo "SKIPPED: there is no Clang that can check kernels"
    exit 77
fi

passes build correct
omits warning
omits 'extensions.cl is not checked'
omits 'extensions.cl needs'
says 'version_2.cl needs more than OpenCL C 1.2. Build it with -cl-std=CL2.0'
says 'version_3.cl needs more than OpenCL C 1.2. Build it with -cl-std=CL3.0'
says 'unknown_function.cl is not checked, as this Clang does not know the function __builtin_amdgcn_readfirstlane'
passes build
says 'Checking and embedding my blur.cl'
passes build
omits Checking

# An error fails every build until it is mended. A name like a vendor's function is no excuse.
blur 'x[0] = img_width;'
fails build
says $'my blur.cl:3:8: error: use of undeclared identifier \'img_width\'\nx[0] = img_width;\n       ^'
[[ $1 == full ]] || exit 0
fails build
# A file in a later version gets only its real error.
blur 'x[0] = work_group_reduce_add(RADIUS) + slip;'
fails build
says "'slip'"
omits "'work_group_reduce_add'"
blur 'x[0] = RADIUS; x[0] == 1;'
passes build
says 'my blur.cl:3:21: warning:'
passes configure
passes build
omits Checking

echo '#define FAR slip' >common/far.h
fails build
says 'far.h:1:13: note: expanded from'
rm common/far.h
fails build
says "near.h:3:10: fatal error: 'far.h' file not found"
echo '#define FAR 1' >common/far.h
passes build

# The keywords, and a file that only the check reads.
passes configure -DKEYWORDS=CHECK
fails build
says "undeclared identifier 'RADIUS'"
says DEFINITIONS
echo '#define RADIUS 2' >prelude.h
blur 'int* generic_pointer = x; *generic_pointer = RADIUS;'
passes configure -DKEYWORDS='CHECK;PRELUDE;prelude.h;OPTIONS;-cl-std=CL1.2'
fails build
says 'address space'
blur 'x[0] = RADIUS;'
passes build
echo '#define RADIUS slip' >prelude.h
fails build
fails configure -DKEYWORDS='DEFINITIONS;RADIUS=2'
says 'for CHECK alone'
fails configure -DKEYWORDS='CHECK;DEFINITIONS;RADIUS=2;other.cl'
says '"other.cl" is neither'

# No Clang, a Clang that is gone, and a program that is not Clang.
for clang in OFF "$work/gone" "$(type -P false)"; do
    passes configure -DKEYWORDS=CHECK -DCLEAT_CLANG="$clang"
    [[ $(grep -c 'not checked' <<<"$output") == 1 ]] || stop "it must say once that nothing is checked"
    passes build
    omits 'not checked'
done
