# On a tag, drafts a release with the wheels, the sdist, the command's archives and the playground.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    uses: ./.github/workflows/test.yml

  wheels:
    name: The wheel and the command for ${{ matrix.system }}
    strategy:
      matrix:
        include:
          - { system: linux-x86_64, runner: ubuntu-latest }
          - { system: linux-aarch64, runner: ubuntu-24.04-arm }
          - { system: macos-arm64, runner: macos-latest }
          - { system: macos-x86_64, runner: macos-15-intel }
          - { system: windows-x86_64, runner: windows-latest }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
      - name: Build and try the wheel, as crates/python/pyproject.toml says
        run: pipx run 'cibuildwheel>=3,<4' crates/python --output-dir dist
      - name: Pack the wheel's command on its own
        env:
          NAME: ninja-safe-${{ github.ref_name }}-${{ matrix.system }}
        run: |
          mkdir "$NAME"
          unzip -j dist/*.whl '*.data/scripts/*' '*.dist-info/licenses/*' -d "$NAME"
          "$NAME/ninja-safe" --version
          if [ "$RUNNER_OS" = Windows ]; then
            7z a "dist/$NAME.zip" "$NAME"
          else
            tar -czf "dist/$NAME.tar.gz" "$NAME"
          fi
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.system }}
          path: dist

  portable:
    name: The sdist and the playground
    runs-on: ubuntu-latest
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: pipx run build --sdist crates/python --outdir dist
      - run: rustup target add wasm32-unknown-unknown
      - run: cargo xtask playground --out playground
      - run: zip -r "dist/ninja-safe-$GITHUB_REF_NAME-playground.zip" playground
      - uses: actions/upload-artifact@v4
        with:
          name: portable
          path: dist

  draft:
    needs: [test, wheels, portable]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          merge-multiple: true
      - run: sha256sum -- * > SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes ./*
        env:
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}
