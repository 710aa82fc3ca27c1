// Puts search.js behind the theme's search box. It runs just before the theme's own script.
"use strict";
{
  const form = document.querySelector("form.md-search__form"); // Zensical has another search, which stays as it is.
  if (form && location.protocol !== "file:") {
    const config = document.getElementById("__config");
    config.textContent = JSON.stringify({ ...JSON.parse(config.textContent), search: new URL("search.js", document.currentScript.src) });

    // The theme downloads the text of all pages at once if it finds a form of this name. Only highlighting needs that.
    if (!new URLSearchParams(location.search).get("h")) {
      form.name = "";
      addEventListener("DOMContentLoaded", () => (form.name = "search"));
    }

    // The theme listens for keys, and would miss a query that is pasted with the mouse or dictated.
    form.elements.query.addEventListener("input", ({ target }) => target.dispatchEvent(new Event("keyup")));
  }
}
