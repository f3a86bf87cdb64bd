site_name: meldpath
docs_dir: pages
use_directory_urls: false  # So that the pages open from a folder. Only search needs a server.
theme:
  name: material
  font: false
  features: [navigation.tabs, navigation.footer, content.code.copy]
extra_css: [katex/katex.min.css, assets/manual.css]
extra_javascript: [katex/katex.min.js, assets/mathematics.js]
validation:
  anchors: warn
  omitted_files: warn
  unrecognized_links: warn
not_in_nav: |
  /LICENSE.md
  /src/
  /solvers/
  /tests/
  /tools/
  /models/
markdown_extensions:
  - tables
  - toc: {permalink: true}
  - pymdownx.highlight
  - pymdownx.superfences
  - pymdownx.arithmatex: {generic: true}
plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          paths: [../../src]
          options:
            docstring_style: numpy
            docstring_section_style: list
            docstring_options: {warn_missing_types: false}
            filters: ["!^_"]
            inherited_members: true
            members_order: source
            separate_signature: true
            show_bases: false
            show_root_heading: true
            show_root_full_path: false
            show_source: false
nav:
  - Start:
      - README.md
      - docs/glossary.md
      - docs/teaching.md
      - CHANGELOG.md
  - Models:
      - models/README.md
      - docs/hand-model.md
      - docs/rival-models.md
      - docs/scoring.md
      - docs/link-model.md
      - docs/clearing-model.md
  - Tools:
      - docs/lab.md
      - docs/trace.md
      - docs/export.md
      - docs/checking-functions.md
      - docs/checking.md
  - Reference:
      - docs/python.md
      - docs/counting.md
      - docs/boards.md
      - docs/commands.md
      - docs/input.md
      - docs/clearing.md
      - docs/limits.md
      - docs/verify.md
      - docs/benchmarks.md
      - docs/development.md
