// The worker that answers the paste box and the search. It fetches only the parts of the index that a log needs.
"use strict";

const PATIENCE = 60_000, HEAD_START = 700;
const downloads = new Map();

function part(name) {
  const download = async () => {
    try {
      const response = await fetch(`../generated/parts/${name}.json`, { signal: AbortSignal.timeout(PATIENCE) });
      return await response.json();
    } catch {
      downloads.delete(name); // So that the next question tries again.
      throw new Error("The list of known failures could not be downloaded. Check your connection, and try again.");
    }
  };
  if (!downloads.has(name)) downloads.set(name, download());
  return downloads.get(name);
}

// Ahead of the first question, which is told of any failure. The words give way to a question that is waiting already.
const prefetch = (name) => part(name).catch(() => {});
prefetch("core").then(() => setTimeout(prefetch, HEAD_START, "words"));
importScripts("logs.js", "scan.js", "builds.js", "advise.js", "typed.js", "explain.js");

// The page of the manual or the reference whose name was typed.
function pageNamed(typed, pages) {
  const name = typed.toLowerCase().replace(/^\s*(?:the|cuda) |[^a-z0-9]/g, "");
  return Object.hasOwn(pages, name) ? pages[name] : null;
}

async function reply(files) {
  const index = await part("core");
  const fetchCase = async (id) => ([index.cases[id], index.advice[id]] = await part(`cases/${id}`));
  const fetchers = { fetchCases: (ids) => Promise.all(ids.map(fetchCase)), fetchWords: () => part("words") };
  const { answer, typed } = await explain(await logsIn(files, index.squash.binary), index, fetchers);
  return {
    answer,
    causes: answer.matches.filter(({ superseded }) => !superseded).map((match) => ({ ...match, pageTitle: index.cases[match.id].title })),
    page: answer.matches.length ? null : pageNamed(typed, index.pages),
    isTyped: Boolean(typed),
  };
}

self.onmessage = async ({ data: { ticket, log, files = [log] } }) => {
  try {
    self.postMessage({ ticket, ...(await reply(files)) });
  } catch (error) {
    self.postMessage({ ticket, error: error.message });
  }
};
