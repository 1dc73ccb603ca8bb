name: Test

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  linux:
    name: Everything, on Linux
    runs-on: ubuntu-latest
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: rustup target add wasm32-unknown-unknown x86_64-pc-windows-msvc aarch64-apple-darwin
      - run: CHROMIUM=$(command -v google-chrome) .ci/run

  systems:
    name: The command and the package, on ${{ matrix.runner }}
    strategy:
      fail-fast: false
      matrix:
        runner: [windows-latest, macos-latest]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.10"
      - uses: actions/setup-go@v6
        with:
          go-version: stable
          cache: false
      - run: cargo test --workspace --locked --no-fail-fast
      - name: Judge solutions in six languages
        run: 'cargo test --workspace --locked --test command -- --ignored sources::'
      - run: pip install -r crates/python/requirements-dev.txt ./crates/python
        env:
          MATURIN_PEP517_ARGS: --locked --profile=dev
      - run: pytest crates/python

  compatibility:
    name: The oldest Rust, the released interfaces and the source packages
    runs-on: ubuntu-latest
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
      - name: Check with the oldest Rust
        run: |
          oldest=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)
          rustup toolchain install "$oldest" --profile minimal
          cargo "+$oldest" check --workspace --all-targets --locked
      - run: cargo install --locked cargo-semver-checks
      - run: cargo xtask semver
      - run: cargo package --workspace --locked
      - name: Build the wheel from the sdist
        run: MATURIN_PEP517_ARGS=--profile=dev pipx run build crates/python
