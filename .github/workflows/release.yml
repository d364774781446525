name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        # An older Linux, so that the binary needs no newer C library than players have.
        os: [ubuntu-22.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - run: rustup toolchain install 1.95 --profile minimal && rustup default 1.95
      - if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install -y libasound2 libudev1
      - run: scripts/release.sh
      - uses: actions/upload-artifact@v4
        with:
          name: second-wind-${{ runner.os }}
          path: |
            target/second-wind-*.zip
            target/second-wind-*.tar.gz
          if-no-files-found: error
