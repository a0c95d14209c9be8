name: test

on:
  push:
    branches: ["**"]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 60
    steps:
      # Git for Windows would give every file CRLF line ends.
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
      - uses: ./.github/actions/set-up
      - if: runner.os == 'Linux'
        run: deno fmt --check && deno lint && deno task check
      - run: deno task test
      # A fault that only the binary has shows here, and not first on the day of a release.
      - run: deno task compile
      - run: deno task release smoke "dist/slash$SUFFIX"
        env:
          SUFFIX: ${{ runner.os == 'Windows' && '.exe' || '' }}
