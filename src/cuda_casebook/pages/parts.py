"""The index in parts, so that the browser fetches only what a log needs."""

import json
import re
from pathlib import Path

from cuda_casebook.match.schema import Index

FOLDER = "generated/parts"
_OURS = re.compile(r"\bCASEBOOK_[A-Z_]+|(?<=[`\n])casebook [a-z]+")
Pages = dict[str, dict[str, str]]  # By what a reader may type: a page's location and title.


def split(index: Index, pages: Pages) -> dict[str, bytes]:
    """By path: what finds a message, what finds a page by words, and what each case says."""
    core = {**index, "cases": {}, "advice": {}, "pages": pages}
    del core["words"], core["anchors"]  # The browser's scan has no use for anchors.
    parts: dict[str, object] = {"core": core, "words": index["words"]}
    for case, summary in index["cases"].items():
        parts[f"cases/{case}"] = [summary, index["advice"][case]]
    return {f"{FOLDER}/{name}.json": json.dumps(part, separators=(",", ":")).encode() for name, part in parts.items()}


def named_pages(docs: Path, generated: dict[str, bytes]) -> Pages:
    """The manual and the reference: by their titles, their files' names, and our commands and variables."""
    files = {path.name: path.read_bytes() for path in sorted(docs.glob("*.md")) if path.stem != "index"}
    files |= {name: content for name, content in generated.items() if name.startswith("reference/")}
    texts = {name: content.decode(errors="replace") for name, content in files.items()}
    pages: Pages = {}
    homes: Pages = {}
    claims: dict[str, tuple[bool, int]] = {}
    for name, text in texts.items():
        heading = re.search(r"^# (.+)", text, re.MULTILINE)
        if not heading:
            continue
        page = {"location": name.removesuffix(".md") + "/", "title": heading[1]}
        pages |= {_key(typed): page for typed in (Path(name).stem, heading[1])}
        for ours in sorted(set(_OURS.findall(text))):
            claim = (f"\n| `{ours}`" in text, text.count(ours))  # A table's row defines it.
            if claim > claims.get(ours, (False, 0)):
                claims[ours] = claim
                homes[_key(ours)] = page
    return homes | pages


def _key(name: str) -> str:
    """As docs/assets/matcher.js makes it of a query."""
    return re.sub(r"^(?:the|cuda) |[^a-z0-9]", "", name.lower())
