name: set up
description: Installs Deno, slash's libraries, and the programs that the tests run.

runs:
  using: composite
  steps:
    - uses: denoland/setup-deno@v2
      with:
        deno-version: 2.9.6
    - run: deno install --frozen
      shell: bash
    - if: runner.os == 'Linux'
      run: sudo apt-get update -qq && sudo apt-get install -y -qq tmux zsh fish jq fzf procps
      shell: bash
    - if: runner.os == 'macOS'
      run: brew install tmux fish fzf
      shell: bash
