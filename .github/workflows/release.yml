name: release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  # Each binary is built and tested on its own platform.
  build:
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-latest, ubuntu-24.04-arm, macos-latest, macos-15-intel, windows-latest]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 60
    env:
      BINARY: dist/slash${{ startsWith(matrix.runner, 'windows') && '.exe' || '' }}
    steps:
      # Git for Windows would give every file CRLF line ends.
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
      - uses: ./.github/actions/set-up
      - run: deno task compile
      - run: deno task release smoke "$BINARY" "$GITHUB_REF_NAME"
      - run: SLASH_BIN=$BINARY deno task test
      - run: deno task release add "$BINARY" dist/release
      - uses: actions/upload-artifact@v6
        with:
          name: ${{ matrix.runner }}
          path: dist/release
          if-no-files-found: error

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: denoland/setup-deno@v2
        with:
          deno-version: 2.9.6
      - uses: actions/download-artifact@v7
        with:
          path: dist/release
          merge-multiple: true
      - run: deno task release finish "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY/releases/download/$GITHUB_REF_NAME" dist/release
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --verify-tag --generate-notes dist/release/*
        env:
          GH_TOKEN: ${{ github.token }}
