// From logs to their explanation: the browser's twin of cuda_casebook.match.explain and .codes.
"use strict";

const QUERY = 1000, MOST_HITS = 40;

function bestFirst(hits) {
  let stretch = 0, end = 0, rank = -1;
  for (const hit of hits.sort((a, b) => a.meaning.rank - b.meaning.rank || a.start - b.start)) {
    if (hit.start >= end || hit.meaning.rank !== rank) [stretch, end, rank] = [stretch + 1, hit.end, hit.meaning.rank];
    end = Math.max(end, hit.end);
    hit.stretch = stretch;
  }
  return hits.sort((a, b) => a.stretch - b.stretch || b.meaning.weight - a.meaning.weight || a.start - b.start || a.meaning.order - b.meaning.order);
}

function* candidatesOf(hits, index) {
  for (const hit of bestFirst(hits.filter(({ meaning }) => meaning.answers.length)).slice(0, MOST_HITS)) {
    const common = derive({ ...readClues(hit.context, index.clues), ...hit.facts }, index.tables);
    const mentions = (words) => hit.log.squash(hit.context).includes(hit.log.squash(words));
    let first;
    for (const [id, name] of hit.meaning.answers) {
      const advice = index.advice[id], answer = advice.answers[name], facts = derive(common, advice.tables);
      if (holds(answer.when, facts, mentions)) yield { id, name, answer, hit, facts, mentions, alternative: id !== (first ||= id) };
    }
  }
}

function matchOf(found, index, isSecond, superseded) {
  const asksForSomething = (when) => Object.values(when).flat().some((test) => !test.startsWith("not "));
  const narrower = found.find(({ hit, answer }) => hit.stretch === found[0].hit.stretch && asksForSomething(answer.when));
  const { id, name, answer, hit, facts: known, mentions } = narrower || found[0], summary = index.cases[id];
  const rules = answer.remedies.map((at) => index.advice[id].remedies[at]), facts = withBuilds(index, rules, known);
  const remedies = remediesFor(rules, facts, known, mentions), [first] = remedies;
  const said = (key) => (canFill(answer[key], facts) ? fill(answer[key], facts) : summary[key]);
  return {
    id, title: said("title"), cause: said("cause"), tell: summary.tell,
    fix: first ? first.text + (first.command && ` Run: \`${first.command}\``) : summary.fix,
    line: hit.line, evidence: hit.evidence, file: hit.log.name,
    hint: index.hints[hit.meaning.hint]?.[hit.number] || "",
    reported: found.every(({ hit }) => hit.meaning.reported),
    alternative: found[0].alternative || isSecond || superseded,
    answer: name, facts, remedies, superseded,
  };
}

const MOST_CODES = 3;

function codesIn(hits, index) {
  const first = new Map();
  for (const hit of hits.filter(({ meaning }) => "code" in meaning).sort((a, b) => a.start - b.start || b.end - a.end)) {
    const name = hit.meaning.code || hit.facts.code;
    if (!first.has(name)) first.set(name, hit);
  }
  return [...first].slice(0, MOST_CODES).map(([name, { context, line, evidence, log }]) => {
    const rule = index.codes[name], facts = readClues(context, index.clues);
    const remedies = rule.number ? remediesFor(index.next_steps[rule.library], facts, facts, () => false) : [];
    return { name, ...rule, remedies, line, evidence, file: log.name };
  });
}

// `fetchCases` and `fetchWords` add to the index what this log needs of it.
async function explain(texts, index, { fetchCases, fetchWords }) {
  const logs = [], found = new Map();
  for (const text of texts) {
    const before = logs.at(-1), log = new Log(text, index.squash, before ? before.offset + before.squashed.length : 0);
    if (trim(log.text)) logs.push(log);
    scan(log, index, found);
  }
  if (!logs.length) throw new Error("There is nothing to read. Paste a log first.");
  const isShort = logs.length === 1 && logs[0].text.length < QUERY;
  const hits = [...found.values(), ...(isShort ? bare(logs[0], index) : [])];
  if (isShort && !hits.some(({ meaning }) => meaning.answers.length || "code" in meaning)) hits.push(...partOfAMessage(logs[0], index));
  await fetchCases(hits.flatMap(({ meaning }) => meaning.answers.map(([id]) => id)));
  let candidates = [...candidatesOf(hits, index)], error = hits.find(({ meaning }) => !meaning.answers.length && !("code" in meaning));
  const ranks = () => candidates.map(({ hit }) => hit.meaning.rank);
  const isOwn = (hit) => hit.log === error.log && hit.line <= error.line && error.line < hit.line + hit.evidence.split("\n").length;
  if (error && !ranks().some((rank) => rank < index.warning))
    candidates = candidates.filter(({ hit }) => hit.meaning.rank !== index.warning || isOwn(hit));
  if (ranks().some((rank) => rank <= index.warning)) error = null;
  const ids = [...new Set(candidates.map(({ id }) => id))], groups = ids.map((id) => candidates.filter((candidate) => candidate.id === id));
  const isWrapped = ([{ hit }]) => ranks()[0] < index.warning && hit.meaning.rank >= index.wrapper;
  const isSecond = ([{ hit }], at) => groups.slice(0, at).some(([earlier]) => earlier.hit.stretch === hit.stretch);
  const query = isShort ? readable(logs[0].text) : error?.evidence;
  const suggested = query && !ids.length ? closest(query, await fetchWords()) : [];
  await fetchCases(suggested);
  const answer = {
    matches: groups.map((found, at) => matchOf(found, index, isSecond(found, at), isWrapped(found))),
    suggestions: suggested.map((id) => ({ id, ...index.cases[id] })),
    first_error: error ? { line: error.line, evidence: error.evidence, file: error.log.name } : null,
    codes: ranks().some((rank) => rank < index.wrapper) ? [] : codesIn(hits, index),
  };
  return { answer, typed: isShort && !query.trim().includes("\n") ? query : "" };
}
