# Publishes the players' edition on GitHub Pages at each push.
# Once, in the repository's settings: set Pages > Source to "GitHub Actions".
{% if not source %}
# Also add an Actions variable HEXWRIGHT_SOURCE with the address that you installed Hexwright from (git+https://…).
{% endif %}
name: Publish
on:
  push:
    branches: [main]
  workflow_dispatch:
permissions:
  contents: read
  pages: write
  id-token: write
concurrency: pages
jobs:
  publish:
    runs-on: ubuntu-latest
    environment: github-pages
    env:
      HEXWRIGHT_SOURCE: {{ source or "${{ vars.HEXWRIGHT_SOURCE }}" }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.12"
      - run: sudo apt-get update && sudo apt-get install -y libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0
      - run: pip install "${HEXWRIGHT_SOURCE:?Set the Actions variable HEXWRIGHT_SOURCE}"
      - run: hexwright build --edition players
      - uses: actions/upload-pages-artifact@v5
        with:
          path: build/site
      - uses: actions/deploy-pages@v5
