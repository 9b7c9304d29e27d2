name: Checks

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  checks:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0 # The tests build the release from history.
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - uses: denoland/setup-deno@v2
        with:
          deno-version: 2.9.6
      - if: runner.os == 'Linux'
        run: sudo apt-get update -qq && sudo apt-get install -y -qq tmux
      - if: runner.os == 'macOS'
        run: brew install tmux
      - name: Compile, because the bundle's launcher is a shell script
        if: runner.os == 'Windows'
        run: |
          mkdir -p .cache/bin
          cp "$(deno task --quiet compile)" .cache/bin/threadmind.exe
          echo "THREADMIND_BIN=$GITHUB_WORKSPACE/.cache/bin/threadmind.exe" >> "$GITHUB_ENV"
      - run: deno task ok
      - run: deno task check
