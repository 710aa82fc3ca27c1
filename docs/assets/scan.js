// Finding signatures in a log: the browser's twin of cuda_casebook.match.window, .confirm and .scan.
"use strict";

const EVIDENCE = 400, CONTEXT = 6000, NEAR = 200, BLOCK = 256, TERMINALS = [80, 100, 120, 132], NARROWEST = 40, WIDEST = 400;
const GRANT = 3000; // Milliseconds for near misses. After that each signature gets one more try, at its last place.

// String.trim would also take the byte 0xa0, which ends many UTF-8 letters.
const trim = (line) => line.replace(/^[ \t-\r]+/, "").replace(/(?<![ \t-\r])[ \t-\r]+$/, "");
const squashWith = (kept) => {
  const dropped = new RegExp(`[^${kept.replace(/\W/g, "\\$&")}A-Z]+`, "g");
  return (text) => text.replace(dropped, "").toLowerCase();
};

function firstWhere(count, holds) {
  let low = 0, high = count;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (holds(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}

function unwrapped(text, start, end) {
  const width = (line) => line?.replace(/[\x80-\xbf\r]/g, "").length;
  const isWrapped = (at) => {
    const before = text.slice(Math.max(0, at - 2 * WIDEST), at).split("\n"), after = text.slice(at + 1, at + WIDEST).split("\n")[0];
    const own = width(before.at(-1));
    return own >= NARROWEST && own < WIDEST && !/^(?:\d{1,4}[:/-]\d\d|\[ *\d+\.\d{6}\])/.test(after) && [...TERMINALS, width(after), width(before.at(-2))].includes(own);
  };
  start = Math.max(start, 0);
  return text.slice(start, end).replace(/\r?\n|\r/g, (end, at) => (end !== "\r" && isWrapped(start + at + end.length - 1) ? "" : "\n"));
}

class Log {
  constructor({ name, text }, rules, offset) {
    text = "\n" + text;
    for (const [sign, pattern, replacement] of rules.dress)
      if (text.includes(sign)) text = text.replace(new RegExp(pattern, "g"), replacement);
    Object.assign(this, { name, offset, text: text.slice(1), squash: squashWith(rules.kept), totals: [0] });
    const blocks = [];
    for (let at = 0; at < this.text.length; at += BLOCK) blocks.push(this.squash(this.text.substr(at, BLOCK)));
    for (const block of blocks) this.totals.push(this.totals.at(-1) + block.length);
    this.squashed = blocks.join("");
  }

  real(at) {
    const block = firstWhere(this.totals.length, (n) => this.totals[n] > at) - 1;
    return block * BLOCK + firstWhere(BLOCK, (n) => this.squash(this.text.substr(block * BLOCK, n + 1)).length > at - this.totals[block]);
  }

  span(start, end) {
    const realEnd = this.real(end - 1) + 1;
    return [start < end ? this.real(start) : realEnd, realEnd];
  }

  evidence(start, end) {
    let before = this.text.slice(Math.max(0, start - EVIDENCE), start).split(/[\r\n]/).at(-1);
    const after = this.text.slice(end, end + EVIDENCE).split(/[\r\n]/)[0];
    if (before.length + end - start + after.length > EVIDENCE) before = before.slice(-100);
    const quote = (before + this.text.slice(start, end) + after).split(/\r?\n|\r/).map(trim).join("\n").slice(0, EVIDENCE);
    return readable(quote).replace(/[\x00-\x08\x0b-\x1f\x7f-\x9f]|^\ufffd+|\ufffd+$/g, "");
  }

  context(at) {
    const { text } = this, around = text.slice(Math.max(0, at - CONTEXT), at + CONTEXT);
    return [...new Set([unwrapped(around, 0), unwrapped(text, 0, CONTEXT), unwrapped(text, text.length - CONTEXT)])].join("\n");
  }

  hit(meaning, from, to, reading) {
    const [start, end] = this.span(from, to);
    let line = 1;
    for (let at = -1; (at = this.text.indexOf("\n", at + 1)) >= 0 && at < start; ) line++;
    const place = { start: this.offset + from, end: this.offset + to, line, evidence: this.evidence(start, end) };
    return { meaning, log: this, context: this.context(start), ...place, ...reading };
  }
}

// A slot's value on the real lines, or null if they do not bear the match out.
function readSlot({ kind, edges: [left, right], spellings }, [before, inside, after], squashed, rules) {
  const run = (letters, text) => new RegExp(`^${letters}*`).exec(text)[0], reversed = (text) => [...text].reverse().join("");
  const only = (holds, value = "") => (holds ? value : null);
  switch (kind) {
    case "number":
    case "version":
      return inside.match(/\d+(?:\.\d+)*/g).at(left ? -1 : 0);
    case "word": {
      const word = reversed(run(left ? rules.word : "[_/]", reversed(before))) + inside.replaceAll("\n", "") + run(right ? rules.word : "[_/]", after);
      return only(!inside.includes("\n") || !inside.includes(" "), word.replace(/^[:,]+|[:,]+$/g, "").replace(/\.+$/, ""));
    }
    case "choice": {
      const spelling = spellings[squashed];
      if (left && /^[A-Za-z]/.test(spelling) && /[A-Za-z0-9]_?$/.test(before.replace(/__imp_$/, ""))) return null;
      if (spelling.endsWith("*")) return spelling.replace(/[*_/]+$/, "") + run("[\\w.+/-]", after).replace(/\.+$/, "");
      return only(!(right && /[A-Za-z0-9]$/.test(spelling) && /^\w/.test(after)), spelling);
    }
    case "code": {
      const digits = run("\\d", inside), rest = inside.slice(digits.length) + after;
      const counts = /\n *$/.test(before) && /^ +[A-Za-z]/.test(rest);
      return only(!before.endsWith("_") && !new RegExp(`^(?:${rules.no_code})`).test(rest) && !counts, digits);
    }
    case "end":
      return only(!/^\w/.test(after));
    case "cuda-call": {
      const lead = inside + run("[^A-Za-z]", after), [line, ...more] = lead.split("\n");
      const failed = new RegExp(rules.failed).exec(lead.replaceAll("\n", "").toLowerCase());
      return only(!lead.endsWith("_") && (!more.length || failed?.index < line.length));
    }
    default:
      return only(!new RegExp(rules.no_error).test((before.split("\n").at(-1) + inside + after.split("\n")[0]).toLowerCase()));
  }
}

function confirm(log, signature, match, rules) {
  const insideWord = Object.assign(new RegExp(rules.inside_word, "y"), { lastIndex: log.real(match.index) });
  if (signature.starts_word && insideWord.test(log.text)) return null;
  const reading = { facts: {}, number: "" };
  for (const [at, slot] of signature.slots.entries()) {
    const [start, end] = log.span(...match.indices[at + 1]);
    const place = [[start - NEAR, start], [start, end], [end, end + NEAR]].map((span) => unwrapped(log.text, ...span));
    const value = readSlot(slot, place, match[at + 1], rules);
    if (value === null) return null;
    if (["number", "code"].includes(slot.kind)) reading.number ||= value;
    if (slot.name && new RegExp(`^${rules.value}$`).test(value)) reading.facts[slot.name] = value;
  }
  return reading;
}

// Thousands of searches through a long log take long. One pass notes its runs of letters, which rules most words out.
function finderIn(text) {
  const RUN = 5, BITS = 4, seen = new Uint8Array(1 << (RUN * BITS));
  const next = (hash, code) => ((hash << BITS) ^ code) & (seen.length - 1);
  for (let at = 0, hash = 0; at < text.length; at++) seen[(hash = next(hash, text.charCodeAt(at)))] = 1;
  return (word) => {
    for (let at = 0, hash = 0; at < word.length; at++) if (!seen[(hash = next(hash, word.charCodeAt(at)))] && at >= RUN - 1) return false;
    return text.includes(word);
  };
}

function scan(log, index, hits) {
  const text = log.squashed, has = finderIn(text), deadline = performance.now() + GRANT + text.length / 2000;
  const quoted = new RegExp(index.confirm.quoted);
  for (const signature of index.signatures) {
    const anchors = signature.required[signature.anchor], occurs = (words) => words.some(has);
    if (hits.has(signature) || !occurs(anchors) || !signature.required.every(occurs)) continue;
    const regex = new RegExp(signature.regex, "gd"), readsCodes = signature.slots.some(({ kind }) => kind === "code");
    const last = Math.max(...anchors.map((word) => text.lastIndexOf(word))) - signature.reach;
    for (let match; (match = regex.exec(text)); regex.lastIndex = Math.max(match.index + 1, performance.now() > deadline ? last : 0)) {
      const reading = confirm(log, signature, match, index.confirm);
      if (!reading) continue;
      if (signature.answers.length && quoted.test(text.slice(Math.max(0, match.index - NEAR), match.index))) {
        const key = `quoted ${index.signatures.indexOf(signature)}`; // The same message may yet follow as an error.
        if (!hits.has(key)) hits.set(key, log.hit({ ...signature, rank: index.warning }, ...match.indices[0], reading));
        continue;
      }
      const number = (signature.numbers_of || "") + reading.number;
      const meaning = readsCodes ? Object.hasOwn(index.numbers, number) && index.numbers[number] : signature;
      if (meaning && !hits.has(meaning)) hits.set(meaning, log.hit(meaning, ...match.indices[0], reading));
      if (hits.has(signature)) break;
    }
  }
}
