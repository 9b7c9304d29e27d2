name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      matrix:
        os: [ubuntu-24.04, ubuntu-24.04-arm, macos-15-intel, macos-15, windows-2025]
    runs-on: ${{ matrix.os }}
    env:
      EXE: .cache/bin/threadmind${{ startsWith(matrix.os, 'windows') && '.exe' || '' }}
    steps:
      - uses: actions/checkout@v6
        with:
          fetch-depth: 0 # The tests build the last release from its commit.
      - uses: actions/setup-node@v6
        with:
          node-version: 22
      - uses: denoland/setup-deno@v2
        with:
          deno-version: 2.9.6
      - run: |
          mkdir -p .cache/bin
          cp "$(deno task --quiet compile)" "$EXE"
      - name: The tag is the version
        if: github.ref_type == 'tag'
        run: test "v$("$EXE" --version)" = "$GITHUB_REF_NAME"
      - run: THREADMIND_BIN="$GITHUB_WORKSPACE/$EXE" deno task test tests/black_box
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.os }}
          path: release/

  package:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-node@v6
        with:
          node-version: 22
      - uses: denoland/setup-deno@v2
        with:
          deno-version: 2.9.6
      - run: deno task try-package
      - run: |
          url=$GITHUB_SERVER_URL/$GITHUB_REPOSITORY/releases/download/$GITHUB_REF_NAME
          sed "s|^published_at=$|published_at='$url'|" scripts/install.sh > release/install.sh
      - working-directory: release
        run: for file in *; do sha256sum "$file" > "$file.sha256"; done
      - uses: actions/upload-artifact@v7
        with:
          name: package
          path: release/

  publish:
    if: github.ref_type == 'tag'
    needs: [build, package]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          path: release
          merge-multiple: true
      - working-directory: release
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          cat ./*.sha256 > SHA256SUMS
          sha256sum --check SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --generate-notes ./*
