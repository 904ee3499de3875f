#!/usr/bin/env bash
# Usage: consume.sh WAY VERSION. Uses a copy of cleat from a folder outside the checkout.
set -euxo pipefail
way=$1
here=$(cd "$(dirname "$0")" && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
mkdir source
cp -R "$here"/../../{CMakeLists.txt,LICENSE,cmake,include,examples,tests,tools} source
cp -R "$here"/{consumer,optional,old} .

case $way in
find_package | pkg_config)
    cmake -S source -B install -DBUILD_TESTING=OFF -DCLEAT_BUILD_EXAMPLES=OFF \
        -DCMAKE_DISABLE_FIND_PACKAGE_{Catch2,nlohmann_json,CLI11,Python3}=ON
    cmake --install install --prefix "$work/first"
    mv first prefix # an installed tree may be moved
    mv source/examples/saxpy .
    rm -rf source install
    ;;
fetch_content)
    git -C source init -q -b main
    git -C source add .
    git -C source -c user.name=test -c user.email=test@example.invalid -c commit.gpgsign=false commit -qm copy
    ;;
esac

if [[ $way == pkg_config ]]; then
    export PKG_CONFIG_PATH=$work/prefix/share/pkgconfig:${PKG_CONFIG_PATH:-}
    pkg-config --exact-version="$2" cleat
    read -ra flags <<<"$(pkg-config --cflags --libs cleat)"
    # glibc holds the first two only from 2.34, so a link alone would not miss them.
    [[ $(uname) == Darwin ]] && needed=(-pthread "-framework OpenCL") || needed=(-pthread -ldl -lOpenCL)
    for library in "${needed[@]}"; do
        [[ " $(pkg-config --libs cleat) " == *" $library "* ]]
    done
    "$CXX" -std=c++20 consumer/main.cpp -o linked "${flags[@]}"
    ./linked
    exit
fi

CXXFLAGS='' cmake -S consumer -B build -DWAY="$way" -DVERSION="$2" -DSOURCE="$work/source" \
    -DCMAKE_PREFIX_PATH="$work/prefix" -DCMAKE_EXPORT_COMPILE_COMMANDS=ON
# FetchContent ends in add_subdirectory, which builds the same two programs.
if [[ $way != fetch_content ]]; then
    cmake --build build
    build/linked
    build/loaded
fi
# Nothing of cleat's own is built or tested, and none of its warning flags reaches the user.
[[ $(grep -c '"file"' build/compile_commands.json) == 2 ]]
[[ $(grep -c -e ' -W' build/compile_commands.json) == 0 ]]
[[ $(ctest --test-dir build -N) == *'Total Tests: 0'* ]]
[[ -z $(find build -name 'libcleat*') ]]

# The two compiled targets differ by one definition, so two ways build one each.
if [[ $way != add_subdirectory ]]; then
    [[ $way == fetch_content ]] && compiled=compiled_dynamic || compiled=compiled
    cmake build -DCOMPILED="$compiled"
    cmake --build build --target compiled
    build/compiled
    [[ $(find build -name 'libcleat*' | wc -l) -eq 1 ]]
fi

if [[ $way == find_package ]]; then
    cmake -S optional -B optional/build -DCMAKE_PREFIX_PATH="$work/prefix" -DCMAKE_DISABLE_FIND_PACKAGE_OpenCL=ON
    # CMake 4 has no policies that old.
    cmake -S old -B old/build -DCMAKE_PREFIX_PATH="$work/prefix" -DCMAKE_POLICY_VERSION_MINIMUM=3.5
    cmake -S saxpy -B saxpy/build -DCMAKE_PREFIX_PATH="$work/prefix"
    cmake --build saxpy/build
    saxpy/build/saxpy
fi
