// The matcher's reply as the paste box shows it. Text from a log reaches the page only as text.
"use strict";

const Cards = (() => {
  const CARDS = 3, REMEDIES = 3;
  const home = new URL("..", document.currentScript.src);

  const link = (text, address) => Object.assign(element("a", "", ...prose(text)), { href: new URL(address, home) });
  const caseLink = ({ id, title, answer }) => link(title, `cases/${id}/${answer ? `#${answer}` : ""}`);
  const field = (label, text) => element("p", "", element("strong", "", `${label}. `), ...prose(text));
  const quote = (found) => element("p", "quote", element("span", "", `${found.file && `${found.file}: `}Line ${found.line}`), element("samp", "", found.evidence));
  const list = (heading, items) => (items.length ? [element("h2", "", heading), element("ul", "", ...items.map((item) => element("li", "", ...item)))] : []);
  const entry = (page) => [caseLink(page), element("br"), ...prose(page.tell)];

  const backing = ({ proven, source }) => {
    const site = /^https:\/\/(github\.com\/[^/]+\/[^/]+|[^/]+)/.exec(source);
    const origin = site ? link(site[1], source) : source;
    return proven ? element("p", "backing", "Proved on our sample.") : source && element("p", "backing", "Not run by us. Source: ", origin);
  };
  const remedy = (each, label) => element("div", "remedy", field(label, each.text), each.command && command(each.command), backing(each));

  // The quotation comes last: on a phone it would push the fix off the screen.
  const card = (match) => {
    const remedies = match.remedies.map((each, at) => remedy(each, at ? "Else" : "Fix")), more = remedies.splice(REMEDIES);
    return element("article", "card", element("h2", "", caseLink(match)), field("Cause", `${match.cause} ${match.hint}`),
      ...(remedies.length ? remedies : [element("div", "remedy", field("Fix", match.fix))]),
      more.length ? element("details", "quote", element("summary", "", `${more.length} more`), ...more) : "",
      quote(match),
      match.reported ? element("p", "not-run", "Matched by wording that others have reported, not by a run of ours.") : "");
  };

  const codeCard = (code) =>
    element("article", "card", element("h2", "", link(`${code.name} (${code.library} code ${code.number})`, `reference/errors/#${code.name}`)),
      field("Meaning", code.meaning), ...code.remedies.map((each) => remedy(each, "Next")), quote(code));

  function nextSteps() {
    const repository = document.querySelector("a.md-source")?.href;
    return list("What to do next", [
      ["Give the whole log, from its first error on. The last lines mostly say only ", link("that a build failed", "cases/build-log-without-cause/"), "."],
      ["Run ", link("`casebook doctor`", "doctor/"), " on that machine. It checks the driver, the compilers and your Python's packages."],
      [...prose("If a program fails as it runs, repeat it with `CUDA_LAUNCH_BLOCKING=1` or under `compute-sanitizer`, to "),
        link("find the call that is at fault", "cases/error-from-earlier-call/"), "."],
      ["Look through the cases ", link("by what you use", "reference/uses/"), " or ", link("by symptom", "reference/symptoms/"),
        ". The search at the top also reads the text of every page."],
      ...(repository ? [["Tell us of this failure in ", link("our repository", repository), ". The link takes nothing of your log along."]] : []),
    ]);
  }

  function summary({ answer: { suggestions, first_error, codes }, causes, page, isTyped }) {
    if (causes.length) return `${causes.length} possible cause${causes.length > 1 ? "s, the likeliest first" : ""}.`;
    if (codes.length) return "No case has this failure, but we know its code.";
    const isQuestion = isTyped && !first_error && (page || suggestions.length);
    return isQuestion ? "This is no message that we know, so these are the closest pages." : "No known CUDA failure matches.";
  }

  function blocks({ answer: { suggestions, first_error, codes }, causes, page }) {
    const cards = causes.filter((match) => !match.alternative).slice(0, CARDS);
    const isErrorNew = first_error && codes.every(({ evidence }) => evidence !== first_error.evidence);
    return [
      ...(isErrorNew ? [element("h2", "", "The first error"), quote(first_error)] : []),
      ...codes.map(codeCard),
      ...cards.map(card),
      ...list("Other causes that fit, and how to tell", causes.filter((match) => !cards.includes(match)).map(entry)),
      ...list("The page of that name", page ? [[link(page.title, page.location)]] : []),
      ...list("Closest by words", suggestions.map(entry)),
      ...(first_error || !causes.length ? nextSteps() : []),
    ];
  }

  return { summary, blocks };
})();
