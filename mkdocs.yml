site_name: CUDA Casebook
site_description: CUDA failures, reproduced and fixed with real tools
# Set these two where the site is hosted. Links that depend on them are left out until then.
# site_url: https://example.org/cuda-casebook/
# repo_url: https://example.org/cuda-casebook.git

hooks:
  - src/cuda_casebook/mkdocs_site.py
watch: [notebooks, cuda_src, records]

nav:
  - Paste a log: index.md
  - Which build do I need?: reference/builds.md
  - All cases: cases/index.md
  - By what you use: reference/uses.md
  - Symptoms: reference/symptoms.md
  - Error codes: reference/errors.md
  - Cases by version: reference/versions.md
  - Compatibility: reference/compatibility.md
  - Manual:
      - Using it: using.md
      - In the shell and in CI: commands.md
      - In notebooks and agents: notebooks-and-agents.md
      - The doctor: doctor.md
      - The Python API: api.md
      - Cases of your own: collections.md
      - Writing a case: writing-a-case.md
      - Writing answers: writing-answers.md
      - Python environments: environments.md
      - The table of builds: builds.md
      - Recording on a GPU: recording.md
      - The record format: record-format.md
      - Architecture: architecture.md
      - Publishing: publishing.md
      - Speed and accuracy: measurements.md
      - Glossary: glossary.md
# With every case in the navigation, each page would grow with the book.
not_in_nav: /cases/

validation:
  anchors: warn
  unrecognized_links: warn

theme:
  name: material
  font: false
  custom_dir: overrides
  features:
    - content.code.copy
    - navigation.sections
    - search.highlight
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
      primary: black
      toggle: { icon: material/weather-night, name: Switch to dark mode }
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      primary: black
      toggle: { icon: material/weather-sunny, name: Switch to light mode }

plugins:
  - search:
      # For highlighting. Splits at the quotes, brackets and underscores round a name, but keeps 12.4 whole.
      separator: '[\s\-_,:;!=\[\]()<>{}"''`‘’“”/\\*#|]+|\.(?!\d)|&[lg]t;|&quot;|&#x27;'

markdown_extensions:
  - admonition
  - attr_list
  - md_in_html
  - tables
  - toc: { permalink: true }
  - pymdownx.details
  - pymdownx.highlight
  - pymdownx.superfences

extra_css: [assets/casebook.css]
extra_javascript: [assets/elements.js, assets/code.js, assets/tables.js, assets/labels.js]
