name: Packages

on:
  workflow_dispatch:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        # The oldest Ubuntu gives an addon and a wheel that need the oldest glibc.
        system: [ubuntu-22.04, macos-latest, windows-latest]
    runs-on: ${{ matrix.system }}
    defaults:
      run:
        shell: bash
    steps:
      # The licences in each crate are links.
      - run: git config --global core.symlinks true
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - run: rustup update stable && rustup default stable
      - run: cargo xtask package
      - name: Cut a puzzle with each package
        working-directory: ${{ runner.temp }}
        run: |
          npm install "$GITHUB_WORKSPACE"/target/dist/jigsvg-node-*.tgz
          python -m pip install "$GITHUB_WORKSPACE"/target/dist/*.whl
          npx --no jigsvg cut "$GITHUB_WORKSPACE/docs/examples/balloons.svg" -o puzzle.svg
          python -m jigsvg verify puzzle.svg
      - uses: actions/upload-artifact@v4
        with:
          name: packages-${{ matrix.system }}
          path: target/dist/
