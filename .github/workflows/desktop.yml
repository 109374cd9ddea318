name: Desktop

on:
  push:
    branches: [main]
    tags: ['v*']
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  desktop:
    name: Test, launch and package (${{ matrix.os }})
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 24
          cache: npm
      - run: npm ci --ignore-scripts
      - run: npm test
      - run: npm run fetch-electron

      - name: Launch the app on a virtual display
        if: runner.os == 'Linux'
        # Ubuntu forbids the user namespaces that Chromium's sandbox is built on.
        run: |
          sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
          xvfb-run --auto-servernum npm run test:desktop
      - name: Launch the app
        if: runner.os != 'Linux'
        run: npm run test:desktop

      - name: Build the installers
        run: npm run dist
        env:
          # Otherwise a pull request's macOS build gets no ad-hoc signature. There is no certificate to leak.
          CSC_FOR_PULL_REQUEST: 'true'
      - uses: actions/upload-artifact@v4
        with:
          name: confdesk-${{ runner.os }}-unsigned
          if-no-files-found: error
          path: |
            release/*-unsigned.AppImage
            release/*-unsigned.tar.gz
            release/*-unsigned.exe
            release/*-unsigned.dmg
