# This workflow has been checked with actionlint, and has not been run.
name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

env:
  RUSTUP_TOOLCHAIN: "1.95"

jobs:
  linux:
    runs-on: ubuntu-latest
    container: rust:1.95-bookworm
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --component clippy,rustfmt
      - run: git config --global --add safe.directory "$PWD"
      - run: .ci/run

  # The tests that need no compiler but the system's own, and the installed package.
  other-systems:
    strategy:
      fail-fast: false
      matrix:
        os: [macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: cargo test --locked --doc
      - if: runner.os == 'macOS'
        run: "cargo test --locked --test standalone -- triples:: calls:: storage:: json:: msvc::"
      - run: python -m pip install .
      - run: abilayout layout examples/packet.h
      - run: python -m doctest README.md

  release:
    if: startsWith(github.ref, 'refs/tags/v')
    needs: [linux, other-systems]
    strategy:
      matrix:
        os: [ubuntu-22.04, ubuntu-22.04-arm, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - name: Build the wheel
        run: python -m pip install build && python -m build --wheel --outdir dist
      - name: Tag it with the glibc that it needs
        if: runner.os == 'Linux'
        run: python -m pip install auditwheel patchelf && auditwheel repair --wheel-dir dist dist/*.whl && rm dist/*-linux_*.whl
      - name: Build the C archive
        run: |
          cargo install --locked cargo-c
          cargo cinstall --locked --prefix "$PWD/abilayout" --libdir lib
          tar -czf "dist/abilayout-$GITHUB_REF_NAME-$RUNNER_OS-$RUNNER_ARCH.tar.gz" abilayout
      - uses: actions/upload-artifact@v4
        with:
          name: abilayout-${{ matrix.os }}
          path: dist/
