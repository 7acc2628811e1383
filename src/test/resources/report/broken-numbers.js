// Lists the numbers and times in tables and beside bars that take more than one line.
(() => {
  const broken = [];
  for (const cell of document.querySelectorAll("td, .scores span")) {
    if (/^[-\d][-+.,:%\deTZ]*$/.test(cell.innerText)) {
      const range = document.createRange();
      range.selectNodeContents(cell.firstElementChild ?? cell);
      const tops = new Set([...range.getClientRects()].map((line) => Math.round(line.top)));
      if (tops.size > 1) broken.push(cell.innerText);
    }
  }
  return broken;
})();
