for (const more of document.querySelectorAll("[data-rows]")) {
  const section = more.closest("section"), search = section.querySelector("input");
  const rows = [...section.querySelectorAll("tbody tr")].map(row => [row, folded(row.dataset.names)]);

  function show(most) {
    const words = folded(search?.value ?? "").split(/\s+/);
    let found = 0;
    for (const [row, names] of rows) row.hidden = !(words.every(word => names.includes(word)) && ++found <= most);
    more.hidden = found <= most;
    more.textContent = `Show all ${found.toLocaleString("en")}`;
  }

  more.addEventListener("click", () => show(Infinity));
  search?.addEventListener("input", () => show(more.dataset.rows));
  show(more.dataset.rows);
}
