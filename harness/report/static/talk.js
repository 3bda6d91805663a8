"use strict";
// Draws conversations. Whatever came from a catalog, an agent or a user enters the page as a text node.

const stored = JSON.parse(document.getElementById("transcripts").textContent);
const products = new Map(Object.entries(stored.products));
const CONTROLS = /[\0-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]/gu;
const ENDINGS = {
  turn_limit: "missed",
  left: "customer left",
  reset_failed: "reset failed",
  timeout: "timed out",
  crash: "crashed",
  memory: "out of memory",
};

function visible(text) {
  return String(text).replace(CONTROLS, (found) => "\\u" + found.charCodeAt(0).toString(16).padStart(4, "0"));
}

/** `make("p.note", ...)`: an element with classes and children. Children that are null or false are skipped. */
function make(kind, ...children) {
  const [tag, ...classes] = kind.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  for (const child of children.flat()) {
    if (child instanceof Node) element.append(child);
    else if (child !== null && child !== undefined && child !== false) element.append(visible(child));
  }
  return element;
}

function link(fields, text) {
  return Object.assign(make("a", text), { href: "#" + new URLSearchParams(fields) });
}

/** Its content is drawn when it is first opened. */
function fold(kind, summary, content) {
  const details = make(kind, make("summary", summary));
  details.draw = () => details.children.length === 1 && details.append(content());
  details.addEventListener("toggle", details.draw);
  return details;
}

/** Any JSON value. What has no further nesting takes one line, and a product's id gains its title. */
function tree(value) {
  const isPlain = (item) => item === null || typeof item !== "object";
  if (isPlain(value)) return make("span", String(value), products.has(value) && ` (${products.get(value)[0]})`);
  const items = Object.entries(value);
  if (!items.length) return make("span.soft", "none");
  const line = (parts) => make("span", parts.flatMap((part, place) => [place > 0 && " · ", part].flat()));
  const isFlat = items.every(([, item]) => isPlain(item));
  if (Array.isArray(value)) {
    return isFlat ? line(value.map(String)) : make("ol", value.map((item) => make("li", tree(item))));
  }
  if (isFlat) return line(items.map(([name, item]) => [make("span.soft", `${name} `), tree(item)]));
  return make("dl.tree", items.flatMap(([name, item]) => [make("dt", name), make("dd", tree(item))]));
}

function structured(text) {
  try {
    return tree(JSON.parse(text));
  } catch {
    return make("pre", text);
  }
}

function outcome(talk) {
  const last = talk.turns.at(-1);
  if (talk.end === "hit") return make("span.badge.good", `✓ turn ${last.turn}, rank ${last.rank}`);
  return make("span.badge.bad", `✕ ${ENDINGS[talk.end] ?? talk.end}`);
}

function knowledge(talk, ...more) {
  const facts = [
    ["Target", [talk.title || "(no title)"]],
    ["Category", [talk.category]],
    ["Id", [talk.target]],
    ["Ratings", [talk.ratings.toLocaleString("en")]],
    ["Must have", talk.hard],
    ["Would like", talk.soft],
    ["Changes their mind", talk.override ? [`at turn ${talk.override}; no slate counts before`] : []],
  ].filter(([, values]) => values.length);
  return make(
    "aside.knew",
    make("h3", "What the customer knew"),
    make("dl", facts.flatMap(([name, values]) => [make("dt", name), ...values.map((value) => make("dd", value))])),
    fold("details.more", "Profile given to the agent", () => structured(talk.profile)),
    talk.edits.length > 0 && fold("details.more", `The persona's edits (${talk.edits.length})`, () => tree(talk.edits)),
    talk.unexplained && make("p.note", "There was no room here for the agent's explanations. footfall replay has them."),
    more,
  );
}

function slate(talk, turn) {
  const item = (id) => {
    const [title, price] = products.get(id) ?? [id, null];
    const words = [title || id, price !== null && make("span.soft", ` · $${price.toFixed(2)}`)];
    const mark = make("span.badge", turn.early ? "◎ Target, too early to count" : "◉ Target");
    const row = id === talk.target ? make(`li.target.${turn.early ? "warn" : "good"}`, mark, " ", words) : make("li", words);
    return Object.assign(row, { title: visible(`${id}: ${title}`) });
  };
  return turn.slate.length ? make("ol.slate", turn.slate.map(item)) : make("p.note", "No products shown.");
}

function exchange(talk, turn) {
  const before = talk.turns[talk.turns.indexOf(turn) - 1];
  const repeats = turn.slate.length > 1 && !turn.rank && JSON.stringify(before?.slate) === JSON.stringify(turn.slate);
  const limits = [turn.excluded && `no ${turn.excluded.join(", ")}`, turn.limit && `at most $${turn.limit}`];
  const spent = [`${turn.ms.toLocaleString("en")} ms`, turn.tokens && `${turn.tokens.toLocaleString("en")} tokens`];
  const byline = (...parts) => make("p.who", parts.filter(Boolean).join(" · "));
  return make(
    "div.turn",
    turn.turn > 0 &&
      make(
        "div.said",
        byline(`Customer, turn ${turn.turn}`, ...limits),
        turn.said ? make("p.words-said", turn.said) : make("p.note", "An empty message."),
      ),
    make(
      "div.reply",
      byline(turn.turn ? "Agent" : "Agent, reset", turn.ask ? `asks about ${turn.ask}` : "no question", ...spent),
      turn.fault && [make("p", make("span.badge.bad", `✕ ${turn.fault}`)), make("pre", turn.traceback)],
      turn.reply ? make("p.words-said", turn.reply) : null,
      repeats ? fold("details.more", "The same list again", () => slate(talk, turn)) : slate(talk, turn),
      turn.unknown && make("p.note", `Not in the catalog: ${turn.unknown.join(", ")}`),
      turn.printed && fold("details.more", "What it printed", () => make("pre", turn.printed)),
      turn.explain && fold("details.more", "Its explanation", () => structured(turn.explain)),
    ),
  );
}

function sessionRow(badge, title, facts, worth, content) {
  const what = make("span.what", make("span", title), make("span.note", facts.filter(Boolean).join(" · ")));
  return fold("details.session", [badge, what, make("span.worth", worth)], content);
}

function reveal(row) {
  row.draw();
  row.open = true;
  row.firstChild.focus({ preventScroll: true });
  row.scrollIntoView();
}

/** Calls `follow` with the fields of the address, now and whenever a link within the page is used. */
function onLink(follow) {
  const arrive = () => location.hash.includes("=") && follow(new URLSearchParams(location.hash.slice(1)));
  addEventListener("hashchange", arrive);
  addEventListener("click", (event) => event.target.closest("a")?.href === location.href && arrive());
  arrive();
}
