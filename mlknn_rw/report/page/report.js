const all = (selector, root = document) => [...root.querySelectorAll(selector)];

// A figure opens at its full size.
for (const picture of all(".picture")) {
  const toggle = () => picture.classList.toggle("full");
  picture.addEventListener("click", toggle);
  picture.addEventListener("keydown", event => event.key === "Enter" && toggle());
}

// The columns that name a row stay side by side if there is room. Otherwise the last covers the others.
for (const table of all("table.named")) {
  table.parentNode.addEventListener("scroll", () => {
    const widths = all("th.key", table).map(cell => cell.offsetWidth);
    const before = at => widths.slice(0, at).reduce((sum, width) => sum + width, 0);
    const fits = before(widths.length) < 0.6 * table.parentNode.clientWidth;
    widths.forEach((_, at) => table.style.setProperty(`--left-${at + 1}`, `${fits ? before(at) : 0}px`));
  });
}

for (const table of all("table.sortable")) {
  all("th", table).forEach((head, column) => {
    const button = document.createElement("button");
    button.append(...head.childNodes);
    head.append(button);
    head.addEventListener("click", () => {
      const sign = head.getAttribute("aria-sort") === "ascending" ? -1 : 1;
      for (const other of all("th", table)) other.removeAttribute("aria-sort");
      head.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
      const isText = head.classList.contains("key");
      const value = row => (isText ? row.cells[column].textContent : parseFloat(row.cells[column].textContent));
      const order = (a, b) => (isText ? sign * a.localeCompare(b) : isNaN(a) - isNaN(b) || sign * (a - b) || 0);
      table.tBodies[0].append(...all("tbody tr", table).sort((a, b) => order(value(a), value(b))));
    });
  });
}
