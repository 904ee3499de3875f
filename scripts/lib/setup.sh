# shellcheck shell=bash
# Finds what is missing and installs it. Sourced by the scripts, which then have $root and the functions below.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
cxx=${CXX:-c++}
toolchains=${CLEAT_TOOLCHAINS_DIR:-$root/build/toolchains}
[[ $toolchains == /* ]] || toolchains=$PWD/$toolchains
missing_names=()
missing_packages=()
probe=$root/build/probe-$$ # of its own, as two scripts may run at once

# What the optional tests and examples use, and what the benchmarks use.
# shellcheck disable=SC2034 # the scripts read these lists
{
    optional_packages=(libclblast-dev libopenmpi-dev openmpi-bin libegl1-mesa-dev libegl-mesa0 libgl1-mesa-dri
        libopengl-dev libglx-dev libx11-dev xvfb xauth cpp locales oclgrind clangd libvulkan-dev mesa-vulkan-drivers
        glslang-tools)
    benchmark_packages=(opencl-clhpp-headers libboost-dev libbenchmark-dev libclblast-dev libvulkan-dev)
}

has_command() { command -v "$1" >/dev/null; }

# has_header HEADER...: whether the compiler finds any of them.
has_header() {
    local header
    for header; do
        "$cxx" -x c++ -E - >/dev/null 2>&1 <<<"#if !__has_include(<$header>)"$'\n#error\n#endif' && return
    done
    return 1
}

has_opencl() {
    [[ $(uname) == Darwin ]] || "$cxx" -x c++ - -o "$probe" -lOpenCL >/dev/null 2>&1 \
        <<<$'#include <CL/cl.h>\nint main() { return clFinish(0); }'
}

has_device() {
    [[ $(uname) == Darwin ]] && return
    "$cxx" -std=c++20 -I"$root/include" "$root/scripts/lib/has_device.cpp" -o "$probe" -lOpenCL || {
        echo "$cxx cannot compile cleat: it needs C++20, as in GCC 12 or Clang 14. Set CXX to choose another." >&2
        exit 1
    }
    "$probe"
}

# need WHAT DEBIAN_PACKAGES CHECK...: notes WHAT as missing unless the check passes.
need() {
    "${@:3}" && return
    missing_names+=("$1")
    local packages
    read -ra packages <<<"$2"
    missing_packages+=("${packages[@]}")
}

install_missing() {
    ((${#missing_names[@]})) || return 0
    printf 'Missing: %s\n' "${missing_names[@]}" >&2
    if ! has_command apt-get; then
        echo "Install these with your system's package manager, then run this again." >&2
        echo "Debian calls them: ${missing_packages[*]}" >&2
        exit 1
    fi
    local as_root=(env DEBIAN_FRONTEND=noninteractive)
    if ((EUID != 0)); then
        has_command sudo || { echo "As root, run: apt-get install ${missing_packages[*]}" >&2; exit 1; }
        as_root=(sudo "${as_root[@]}")
    fi
    echo "Installing: ${missing_packages[*]}" >&2
    "${as_root[@]}" apt-get update -qq >&2
    "${as_root[@]}" apt-get install -y -qq --no-install-recommends "${missing_packages[@]}" >&2
    missing_names=()
    missing_packages=()
}

# need_packages PACKAGE...: for tools that only Debian's list can check.
need_packages() {
    local package
    for package; do
        need "$package" "$package" is_installed "$package"
    done
}

is_installed() { [[ $(dpkg-query -W -f '${Status}' "$1" 2>/dev/null) == *' installed' ]]; }

# from_conda FOLDER FILE PACKAGE...: installs conda-forge's packages in FOLDER, unless the glob FILE matches there.
from_conda() {
    compgen -G "$1/$2" >/dev/null && return
    has_command micromamba || { echo "To get ${*:3} from conda-forge, install micromamba." >&2; exit 1; }
    echo "Installing ${*:3} in $1" >&2
    micromamba create --yes --quiet --prefix "$1" --override-channels --channel conda-forge "${@:3}" >&2
}

# from_debian FOLDER RELEASE PACKAGE...: unpacks another Debian release's packages in FOLDER, with all that they depend
# on, unless FOLDER exists. apt is given a state of its own, so the system's packages are not touched.
from_debian() {
    [[ -d $1 ]] && return
    echo "Unpacking ${*:3} of Debian's $2 in $1" >&2
    local work=$1.partial archive
    rm -rf "$work"
    mkdir -p "$work"/{lists/partial,archives/partial,empty,root}
    touch "$work/status"
    echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] http://deb.debian.org/debian $2 main" \
        >"$work/sources.list"
    local apt=(apt-get -qq -o "Dir::State=$work" -o "Dir::State::Status=$work/status" -o "Dir::Cache=$work"
        -o "Dir::Etc::SourceList=$work/sources.list" -o "Dir::Etc::SourceParts=$work/empty")
    "${apt[@]}" update --error-on=any >&2
    "${apt[@]}" install --download-only --no-install-recommends "${@:3}" >&2
    for archive in "$work"/archives/*.deb; do
        dpkg-deb --extract "$archive" "$work/root"
    done
    mv "$work/root" "$1"
    rm -rf "$work"
}

# need_tool COMMAND: for what Debian lacks. Unless the PATH has it, adds conda-forge's to the end.
need_tool() {
    has_command "$1" && return
    from_conda "$toolchains/$1" "bin/$1" "$1"
    PATH+=:$toolchains/$1/bin
}

# choose_from "KNOWN..." NAME...: ends the script unless each name is known.
choose_from() {
    local name
    for name in "${@:2}"; do
        [[ " $1 " == *" $name "* ]] || { echo "Nothing is called '$name'. Choose from: $1" >&2; exit 2; }
    done
}

# any_of NAME...: a regular expression that matches only these names.
any_of() { (IFS='|' && echo "^($*)$"); }

# step COMMAND...: runs a command between two lines, the second of which gives its time.
step() {
    local start=$SECONDS status=0
    echo "== $*"
    "$@" || status=$?
    echo "== $1 took $((SECONDS - start)) s"
    return $status
}

# A compiler, CMake, OpenCL and a device. Each step's check needs the step before.
set_up_basics() {
    mkdir -p "$root/build"
    need "a C++20 compiler" g++ has_command "$cxx"
    need "CMake 3.21 or later" cmake has_command cmake
    need "make" make has_command make
    install_missing
    need "the OpenCL headers and loader" "opencl-headers ocl-icd-opencl-dev" has_opencl
    install_missing
    if ! has_device; then
        need "an OpenCL device (PoCL runs on any CPU)" pocl-opencl-icd false
        install_missing
        has_device || { echo "There is still no OpenCL device. Is OCL_ICD_VENDORS set to a wrong path?" >&2; exit 1; }
    fi
    rm -f "$probe"
}

need_test_libraries() {
    need "Catch2 2.13 or 3" catch2 has_header catch2/catch.hpp catch2/catch_all.hpp
    need "JSON for Modern C++" nlohmann-json3-dev has_header nlohmann/json.hpp
    need "CLI11" libcli11-dev has_header CLI/CLI.hpp
    need "stb" libstb-dev has_header stb/stb_image.h stb_image.h
    need "Python 3" python3 has_command python3
    need "git" git has_command git
    need "pkg-config" pkg-config has_command pkg-config
}

cores() { getconf _NPROCESSORS_ONLN; }
