// The reader's choices of measure, kind of data and two methods. The page's address holds them.
const board = JSON.parse(document.getElementById("board").textContent);
const choices = Object.fromEntries(all("select[name]").map(select => [select.name, select]));

function compareTwo(datasets) {
  const metric = choices.metric.value, sign = board.losses.includes(metric) ? -1 : 1;
  const [first, second] = [choices.first, choices.second].map(select => board.means[metric][select.selectedIndex]);
  const names = [choices.first, choices.second].map(select => select.selectedOptions[0].text);
  const rows = board.datasets.map((name, at) => ({ name, a: first[at], b: second[at] })).filter(row => datasets.includes(row.name));
  const both = rows.filter(row => row.a !== null && row.b !== null);
  const lead = row => sign * (row.a - row.b), signed = value => (value > 0 ? "+" : "") + value.toFixed(3);
  both.sort((one, other) => lead(other) - lead(one));

  const table = document.querySelector("#pair table");
  names.forEach((name, at) => (table.tHead.rows[0].cells[at + 1].textContent = name));
  table.tBodies[0].replaceChildren();
  for (const row of [...both, ...rows.filter(row => !both.includes(row))]) {
    const line = table.tBodies[0].insertRow(), isPaired = both.includes(row);
    const scores = [row.a, row.b].map(score => (score === null ? "no score" : score.toFixed(3)));
    for (const text of [row.name, ...scores, isPaired ? signed(lead(row)) : ""]) line.insertCell().textContent = text;
    line.cells[0].className = "key";
    if (isPaired && lead(row)) line.cells[lead(row) > 0 ? 1 : 2].style.fontWeight = 700;
  }
  const count = test => both.filter(row => test(lead(row))).length;
  const mean = both.reduce((sum, row) => sum + lead(row), 0) / both.length;
  document.querySelector("#pair output").textContent = both.length
    ? `${names[0]} is better on ${count(v => v > 0)} of ${both.length} datasets, level on ${count(v => v === 0)} ` +
      `and worse on ${count(v => v < 0)}. Its mean lead is ${signed(mean)}.`
    : "No dataset has a score of both.";
}

function show() {
  const kind = choices.data.value, datasets = new Map(board.kinds).get(kind);
  for (const figure of all("[data-metric]")) {
    figure.hidden = figure.dataset.metric !== choices.metric.value || (figure.dataset.kind ?? kind) !== kind;
  }
  document.getElementById("narrowed").hidden = choices.data.selectedIndex === 0;
  compareTwo(datasets);
}

for (const [name, value] of new URLSearchParams(location.search)) {
  if ([...(choices[name]?.options ?? [])].some(option => option.value === value)) choices[name].value = value;
}
for (const select of Object.values(choices)) {
  select.addEventListener("change", () => {
    const query = new URLSearchParams(Object.entries(choices).map(([name, { value }]) => [name, value]));
    history.replaceState(null, "", `?${query}${location.hash}`);
    show();
  });
}
for (const part of all("#chooser, #pair")) part.hidden = false;
show();
