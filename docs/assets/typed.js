// What people type, as against paste: the browser's twin of cuda_casebook.match.typed and .words.
"use strict";

const SHORTEST_PART = 10, LEAST_SHARE = 0.25, SHARE_AMONG_RIVALS = 0.75, SUGGESTIONS = 5;

const queryOf = (log, index) => (!trim(log.text).includes("\n") && new RegExp(`^(?:${index.query})$`).exec(log.squashed)?.[1]) || "";
const whole = (log, meaning) => ({ ...log.hit(meaning, 0, log.squashed.length, { facts: {}, number: "" }), context: log.context(Infinity) });

function bare(log, index) {
  const query = queryOf(log, index);
  return Object.hasOwn(index.bare, query) ? [whole(log, index.bare[query])] : [];
}

function partOfAMessage(log, index) {
  const part = queryOf(log, index);
  if (part.length < SHORTEST_PART || !trim(log.text).includes(" ")) return [];
  const shareOf = ({ required, weight }) => {
    const lengths = required.flat().filter((wording) => wording.includes(part)).map(({ length }) => length);
    return part.length / Math.max(Math.min(...lengths), weight);
  };
  let holders = index.signatures.filter((signature) => signature.answers.length && shareOf(signature));
  const cudas = holders.filter(({ required }) => required[0].some((wording) => Object.hasOwn(index.bare, wording)));
  if (cudas.length || !new RegExp(index.ours).test(part)) holders = cudas;
  const share = Math.max(0, ...holders.map(shareOf));
  const best = holders.filter((signature) => shareOf(signature) === share);
  const cases = best.flatMap(({ answers }) => answers.map(([id]) => id));
  const hasRival = holders.some(({ answers }) => !cases.includes(answers[0][0]));
  return share < (hasRival ? SHARE_AMONG_RIVALS : LEAST_SHARE) ? [] : best.map((signature) => whole(log, signature));
}

function closest(query, words) {
  const own = (table, key, otherwise) => (Object.hasOwn(table, key) ? table[key] : otherwise);
  const every = (pattern, text) => text.match(new RegExp(pattern, "g")) || [];
  const lowered = query.toLowerCase();
  const telling = every(words.word, lowered.replace(new RegExp(words.negation, "g"), " not")).filter((word) => !words.stop.includes(word));
  const stems = telling.map((word) => word.replace(new RegExp(words.suffix), ""));
  const scores = new Map();
  for (const term of new Set([...stems, ...stems.flatMap((stem) => own(words.ideas, stem, [])), ...every(words.name, lowered)]))
    for (const [id, weight] of Object.entries(own(words.weights, term, {}))) scores.set(id, (scores.get(id) || 0) + weight);
  const ranked = [...scores].sort((a, b) => b[1] - a[1] || (a[0] < b[0] ? -1 : 1));
  const close = ranked.filter(([, score]) => 2 * score >= ranked[0][1]).map(([id]) => id);
  const starts = Object.keys(words.starts).filter((id) => new RegExp(`^(?:${words.starts[id]})$`).test(telling.join(" ")));
  return [...new Set([...starts, ...close])].slice(0, SUGGESTIONS);
}
