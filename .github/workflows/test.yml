name: test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  embedded:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
        with: {persist-credentials: false}
      - uses: actions/setup-python@v6
        with: {python-version-file: .python-version}
      - run: make test

  elasticsearch:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        version: [8.19.20, 9.5.1]
    env:
      ELASTIC_VERSION: ${{ matrix.version }}
    steps:
      - uses: actions/checkout@v5
        with: {persist-credentials: false}
      - uses: actions/setup-python@v6
        with: {python-version-file: .python-version}
      - name: Start the compose file, and load Kibana's objects
        run: docker/up
      - name: Run the suite with only the privileges that the docs ask for
        run: |
          # shellcheck source=/dev/null
          . docker/.env
          export LITGROVE_TEST_URL=http://127.0.0.1:9200
          request=$(jq '.indices[0].names = ["test*"] | {name: "tests", role_descriptors: {litgrove: .}}' docker/role.json)
          key=$(curl --fail --user "elastic:$ELASTIC_PASSWORD" --json "$request" "$LITGROVE_TEST_URL/_security/api_key")
          LITGROVE_API_KEY=$(jq --raw-output .encoded <<< "$key") make test
      - if: failure()
        run: docker compose logs --tail 200
        working-directory: docker
