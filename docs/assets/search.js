// The worker behind the theme's search box. The paste box's answer comes first, and then the pages that hold the words.
"use strict";

const READY = 1, QUERY = 2, RESULT = 3; // The theme's messages.
const MOST_WORDS = 20, SECTIONS = 5, TEASER = 240, EARLY = 2;
const ENTITIES = { "&lt;": "<", "&gt;": ">", "&quot;": '"', "&#x27;": "'", "&#39;": "'", "&amp;": "&" };
const FLAG = /((?<![\w-])['"(]?--?[A-Za-z]\S*)/;
let matcher, download, sections, latest = 0;

const plain = (html) => html.replace(/<\/?(?:p|li|pre)>/g, " ").replace(/<[^>]*>/g, "").replace(/&[#\w]+;/g, (name) => ENTITIES[name] || name);
const escaped = (text) => text.replace(/[&<>]/g, (sign) => `&#${sign.charCodeAt(0)};`);
const wrapped = (text, regex, found, rest) => text.split(regex).map((piece, at) => (at % 2 ? found : rest)(piece)).join("");
const pageOf = ({ location }) => location.split("#")[0];

// A word is found at the start of a longer one, but a number only as a whole. A flag keeps its dash.
function wordsOf(query) {
  const words = [...new Set(query.toLowerCase().match(/(?:(?<![\w-])--?)?[\p{L}\d_]+(?:[.+-]+[\p{L}\d_]+)*/gu))].slice(0, MOST_WORDS);
  return words.map((text) => ({ text, regex: new RegExp(`(?<![a-z0-9])${text.replace(/[.+]/g, "\\$&")}${/\d$/.test(text) ? "(?!\\d)" : ""}`, "i") }));
}

function askMatcher(query, ticket) {
  matcher ||= new Worker("matcher.js");
  return new Promise((resolve) => {
    matcher.onmessage = ({ data }) => data.ticket === ticket && resolve(data);
    matcher.onerror = (event) => {
      event.preventDefault();
      matcher = null;
      resolve({});
    };
    matcher.postMessage({ ticket, log: new Blob([query]) });
  });
}

// Each result is a page, followed by some of its sections.
function answered({ answer, causes, page }) {
  if (!answer) return [];
  const shown = (location, title, text) => ({ location, title: title.replaceAll("`", ""), text: text.replaceAll("`", "") });
  const ofCode = ({ name, library, number, meaning }) => [shown("reference/errors/", "CUDA error codes", ""), shown(`reference/errors/#${name}`, `${name} (${library} code ${number})`, meaning)];
  const ofCase = ({ id, answer, title, cause, pageTitle = title }) =>
    title === pageTitle ? [shown(`cases/${id}/`, title, cause)] : [shown(`cases/${id}/`, pageTitle, ""), shown(`cases/${id}/#${answer}`, title, cause)];
  const [alternatives, firsts] = [true, false].map((kind) => causes.filter(({ alternative }) => alternative === kind));
  return [...answer.codes.map(ofCode), ...firsts.map(ofCase), ...alternatives.map(ofCase), ...(page ? [[{ ...page, text: "" }]] : []), ...answer.suggestions.map(ofCase)];
}

async function fetchSections() {
  try {
    const { docs } = await (await fetch("../search/search_index.json")).json();
    sections = docs.map(({ location, title, text }) => ({ location, title: plain(title), text: plain(text) }));
  } catch {
    download = null; // So that the next query tries again.
  }
}

function holding(words, query) {
  const pages = new Map(), phrase = query.trim().toLowerCase();
  for (const section of words.length ? sections : []) {
    const { title, text } = section;
    if (!words.every(({ regex }) => regex.test(title) || regex.test(text))) continue;
    const inTitle = words.filter(({ regex }) => regex.test(title)).length / words.length;
    const weight = 10 * inTitle + Math.min(text.toLowerCase().split(phrase).length - 1, 4);
    pages.set(pageOf(section), [...(pages.get(pageOf(section)) || []), { ...section, weight, isHeaded: inTitle === 1 }]);
  }
  const found = [...pages.values()].map((parts) => parts.sort((a, b) => b.weight - a.weight).slice(0, SECTIONS));
  return found.sort(([a], [b]) => b.weight - a.weight).map((parts) => {
    const location = pageOf(parts[0]), top = sections.find((section) => section.location === location);
    return parts.some((part) => part.location === location) ? parts : [...parts, top || { ...parts[0], location }];
  });
}

// The manual is not in the matcher, so it follows the first answer if a heading has the words, or if no case has.
function merged(answers, texts) {
  const manual = texts.filter(([best]) => !best.location.startsWith("cases/"));
  const early = manual.filter(([best]) => best.isHeaded || manual.length === texts.length).slice(0, EARLY);
  const all = [...answers.slice(0, 1), ...early, ...answers.slice(1), ...texts];
  return all.filter(([first], at) => all.findIndex(([other]) => pageOf(other) === pageOf(first)) === at);
}

// The theme takes titles and texts as HTML, and puts the terms into the link, so those are only words of our own pages.
function item({ location, title, text }, score, words) {
  const found = words.filter(({ text: word, regex }) => word.length > 2 && (regex.test(title) || regex.test(text)));
  const any = new RegExp(`(${found.map(({ regex }) => regex.source).join("|") || "$^"})`, "i");
  const withMarks = (line) => wrapped(line, any, (word) => `<mark>${escaped(word)}</mark>`, escaped);
  const marked = (line) => wrapped(line, FLAG, (flag) => `<span class="flag">${withMarks(flag)}</span>`, withMarks);
  const start = text.length > TEASER * 1.5 ? text.lastIndexOf(" ", text.search(any) - TEASER / 4) + 1 : 0;
  const end = text.indexOf(" ", start + TEASER);
  const teaser = `${start ? "… " : ""}${end < 0 ? text.slice(start) : `${text.slice(start, end)} …`}`;
  return { location, score, title: marked(title), text: teaser.trim() && `<p>${marked(teaser)}</p>`, terms: Object.fromEntries(found.map(({ text }) => [text, true])) };
}

// The theme folds the sections that score less than a result's first, and Enter opens the highest score.
function post(results, words) {
  const items = results.map((parts, place) => {
    const best = parts.filter(({ text }) => text)[0] || parts[0];
    return [best, ...parts.filter((part) => part !== best)].map((part, at) => item(part, 10 * (results.length - place) - at, words));
  });
  self.postMessage({ type: RESULT, data: { items } });
}

self.onmessage = async ({ data: { type, data: query } }) => {
  if (type !== QUERY) return;
  const ticket = ++latest, words = wordsOf(query);
  if (!query.trim()) return post([], words);
  const answers = answered(await askMatcher(query, ticket));
  // The text of all pages is large, so the answers do not wait for it.
  if (!sections && answers.length && ticket === latest) post(answers, words);
  await (download ||= fetchSections());
  if (ticket === latest) post(merged(answers, sections ? holding(words, query) : []), words);
};
self.postMessage({ type: READY });
