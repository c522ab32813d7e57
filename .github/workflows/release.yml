# A tag such as v0.1.0 gives a draft release, with an archive and a wheel for each system. Started by hand, it only builds them.
name: Release

on:
  push:
    tags: ['v[0-9]*']
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  archive:
    strategy:
      fail-fast: false
      matrix:
        include:
          # A binary needs the C library that it was built on, or a later one. Debian 12's is older than the runner's.
          - { runner: ubuntu-24.04, container: 'buildpack-deps:bookworm' }
          - { runner: ubuntu-24.04-arm, container: 'buildpack-deps:bookworm' }
          - { runner: macos-15 }
          - { runner: macos-15-intel }
          - { runner: windows-2025 }
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.container }}
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: dtolnay/rust-toolchain@1.95.0
      - run: bash deploy/archive
      - name: Check that the tag names this version
        if: github.ref_type == 'tag'
        run: test "$(target/dist/broadside --version)" = "broadside ${GITHUB_REF_NAME#v}"
      - uses: astral-sh/setup-uv@v7
      - name: Build the wheel round the same binary, and try it
        run: |
          bash deploy/licences Cargo.toml python/Cargo.toml >python/THIRD-PARTY-LICENSES
          uv run --no-project --python 3.11 --with "$(grep ^maturin python/requirements.txt)" \
            "$BASH" python/build-wheel "target/dist/broadside${{ runner.os == 'Windows' && '.exe' || '' }}" target/archives
          uv run --no-project --python 3.11 --with target/archives/*.whl \
            broadside arena --bots easy,hard --games 1
          uv run --no-project --python 3.11 --with target/archives/*.whl \
            python examples/train.py --steps 200
      - uses: actions/upload-artifact@v6
        with:
          name: ${{ matrix.runner }}
          path: |
            target/archives/*.tar.gz
            target/archives/*.zip
            target/archives/*.whl
          if-no-files-found: error

  release:
    if: github.event_name == 'push'
    needs: archive
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          merge-multiple: true
      - run: sha256sum broadside-* >SHA256SUMS
      - uses: softprops/action-gh-release@v3
        with:
          draft: true
          generate_release_notes: true
          fail_on_unmatched_files: true
          files: |
            broadside-*
            SHA256SUMS
