// The paste box: it takes a log, asks the matcher, and keeps both for this tab.
"use strict";
{
  const LARGE = 100_000, LARGEST = 200_000_000, PAUSE = 300;
  const matcher = new URL("matcher.js", document.currentScript.src);
  const KEPT = `${matcher.pathname} log`; // Several sites may share a host.
  const [form, box, picker, clearer, status, answers] =
    ["paste", "log", "log-file", "paste-clear", "paste-status", "answers"].map((id) => document.getElementById(id));
  const isServed = location.protocol !== "file:";
  const [example, invitation] = [box.placeholder, status.textContent];
  let worker, timer, latest = 0, isAwaited = false, scrolls = false;
  // Files, or a large paste: their `label`, the `files` until the page is left, and the `reply` once there is one.
  let held = null;

  const size = (files) => files.reduce((sum, file) => sum + file.size, 0);

  // Storage holds some megabytes, so of a held log only the label and the reply are kept. That is all that it shows.
  function keep(reply) {
    try {
      sessionStorage.removeItem(KEPT);
      if (held || box.value) sessionStorage.setItem(KEPT, JSON.stringify({ text: box.value, label: held?.label, reply }));
      return true;
    } catch {
      return false;
    }
  }

  function restore() {
    try {
      const { text, label, reply } = JSON.parse(sessionStorage.getItem(KEPT));
      box.value = text;
      setHeld(label ? { label, reply } : null);
      if (reply) return show(reply);
    } catch {
      // Nothing usable is kept, but the browser may have put the text back by itself.
    }
    if (held || box.value) ask();
  }

  function say(message, ...blocks) {
    isAwaited = false;
    status.textContent = message;
    answers.replaceChildren(...blocks);
    keepFlagsWhole(answers);
    clearer.hidden = !held && !box.value;
    const first = answers.querySelector(".remedy, li") || status;
    if (scrolls && first.getBoundingClientRect().bottom > innerHeight) status.scrollIntoView();
    scrolls = false;
  }

  function show(reply) {
    if (held) held.reply = reply;
    const warning = keep(reply) ? "" : " The browser will not keep this log, so open links in a new tab.";
    say(Cards.summary(reply) + warning, ...Cards.blocks(reply));
  }

  function startWorker() {
    worker = new Worker(matcher);
    worker.onmessage = ({ data }) => data.ticket === latest && (data.error ? say(data.error) : show(data));
    worker.onerror = () => {
      worker.terminate();
      worker = null;
      if (isAwaited) say("The matcher could not be downloaded. Check your connection, and try again.");
    };
  }

  function forgetQuestion() {
    clearTimeout(timer);
    latest++;
  }

  function ask() {
    forgetQuestion();
    if (held && !held.files) return held.reply ? show(held.reply) : say("The page was left before this log was read. Give it again.");
    keep();
    const files = held?.files || [new Blob([box.value])];
    if (size(files) > LARGEST) return say("This log is too large for the browser. Use casebook explain.");
    if (!isServed) return say("The browser runs this box only from a web server. Try: python3 -m http.server -d site");
    if (!worker) startWorker();
    status.textContent = "Reading…";
    clearer.hidden = false;
    isAwaited = true;
    worker.postMessage({ ticket: latest, files });
  }

  function askAndScroll() {
    scrolls = true;
    ask();
  }

  function setHeld(log) {
    held = log;
    box.placeholder = log?.label || example;
    if (!log?.files?.includes(picker.files[0])) picker.value = "";
  }

  // Laying out megabytes in a text box would freeze the page, so a large log is held beside it.
  function hold([...files]) {
    box.value = "";
    setHeld({ files, label: `${files.map(({ name }) => name).join(", ")}, ${Math.ceil(size(files) / 1000).toLocaleString("en")} KB` });
    askAndScroll();
  }

  function holdIfLarge(event, text) {
    if (!text || text.length <= LARGE) return;
    event.preventDefault();
    hold([new File([text], "Pasted log")]);
  }

  function edited(event) {
    forgetQuestion();
    setHeld(null);
    keep();
    scrolls = false;
    if (!box.value.trim()) return say(invitation);
    timer = setTimeout(ask, event.inputType === "insertFromPaste" ? 0 : PAUSE);
  }

  box.addEventListener("paste", (event) => holdIfLarge(event, event.clipboardData.getData("text")));
  box.addEventListener("beforeinput", (event) => holdIfLarge(event, event.data));
  box.addEventListener("input", edited);
  clearer.addEventListener("click", (event) => {
    box.value = "";
    box.focus();
    edited(event);
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    askAndScroll();
  });
  picker.addEventListener("click", () => (picker.value = "")); // The same file may have changed since.
  picker.addEventListener("change", () => picker.files.length && hold(picker.files));
  document.addEventListener("dragover", (event) => event.preventDefault());
  document.addEventListener("drop", (event) => {
    if (!event.dataTransfer.files.length) return;
    event.preventDefault();
    hold(event.dataTransfer.files);
  });

  if (isServed) startWorker();
  restore();
}
