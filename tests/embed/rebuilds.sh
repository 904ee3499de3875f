#!/usr/bin/env bash
# shellcheck disable=SC2016 # ${x} is meant literally
# Embeds files with an installed cleat, and checks that the executable follows their changes and then needs none of them.
set -euxo pipefail
here=$(cd "$(dirname "$0")" && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
cmake -S "$here/../.." -B install -DCLEAT_BUILD_TESTS=OFF -DCLEAT_BUILD_EXAMPLES=OFF -DCLEAT_BUILD_TOOLS=OFF
cmake --install install --prefix "$work/prefix"

cp -R "$here/project" .
mkdir -p "project/my kernels/sub" "common files"
touch project/empty.cl
printf '\xEF\xBB\xBF#include "sub/near.h"\r\n#if 0\r\n#include "absent.h"\r\n#endif\r\nodd[; "\\" ${x} caf\xC3\xA9' \
    >"project/my kernels/main.cl"
printf '#pragma once\n#include "near.h"\n # include /* shared */ <far.h>\nnear_one\n' >"project/my kernels/sub/near.h"
echo far_one >"common files/far.h"

CXXFLAGS='-Wall -Wextra -Wpedantic -Werror' cmake -S project -B build -DCMAKE_PREFIX_PATH="$work/prefix"
cmake --build build
shown=$(build/show)
[[ $shown == *'"../common files/far.h"'*far_one*near_one*'odd[; "\" ${x} café'* && $shown != *"$work"* ]]
[[ $(cmake --build build) != *Embedding* ]]

# An include that is new, then a change in it.
echo '#include "new.h"' >"common files/far.h"
echo new_one >"common files/new.h"
cmake --build build
echo new_two >"common files/new.h"
cmake --build build
rm -r project "common files"
[[ $(build/show) == *new_two*near_one* ]]
