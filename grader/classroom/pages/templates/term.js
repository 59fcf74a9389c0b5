const plain = text => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
const rows = [...document.querySelectorAll("#students tbody tr")].map(row => [row, plain(row.dataset.names)]);

document.querySelector("#search").addEventListener("input", event => {
  const words = plain(event.target.value).split(/\s+/);
  for (const [row, names] of rows) row.hidden = !words.every(word => names.includes(word));
});
