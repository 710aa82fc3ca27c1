// Chooses each table's layout: columns where they fit and can be read, and otherwise a block for each row.
"use strict";
{
  const TALLEST_ROW = 160, PHONE = 480;
  let width;

  function isReadable(table) {
    const isTooWide = table.scrollWidth > (table.closest("details") || table.closest(".md-content__inner")).clientWidth;
    const isTooTall = innerWidth <= PHONE && [...table.rows].some((row) => row.offsetHeight > TALLEST_ROW);
    return !isTooWide && !isTooTall;
  }

  function label(table) {
    const heads = [...table.rows[0].cells].map((cell) => cell.textContent);
    if (heads.length <= 2) return;
    for (const cell of table.querySelectorAll("td + td")) if (heads[cell.cellIndex]) cell.dataset.label = heads[cell.cellIndex];
  }

  function layOut(root) {
    const tables = [...root.querySelectorAll("table:not([class])")];
    for (const table of tables) table.dataset.layout = "columns";
    for (const table of tables.filter((table) => !isReadable(table))) {
      label(table);
      table.dataset.layout = "blocks";
    }
  }

  // A phone also reports a resize when its address bar slides away.
  function layOutAll() {
    if (width !== innerWidth) layOut(document);
    width = innerWidth;
  }

  addEventListener("DOMContentLoaded", layOutAll);
  addEventListener("resize", layOutAll);
  addEventListener("toggle", ({ target }) => layOut(target), true); // What is folded has no width yet.
}
