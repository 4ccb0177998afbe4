# Builds the downloads, and the playground for pages.yml. The logic is in tools/, which .ci/run runs.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  web:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: rustup update stable && rustup target add wasm32-unknown-unknown
      - run: tools/web target/playground
      - uses: actions/upload-artifact@v4
        with:
          name: playground
          path: target/playground

  program:
    needs: web
    strategy:
      fail-fast: false
      matrix:
        include:
          # A program runs on no older a C library than it was built with, so Linux's is built in an old Debian.
          - { name: linux, system: ubuntu-latest, container: "rust:1-bookworm", program: skycaster }
          # Without this flag it would need the Visual C++ runtime, which Windows does not come with.
          - { name: windows, system: windows-latest, flags: -C target-feature=+crt-static, program: skycaster.exe }
          - { name: macos, system: macos-latest, program: skycaster }
          - { name: macos-intel, system: macos-15-intel, program: skycaster }
    runs-on: ${{ matrix.system }}
    container: ${{ matrix.container }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: playground
          path: target/playground
      - run: rustup update stable && cargo +stable build --release --locked
        env:
          RUSTFLAGS: ${{ matrix.flags }}
      - run: tools/bundle target/release/${{ matrix.program }} target/playground target/skycaster-${{ matrix.name }}
      # An artifact loses its files' permissions, and an archive keeps them.
      - run: tar -C target -czf skycaster-${{ matrix.name }}.tar.gz skycaster-${{ matrix.name }}
      - uses: actions/upload-artifact@v4
        with:
          name: skycaster-${{ matrix.name }}
          path: skycaster-${{ matrix.name }}.tar.gz

  release:
    needs: program
    if: github.ref_type == 'tag'
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: skycaster-*
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --generate-notes skycaster-*.tar.gz
        env:
          GH_TOKEN: ${{ github.token }}
