name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

env:
  TURBO_TELEMETRY_DISABLED: "1"
  CHROMIUM_PATH: /usr/bin/google-chrome

jobs:
  package:
    runs-on: ubuntu-24.04
    strategy:
      fail-fast: false
      matrix:
        package:
          - acp-server
          - agents
          - app-server
          - app-server-protocol
          - apply-patch
          - cli
          - code-intel
          - context
          - core
          - hooks
          - import-codex
          - mcp-client
          - mcp-server
          - memory
          - model
          - protocol
          - retrieval
          - rollout
          - sandbox
          - settings
          - sidecar
          - state
          - thread-state
          - web
          - web-fetch
          - workspace
    steps:
      - uses: actions/checkout@v4
      - uses: ./.github/actions/set-up
        with:
          node: 20
      - run: npx --yes pnpm@10.34.9 install --frozen-lockfile
      - run: npx turbo run build lint typecheck test --filter=@epiphany/${{ matrix.package }}

  whole:
    runs-on: ubuntu-24.04
    strategy:
      fail-fast: false
      matrix:
        node: [20, 22, 24]
    services:
      qdrant:
        image: qdrant/qdrant:v1.18.0
        ports: ["6333:6333"]
        env:
          QDRANT__TELEMETRY_DISABLED: "true"
    env:
      QDRANT_URL: http://127.0.0.1:6333
    steps:
      - uses: actions/checkout@v4
      - uses: ./.github/actions/set-up
        with:
          node: ${{ matrix.node }}
      - run: bash .ci/run

  install:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - uses: ./.github/actions/set-up
        with:
          node: 20
      - run: npm run check:packages
      - run: npm run check:install
