# Builds the downloads and publishes the playground. The logic is in tools/, which .ci/run runs.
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
      - uses: actions/upload-pages-artifact@v3
        with:
          path: target/playground

  program:
    needs: web
    strategy:
      fail-fast: false
      matrix:
        include:
          # An older Ubuntu's programs run on more systems.
          - { name: linux, system: ubuntu-22.04, program: skycaster }
          - { name: windows, system: windows-latest, program: skycaster.exe }
          - { name: macos, system: macos-latest, program: skycaster }
    runs-on: ${{ matrix.system }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: playground
          path: target/playground
      - run: rustup update stable && cargo build --release --locked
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

  pages:
    needs: web
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - id: pages
        uses: actions/deploy-pages@v4
