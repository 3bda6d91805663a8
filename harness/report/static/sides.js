// Two agents' conversations on one session, side by side from where they part.

function sideBySide({ sides, names, parts }) {
  const [first] = sides;
  const columns = make("div.side-by-side", sides.map((talk, side) => make("h3", `${names[side]} `, outcome(talk))));
  for (let place = parts; sides.some((talk) => place < talk.turns.length); place++) {
    const cells = sides.map((talk) => talk.turns[place] && exchange(talk, talk.turns[place]));
    for (const [side, cell] of cells.entries()) {
      if (cell && !cells[1 - side]) {
        cell.classList.add(`alone-${side}`);
        cell.prepend(make("p.who", `${names[side]} goes on alone`));
      }
      if (cell) columns.append(cell);
    }
  }
  const shared = () => make("div.turns", first.turns.slice(0, parts).map((turn) => exchange(first, turn)));
  const alike = parts === 1 ? "The first turn was" : `The first ${parts} turns were`;
  return [
    parts ? fold("details.more", `${alike} the same; they part at turn ${parts + 1}`, shared) : make("p.note", "They part at the first turn."),
    columns,
  ];
}

const pairs = new Map();
for (const pair of stored.entries) {
  const [before, after] = pair.sides;
  const address = { comparison: pair.block, session: after.position, persona: after.persona };
  const change = after.score - before.score;
  const row = sessionRow(
    make(`span.badge.${change < 0 ? "bad" : "good"}`, `${change < 0 ? "▼ −" : "▲ +"}${Math.abs(change).toFixed(3)}`),
    after.title || after.target,
    [after.persona, after.scenario, after.id, before.trial + after.trial && `trials ${before.trial} and ${after.trial}`],
    `${before.score.toFixed(3)} → ${after.score.toFixed(3)}`,
    () => make("div.opened.paired", knowledge(after, make("p", link(address, "Link to this pair"))), sideBySide(pair)),
  );
  const list = document.getElementById(`moved-${pair.block}`);
  row.open = !list.children.length && pair.block === 0;
  list.append(row);
  pairs.set(String(new URLSearchParams(address)), row);
}
onLink((fields) => pairs.has(String(fields)) && reveal(pairs.get(String(fields))));
