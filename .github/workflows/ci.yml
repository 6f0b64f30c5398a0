name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  checks:
    runs-on: ubuntu-24.04
    container: python:3.12-bookworm # Debian, whose Chromium is an ordinary package
    steps:
      - uses: actions/checkout@v7
      - run: .ci/run

  threads:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v7
      - run: python3 scripts/dev.py native thread
