// The table of students. Only the rows in view are in the document; the rest wait in `rows`.
const table = document.querySelector("#students table");
const [search, check, count, filter, more] = ["search", "check", "count", "filter", "more"].map(
  (id) => document.getElementById(id),
);
const boxes = [...document.getElementsByName("only")];
const headings = [...table.tHead.rows[0].cells];
const checkColumn = table.querySelector("th.check").cellIndex;
const atOnce = Number(table.dataset.rowsAtOnce);
const alphabet = new Intl.Collator(undefined, { numeric: true });

const rows = [...table.tBodies[0].rows].map((element) => {
  const cells = [...element.cells].map((cell) => cell.textContent);
  const { tags, names, checks } = element.dataset;
  const text = folded([...cells, names].join(" "));
  return { element, cells, text, tags: tags.split(" "), checks: checks.split(" ") };
});

// What the table shows. It is kept in the browser's history, so that Back returns to it.
const everyone = { search: "", only: [], tag: null, label: "" };
let view = history.state ?? { ...everyone, check: "", column: null, sign: 1, limit: atOnce };

function change(changes) {
  view = { ...view, limit: atOnce, ...changes };
  draw();
  history.replaceState(view, "");
}

function sorted(some) {
  const { column, sign } = view;
  if (column === null) return some;
  const number = (text) => {
    const [score, maximum = 1] = text.replaceAll(",", "").split("/");
    return score / maximum || 0;
  };
  const isNumber = headings[column].matches(".number");
  const compare = isNumber ? (a, b) => number(a) - number(b) : alphabet.compare;
  return some.sort((first, second) => {
    const [a, b] = [first.cells[column], second.cells[column]];
    return !a - !b || sign * compare(a, b); // empty cells go last either way
  });
}

function draw(limit = view.limit) {
  const words = folded(view.search).split(/\s+/);
  const tags = view.tag ? [view.tag, ...view.only] : view.only;
  const found = rows.filter(
    (row) => tags.every((t) => row.tags.includes(t)) && words.every((w) => row.text.includes(w)),
  );
  for (const row of found) row.cells[checkColumn] = row.checks[view.check] ?? "";
  const shown = sorted(found).slice(0, limit);
  for (const { element, cells } of shown) {
    element.hidden = false;
    element.cells[checkColumn].textContent = cells[checkColumn];
  }
  table.tBodies[0].replaceChildren(...shown.map((row) => row.element));
  const [some, all] = [found.length, rows.length].map((n) => n.toLocaleString("en"));
  more.hidden = shown.length === found.length;
  count.textContent = `${some} of ${all}` + (more.hidden ? "" : `, first ${shown.length} shown`);
  drawControls();
}

function drawControls() {
  if (search.value !== view.search) search.value = view.search;
  for (const box of boxes) box.checked = view.only.includes(box.value);
  check.value = view.check;
  table.classList.toggle("with-check", view.check !== "");
  headings[checkColumn].firstChild.textContent = check.selectedOptions[0]?.text;
  filter.hidden = !view.tag;
  filter.firstElementChild.textContent = view.label;
  for (const heading of headings) heading.removeAttribute("aria-sort");
  headings[view.column]?.setAttribute("aria-sort", view.sign > 0 ? "ascending" : "descending");
}

search.addEventListener("input", () => change({ search: search.value }));
for (const box of boxes) {
  box.addEventListener("change", () =>
    change({ only: boxes.filter((each) => each.checked).map((each) => each.value) }),
  );
}
check.addEventListener("change", () =>
  change({ check: check.value, column: check.value ? checkColumn : null, sign: 1 }),
);
more.addEventListener("click", () => {
  const shown = view.limit;
  change({ limit: shown * 2 });
  table.tBodies[0].rows[shown].querySelector("a")?.focus();
});
filter.lastElementChild.addEventListener("click", () => {
  change(everyone);
  search.focus();
});
for (const [column, heading] of headings.entries()) {
  heading.addEventListener("click", () =>
    change({ column, sign: column === view.column ? -view.sign : 1 }),
  );
}
for (const button of document.querySelectorAll("[data-show]")) {
  button.addEventListener("click", () => {
    history.pushState(view, "", "#students"); // so that Back returns to the button
    change({ ...everyone, tag: button.dataset.show, label: button.dataset.label });
    document.getElementById("students").scrollIntoView();
    filter.lastElementChild.focus({ preventScroll: true });
  });
}
// A link within the page makes an entry with no state, and leaves the table as it is.
addEventListener("popstate", (event) => change(event.state ?? view));

let opened = [];
addEventListener("beforeprint", () => {
  draw(Infinity);
  opened = [...document.querySelectorAll("#needs details:not([open])")];
  for (const each of opened) each.open = true;
});
addEventListener("afterprint", () => {
  draw();
  for (const each of opened) each.open = false;
});
change(view);
