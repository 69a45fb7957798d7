name: CI

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

defaults:
  run:
    shell: bash

jobs:
  checks:
    name: Every check
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0 # the API is compared with the release's commit
      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod
          cache-dependency-path: "**/go.sum"
      - run: .ci/run

  native:
    name: ${{ matrix.name }}
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        include:
          - name: linux-amd64
            runner: ubuntu-24.04
            backends: generic,sse2,avx2
          - name: linux-arm64
            runner: ubuntu-24.04-arm
            backends: generic,neon
          - name: macos-arm64
            runner: macos-15
            backends: generic,neon
          - name: windows-amd64
            runner: windows-2025
            backends: generic,sse2,avx2
    env:
      # A back end that a test would skip is a failure.
      IDATEN_EXPECT_BACKENDS: ${{ matrix.backends }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod
      - run: go test ./...
      - run: go install ./cmd/idaten
      - run: idaten cpu --check
      - name: Time every workload
        env:
          REPORT: ${{ matrix.name }}.json
        run: |
          # On amd64 the processor gives its own name.
          case "$RUNNER_OS-$RUNNER_ARCH" in
            Linux-ARM64) processor=$(lscpu | sed -n 's/^Model name: *//p') ;;
            macOS-ARM64) processor=$(sysctl -n machdep.cpu.brand_string) ;;
            *) processor= ;;
          esac
          idaten bench --rounds 3 --backends "$IDATEN_EXPECT_BACKENDS" --processor "$processor" --json > "$REPORT"
      - uses: actions/upload-artifact@v7
        with:
          name: report-${{ matrix.name }}
          path: ${{ matrix.name }}.json
          if-no-files-found: error

  compare:
    name: Compare the machines
    needs: native
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod
      - uses: actions/download-artifact@v8
        with:
          pattern: report-*
          path: reports
          merge-multiple: true
      - run: go run ./cmd/idaten bench compare reports/*.json --svg chart.svg >> "$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with:
          name: chart
          path: chart.svg
