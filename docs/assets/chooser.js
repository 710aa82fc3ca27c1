// The form of "Which build do I need?". The choice itself is made by builds.js.
"use strict";
{
  const SYSTEMS = { linux: ["linux", "x86_64"], wsl: ["linux", "x86_64"], windows: ["windows", "x86_64"], arm: ["linux", "aarch64"] };
  const assets = document.currentScript.src;
  const form = document.getElementById("chooser"), result = document.getElementById("choice");
  const { smi, gpu, driver, system, python, package: wanted } = form.elements;
  let table, hardware, timer, shown;

  const paragraph = (text, className = "") => element("p", className, ...prose(text));
  const link = (text, href) => Object.assign(element("a", "", text), { href });
  const say = (field, ...parts) => document.getElementById(`${field.id}-said`).replaceChildren(...parts);
  const shortened = (text) => (text.length > 40 ? `${text.slice(0, 40)}…` : text).replaceAll("`", "'");

  // Each reader gives what it understood, or a problem that says what to type.
  function readGpus() {
    const targets = new Set();
    for (const name of gpu.value.split(",").map((each) => each.trim()).filter(Boolean)) {
      const target = hardware.typedTarget(name);
      if (target) targets.add(target);
      else if (name.includes("...")) return { problem: `"${shortened(name)}" is cut short. Paste the output of \`nvidia-smi -L\`, which has the whole name.` };
      else return { problem: `"${shortened(name)}" is no GPU in our list. Choose one, or type the number that \`nvidia-smi --query-gpu=compute_cap --format=csv\` prints.` };
    }
    const sorted = [...targets].sort((a, b) => a - b);
    const described = sorted.map((number) => `${hardware.targets.get(number).generation} sm_${number}`.trim());
    return { targets: sorted, understood: described.join(" and ") || "Put commas between several." };
  }

  function readDriver() {
    const text = driver.value.trim(), cuda = text ? hardware.typedCuda(text) : "";
    if (cuda === null) return { problem: `"${shortened(text)}" is no driver. Type its number, such as 550.54, or the CUDA version that \`nvidia-smi\` shows, such as 12.4.` };
    if (text && !cuda) return { problem: `Driver ${text} is older than every build here. Empty this field to see which driver your GPU needs.` };
    return { cuda, understood: cuda && `For CUDA ${cuda}` };
  }

  function backing(build) {
    const origin = build.index_url ? "Not measured: this build is as its project has published it. " : "Measured: we read this build's wheel. ";
    return element("p", "backing", origin, link("All builds and their sources", "#builds"), ".");
  }

  function assumed(wants, build) {
    const pythons = build.pythons.split(" ");
    return [
      !wants.targets.length && "Without a GPU named, this is for the common ones, which leaves out older cards.",
      !wants.driver_cuda && "Without a driver named, this is for the older ones too, where it can be.",
      !wants.python && `It is built for Python ${pythons.join(", ")}.`,
    ].filter(Boolean).join(" ");
  }

  function card(choice, wants) {
    const parts = [element("h2", "", choice.reason ? "No build fits as it is" : choice.name)];
    if (choice.reason) parts.push(paragraph(choice.reason), paragraph(choice.change));
    if (choice.reason && choice.build) parts.push(paragraph(`After that, ${choice.name} fits:`));
    if (choice.build) parts.push(command(`pip install ${choice.arguments}`), paragraph(`${choice.needs} ${assumed(wants, choice.build)}`), backing(choice.build));
    return element("div", choice.reason ? "card no-fit" : "card", ...parts);
  }

  function update() {
    clearTimeout(timer);
    const gpus = readGpus(), drivers = readDriver();
    for (const [field, read] of [[gpu, gpus], [driver, drivers]]) {
      field.setAttribute("aria-invalid", Boolean(read.problem));
      say(field, read.understood ?? "Not understood: see below.");
    }
    const problems = [gpus.problem, drivers.problem].filter(Boolean), [platform, arch] = SYSTEMS[system.value];
    const wants = { targets: gpus.targets, driver_cuda: drivers.cuda, platform, arch, python: python.value };
    // Leaving a field asks again. An equal card stays, or a click on its Copy button would be lost.
    const asked = JSON.stringify([problems, wants, wanted.value]);
    if (asked === shown) return;
    shown = asked;
    if (problems.length) result.replaceChildren(element("div", "card no-fit", ...problems.map((problem) => paragraph(problem))));
    else result.replaceChildren(card(Builds.choose(table, wanted.value, wants), wants));
    keepFlagsWhole(result);
  }

  // What a paste does not show stays as it is, so that `nvidia-smi -L` can complete the table.
  function fillFromSmi() {
    if (!smi.value.trim()) return say(smi, "It stays in your browser.");
    const found = readSmi(smi.value, (name) => hardware.targetOf(name) !== null);
    const names = found.gpus.map(({ name, capability }) => (hardware.targetOf(name) ? name : capability || name));
    const version = found.driver && found.cuda ? `${found.driver} (CUDA ${found.cuda})` : found.driver || found.cuda;
    if (names.length) gpu.value = [...new Set(names)].join(", ");
    if (version) driver.value = version;
    if (!names.length && !version)
      return say(smi, "This shows no GPU and no driver. If nvidia-smi printed an error, ", link("paste it here", new URL("..", assets)), ".");
    if (found.system) system.value = found.system;
    const isRead = { GPU: names.length && !readGpus().problem, driver: version, system: found.system };
    const listed = (read) => new Intl.ListFormat("en-GB").format(Object.keys(isRead).filter((what) => Boolean(isRead[what]) === read).map((what) => `the ${what}`));
    say(smi, listed(true) && `Read ${listed(true)}. `, listed(false) && `Could not read ${listed(false)}. `, "Check the fields below, and choose your Python.");
  }

  function start(data) {
    table = data.table;
    hardware = new Hardware(data);
    form.hidden = false;
    form.addEventListener("input", ({ target }) => {
      if (target === smi) fillFromSmi();
      clearTimeout(timer);
      // Half a name is no mistake yet.
      timer = setTimeout(update, target === gpu || target === driver ? 400 : 0);
    });
    form.addEventListener("change", update);
    form.addEventListener("submit", (event) => event.preventDefault());
    update();
  }

  const fail = () => result.replaceChildren(paragraph("The form could not load its data; it runs only from a web server. The tables below have the same commands."));
  fetch(new URL("../generated/builds.json", assets)).then((response) => response.json()).then(start, fail);
}
