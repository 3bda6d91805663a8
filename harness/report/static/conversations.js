// The list of a run's conversations: search, filters and links.

const PAGE = 10;
const form = document.getElementById("filters");
const list = document.getElementById("sessions");
const status = document.getElementById("matches");
const more = document.getElementById("more");
const causes = new Map([...form.elements.cause.options].map((option) => [option.value, option.text]));
const talks = stored.entries.sort((a, b) => a.score - b.score || a.position - b.position);
const OUTCOMES = {
  miss: (talk) => talk.end !== "hit",
  hit: (talk) => talk.end === "hit",
  fault: (talk) => talk.turns.some((turn) => turn.fault),
  shrunk: (talk) => talk.shrunk,
};
let matching = [];

function searchable(talk) {
  const turns = talk.turns.flatMap((turn) => [
    ...[turn.said, turn.reply, turn.ask, turn.traceback, turn.printed, ...turn.slate],
    ...turn.slate.map((id) => products.get(id)?.[0]),
  ]);
  const facts = [talk.id, talk.persona, talk.scenario, talk.target, talk.title, talk.category, ...talk.hard, ...talk.soft];
  return [...facts, ...turns].join("\n").toLowerCase();
}

function address(talk) {
  return { [talk.shrunk ? "case" : "session"]: talk.position, persona: talk.persona, trial: talk.trial };
}

function quoted(word) {
  return /^[\w.+:/][\w.+:/-]*$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

function body(talk) {
  const replay = ["footfall replay", list.dataset.run, quoted(talk.id), "--persona", quoted(talk.persona)];
  const twin = talks.find((other) => other.shrunk !== talk.shrunk && other.position === talk.position && other.persona === talk.persona);
  const options = talk.shrunk ? ["--shrunk"] : talk.trial ? ["--trial", talk.trial] : [];
  const aside = knowledge(
    talk,
    make("p", link(address(talk), "Link to this conversation")),
    twin && make("p", link(address(twin), talk.shrunk ? "The conversation before shrinking" : "Its shrunk case")),
    make("pre.command", [...replay, ...options].join(" ") + list.dataset.results),
  );
  return make("div.opened", aside, make("div.turns", talk.turns.map((turn) => exchange(talk, turn))));
}

function row(talk) {
  const facts = [talk.shrunk && "Shrunk case", talk.cause && causes.get(talk.cause), talk.retrieval?.replace("_", " ")];
  facts.push(OUTCOMES.fault(talk) && talk.cause !== "fault" && "with a fault", talk.persona, talk.scenario, talk.id, talk.trial && `trial ${talk.trial}`);
  return sessionRow(outcome(talk), talk.title || talk.target, facts, talk.score.toFixed(3), () => body(talk));
}

function showMore(count = PAGE) {
  list.append(...matching.slice(list.children.length, list.children.length + count).map(row));
  more.hidden = list.children.length === matching.length;
}

function filter() {
  const { q, outcome, ...fields } = Object.fromEntries(new FormData(form));
  const words = q.toLowerCase().split(/\s+/).filter(Boolean);
  matching = talks.filter(
    (talk) =>
      (outcome === "shrunk") === Boolean(talk.shrunk) &&
      (!outcome || OUTCOMES[outcome](talk)) &&
      Object.entries(fields).every(([name, value]) => !value || talk[name] === value) &&
      words.every((word) => (talk.text ??= searchable(talk)).includes(word)),
  );
  const count = matching.length;
  status.textContent = count
    ? `${count.toLocaleString("en")} conversation${count === 1 ? "" : "s"} on this page, worst first.`
    : "No conversation on this page matches.";
  list.replaceChildren();
  showMore();
}

function follow(fields) {
  const position = fields.get("case") ?? fields.get("session");
  if (fields.has("case")) fields.set("outcome", "shrunk");
  for (const control of form.elements) control.value = fields.get(control.name) ?? "";
  filter();
  const isTrial = (talk) => !fields.has("trial") || String(talk.trial) === fields.get("trial");
  const place = matching.findIndex((talk) => String(talk.position) === position && isTrial(talk));
  if (place >= 0) {
    showMore(Math.max(0, place + 1 - PAGE));
    return reveal(list.children[place]);
  }
  if (position !== null) status.prepend("That conversation was left out of this page. ");
  status.focus({ preventScroll: true });
  document.getElementById("conversations").scrollIntoView();
}

form.addEventListener("submit", (event) => event.preventDefault());
form.addEventListener("input", () => {
  filter();
  const chosen = [...new FormData(form)].filter(([name, value]) => value || name === "q");
  history.replaceState(null, "", "#" + new URLSearchParams(chosen));
});
more.addEventListener("click", () => {
  const shown = list.children.length;
  showMore(4 * PAGE);
  list.children[shown].firstChild.focus();
});
filter();
onLink(follow);
