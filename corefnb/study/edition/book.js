// Fit tables and printed text to the screen. book.css has the styles.

// Each column's heading, joined over the rows of the header.
function columnNames(table) {
  const names = [];
  for (const row of table.tHead?.rows ?? []) {
    const texts = [...row.cells].flatMap((cell) => Array(cell.colSpan).fill(cell.textContent));
    texts.forEach((text, k) => (names[k] = `${names[k] ?? ""} ${text}`.trim()));
  }
  return names;
}

function fitTable(table) {
  const names = columnNames(table);
  for (const cell of table.querySelectorAll("td")) {
    // Counted from the right, since a label that spans rows shortens the rows below it.
    cell.dataset.column = names.at(cell.cellIndex - cell.parentNode.cells.length) ?? "";
  }
  for (const cell of table.querySelectorAll("th, td")) {
    cell.classList.toggle("short", cell.textContent.length <= 12 || /^[^\p{L}]*$/u.test(cell.textContent));
  }
  for (const name of names) {
    const column = [...table.querySelectorAll("td")].filter((cell) => cell.dataset.column === name);
    if (column.some((cell) => /\p{L}{4}/u.test(cell.textContent))) {
      const heading = [...table.tHead.rows[0].cells].filter((cell) => cell.textContent === name);
      [...heading, ...column].forEach((cell) => cell.classList.add("words"));
    }
  }
  const frame = document.createElement("div");
  frame.className = "table-frame";
  table.replaceWith(frame);
  frame.append(table);
  const hasWords = table.querySelector("td.words:not(:first-child)") !== null;
  const fit = () => {
    const overflows = () => table.offsetWidth > frame.clientWidth + 1;
    table.classList.remove("cards", "tight");
    table.classList.toggle("tight", overflows());
    const tooWide = overflows();
    if (tooWide) table.classList.remove("tight");
    table.classList.toggle("cards", tooWide && hasWords);
    frame.classList.toggle("scrolls", tooWide && !hasWords);
    frame.tabIndex = tooWide && !hasWords ? 0 : -1;
  };
  fit();
  window.addEventListener("resize", fit);
  table.closest("details")?.addEventListener("toggle", fit);
}

document.addEventListener("DOMContentLoaded", () => {
  document.querySelectorAll(".bd-article table").forEach(fitTable);
  for (const printed of document.querySelectorAll(".cell_output .output pre")) {
    // Text that is set out in columns must not wrap.
    printed.classList.toggle("prose", !/\S {3,}\S/.test(printed.textContent));
  }
});
