name: test

on: [push, pull_request, workflow_dispatch]

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  linux:
    name: Linux, ${{ matrix.compiler }}, PoCL
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        compiler: [g++, clang++]
    env:
      CXX: ${{ matrix.compiler }}
    steps:
      - uses: actions/checkout@v5
      - run: scripts/test

  macos:
    name: macOS, ${{ matrix.runner }}
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 90
    strategy:
      fail-fast: false
      matrix:
        include:
          - {runner: macos-15-intel, oldest: "13.3", tests: .}
          # GitHub's Arm machines have no OpenCL device, so these are the tests that need none.
          - {runner: macos-15, oldest: "13.3", tests: "^(layers|misuse|settings)$"}
    steps:
      - uses: actions/checkout@v5
      - run: brew install catch2 cli11 nlohmann-json pkgconf
      - name: Build the examples for macOS ${{ matrix.oldest }}
        run: |
          cmake --preset release -DCMAKE_OSX_DEPLOYMENT_TARGET=${{ matrix.oldest }}
          cmake --build --preset release --parallel 3
      - name: Build the tests
        run: |
          cmake --preset test
          cmake --build --preset test --parallel 3
      - run: ctest --preset test --parallel 3 --no-tests=error --tests-regex '${{ matrix.tests }}'

  windows:
    name: Windows, MSVC, Intel's CPU runtime
    runs-on: windows-2022
    timeout-minutes: 90
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
      - run: vcpkg install --triplet x64-windows catch2 cli11 nlohmann-json opencl stb
      # Through the registry, as the loader ignores its environment variables for an administrator.
      - name: Install an OpenCL driver
        run: |
          $prefix = "$env:RUNNER_TEMP\driver"
          & "$env:CONDA\Scripts\conda.exe" create --yes --prefix $prefix --override-channels --channel conda-forge intel-opencl-rt
          $driver = Get-ChildItem $prefix -Recurse -Filter intelocl64.dll | Select-Object -First 1
          if (-not $driver) { throw "intel-opencl-rt brought no intelocl64.dll" }
          Add-Content $env:GITHUB_PATH "$prefix\Library\bin"
          reg add HKLM\SOFTWARE\Khronos\OpenCL\Vendors /v $driver.FullName /t REG_DWORD /d 0 /f
      - run: cmake --preset test --toolchain "$env:VCPKG_INSTALLATION_ROOT/scripts/buildsystems/vcpkg.cmake"
      - run: cmake --build --preset test --config Release --parallel 4
      - run: ctest --preset test --build-config Release --parallel 4 --no-tests=error
