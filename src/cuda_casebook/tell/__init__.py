"""An explanation in the form that a place shows: a terminal, Markdown, or GitHub Actions."""
