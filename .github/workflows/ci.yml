name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  checks:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    container:
      image: node:22-bookworm # Debian 12, with Node.js and Python 3.11.
      options: --privileged --init # mmdebstrap and buildah mount file systems.
      volumes:
        - /usr/libexec/docker/cli-plugins/docker-compose:/usr/local/bin/docker-compose:ro
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      # .ci/run gets Firefox 91 from conda-forge.
      - uses: mamba-org/setup-micromamba@v2
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
          init-shell: none
      - run: bash .ci/run

  # What .ci/run cannot do without a Docker engine: the official images, started by Compose.
  compose:
    runs-on: ubuntu-latest
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - run: docker compose up --wait
      - run: curl --fail-with-body --json '{}' http://127.0.0.1:8000/api/rooms
      - if: always()
        run: docker compose logs && docker compose down --volumes
