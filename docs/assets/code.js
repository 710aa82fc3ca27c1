// Code on a page: a flag stays in one piece, and a diff is copied as the new code.
"use strict";

// A line may break after any hyphen, and "- fPIC" is not the flag.
function keepFlagsWhole(root) {
  const FLAG = /((?<![\w-])['"(]?--?[A-Za-z]\S*)/;
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT), texts = [];
  while (walker.nextNode()) if (FLAG.test(walker.currentNode.data)) texts.push(walker.currentNode);
  for (const text of texts.filter(({ parentElement }) => !parentElement.closest(".flag, textarea, option, noscript, script")))
    text.replaceWith(...text.data.split(FLAG).map((piece, at) => (at % 2 ? element("span", "flag", piece) : piece)));
}

{
  const notCopied = (text) => element("span", "not-copied", text);

  // A removed line goes with its line end. Of the others only the mark goes, and a gap leaves an empty line.
  function diffLine(line) {
    if (line.startsWith("-")) return element("span", "gd", notCopied(line));
    const mark = line.startsWith(" ...\n") ? " ..." : line[0].replace("\n", "");
    return element("span", mark === "+" ? "gi" : "", notCopied(mark), line.slice(mark.length));
  }

  for (const code of document.querySelectorAll(".diff pre > code"))
    code.replaceChildren(...code.textContent.match(/.*\n|.+/g).map(diffLine));
  // The theme finds what to copy by the nearest id, so all buttons of an answer box would copy its first block.
  document.querySelectorAll("[id] .highlight").forEach((block, at) => (block.id ||= `code-block-${at}`));
  keepFlagsWhole(document.querySelector(".md-content"));
}
