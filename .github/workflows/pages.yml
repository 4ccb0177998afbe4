# Publishes the playground that a release built.
#
# The environment `github-pages` admits only the default branch unless it is told otherwise. A run that another
# workflow sets off is on that branch, whereas the release's own is on its tag.
name: Pages

on:
  workflow_run:
    workflows: [Release]
    types: [completed]

jobs:
  pages:
    # A pull request could bring a workflow of the same name.
    if: github.event.workflow_run.conclusion == 'success' && contains(fromJSON('["push", "workflow_dispatch"]'), github.event.workflow_run.event)
    runs-on: ubuntu-latest
    permissions:
      actions: read
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: playground
          path: playground
          run-id: ${{ github.event.workflow_run.id }}
          github-token: ${{ github.token }}
      - uses: actions/upload-pages-artifact@v3
        with:
          path: playground
      - id: pages
        uses: actions/deploy-pages@v4
