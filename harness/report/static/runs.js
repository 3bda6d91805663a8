"use strict";
// The dashboard's list of runs: search, and more on request.

const PAGE = 20;
const search = document.getElementById("search");
const more = document.getElementById("more");
const rows = [...document.querySelectorAll("#runs tbody tr")];
let limit = PAGE;

function show() {
  const words = search.value.toLowerCase().split(/\s+/).filter(Boolean);
  const matching = rows.filter((row) => words.every((word) => row.textContent.toLowerCase().includes(word)));
  const shown = new Set(matching.slice(0, limit));
  for (const row of rows) row.hidden = !shown.has(row);
  more.hidden = shown.size === matching.length;
  document.getElementById("matches").textContent = `${matching.length} of ${rows.length}, newest first.`;
}

search.addEventListener("input", show);
more.addEventListener("click", () => {
  limit = Infinity;
  show();
});
show();
