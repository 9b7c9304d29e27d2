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
      - uses: actions/checkout@v6
        with:
          fetch-depth: 0 # The tests build the release from history.
      - uses: actions/setup-node@v6
        with:
          node-version: 22
      - uses: denoland/setup-deno@v2
        with:
          deno-version: 2.9.6
      - if: runner.os == 'Linux'
        run: sudo apt-get update -qq && sudo apt-get install -y -qq tmux
      - if: runner.os == 'macOS'
        run: brew install tmux
      - run: deno fmt --check && deno lint && deno check src/main.ts
      - name: Compile
        run: |
          exe=.cache/bin/threadmind${{ runner.os == 'Windows' && '.exe' || '' }}
          mkdir -p .cache/bin
          cp "$(deno task --quiet compile)" "$exe"
          echo "THREADMIND_BIN=$GITHUB_WORKSPACE/$exe" >> "$GITHUB_ENV"
      - name: Run the unit tests, and the black-box tests on the compiled executable
        run: deno task test src tests/black_box tests/docs_test.ts tests/layers_test.ts tests/install_script_test.ts
      - name: Run the real agents on it
        if: runner.os != 'Windows'
        run: deno task test tests/agents
      - run: deno task check
