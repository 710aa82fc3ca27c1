"""A case's page for a terminal or an agent: its Markdown without what only the site's theme understands."""

import html
import re
import textwrap
from collections.abc import Iterator

from cuda_casebook.evidence.weigh import Evidence
from cuda_casebook.pages.downloads import Hosting
from cuda_casebook.pages.render import case_page

_FENCE = re.compile(r"(?ms)^( *)(`{3,})([^\n`]*)\n(.*?)\n\1\2$")
_CODE = re.compile(r"(`+)(.+?)\1(?!`)")
_LINK = re.compile(r"\[((?:`[^`]*`|\\.|[^\[\]`\\]|\[[^\[\]]*\])*)\]\((?!https?:)([^()\s]*)\)")
_OF_THE_THEME = re.compile(r"</?div\b.*|<figure\b.*|\{ \.[\w-]+ \}|.*md-button.*|## Downloads")


def page_as_text(evidence: Evidence) -> str:
    return as_text(case_page(evidence, Hosting()))


def as_text(page: str) -> str:
    body = page.partition("\n---\n")[2]
    return "\n\n".join(filter(None, _blocks(body)))


def _blocks(body: str) -> Iterator[str]:
    start = 0
    for fence in _FENCE.finditer(body):
        yield _prose(body[start : fence.start()])
        indent, ticks, options, code = fence.groups()
        language = re.search(r"\w+", options)
        title = re.search(r'title="([^"]*)"', options)
        lines = [f"{title[1]}:"] if title else []
        lines.append(ticks + (language[0] if language else ""))
        lines += [line.removeprefix(indent) for line in code.split("\n")]
        yield "\n".join([*lines, ticks])
        start = fence.end()
    yield _prose(body[start:])


def _prose(text: str) -> str:
    lines = [line for line in text.split("\n") if not _OF_THE_THEME.fullmatch(line.strip())]
    paragraphs = [textwrap.dedent(paragraph).strip("\n") for paragraph in "\n".join(lines).split("\n\n")]
    text = "\n\n".join(filter(str.strip, paragraphs))
    text = re.sub(r'(?m)^(?:\?\?\?\+?|!!!) \w+ "(.*)"$', r"\1:", text)
    text = _LINK.sub(_link, text)
    parts, start = [], 0
    for code in _CODE.finditer(text):
        parts += [_words(text[start : code.start()]), code[1] + code[2].strip() + code[1]]
        start = code.end()
    return "".join([*parts, _words(text[start:])])


def _link(link: re.Match[str]) -> str:
    """A link within the site leads nowhere here, but another case can be named."""
    case = re.match(r"([a-z0-9-]+)\.md", link[2])
    if not case or case[1] in link[1]:
        return link[1]
    return f"{link[1]} (`casebook show {case[1]}`)"


def _words(text: str) -> str:
    text = re.sub(r" ?\{ [.#][\w-]+ \}", "", text).replace("<br>", "; ")
    return html.unescape(re.sub(r"\\([\\`*_{}\[\]|#])", r"\1", text))
