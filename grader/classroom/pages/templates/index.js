"use strict";
// The table of students. Only the rows in view are in the document; the rest wait in `rows`.
const table = document.querySelector("#students table");
const [search, count, filter, more] = ["search", "count", "filter", "more"].map((id) =>
  document.getElementById(id),
);
const headings = [...table.tHead.rows[0].cells];
const atOnce = Number(table.dataset.rowsAtOnce);
const alphabet = new Intl.Collator(undefined, { numeric: true });
const folded = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

const rows = [...table.tBodies[0].rows].map((element) => {
  const cells = [...element.cells].map((cell) => cell.textContent);
  return { element, cells, text: folded(cells.join(" ")), tags: element.dataset.tags.split(" ") };
});
let tag = null;

function draw(limit = atOnce) {
  const words = folded(search.value).split(/\s+/);
  const found = rows.filter(
    (row) => (!tag || row.tags.includes(tag)) && words.every((word) => row.text.includes(word)),
  );
  const shown = found.slice(0, limit).map((row) => row.element);
  table.tBodies[0].replaceChildren(...shown);
  for (const element of shown) element.hidden = false;
  const [some, all] = [found.length, rows.length].map((n) => n.toLocaleString("en"));
  more.hidden = shown.length === found.length;
  filter.hidden = !tag;
  count.textContent = `${some} of ${all}` + (more.hidden ? "" : `, first ${shown.length} shown`);
}

function sortBy(heading) {
  const column = heading.cellIndex;
  const sign = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
  for (const each of headings) each.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
  const number = (text) => Number(text.replaceAll(",", "")) || 0;
  const compare = heading.matches(".number") ? (a, b) => number(a) - number(b) : alphabet.compare;
  rows.sort((first, second) => {
    const [a, b] = [first.cells[column], second.cells[column]];
    return !a - !b || sign * compare(a, b); // empty cells go last either way
  });
  draw();
}

function narrow(to, label = "") {
  tag = to;
  search.value = "";
  filter.firstElementChild.textContent = label;
  draw();
}

search.addEventListener("input", () => draw());
more.addEventListener("click", () => {
  const shown = table.tBodies[0].rows.length;
  draw(shown * 2);
  table.tBodies[0].rows[shown].querySelector("a")?.focus();
});
filter.lastElementChild.addEventListener("click", () => {
  narrow(null);
  search.focus();
});
for (const heading of headings) heading.addEventListener("click", () => sortBy(heading));
for (const button of document.querySelectorAll("[data-show]")) {
  button.addEventListener("click", () => {
    narrow(button.dataset.show, button.dataset.label);
    location.hash = "students"; // so that Back returns to the button
    document.getElementById("students").scrollIntoView();
    filter.lastElementChild.focus({ preventScroll: true });
  });
}
draw();
