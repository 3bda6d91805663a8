// Draws one exchange: the person's message, the reply and the product cards.

import { button, counted, el } from "./dom.js";

const DOLLARS = new Intl.NumberFormat("en", { style: "currency", currency: "USD" });
const FAULTS = {
  exception: "The agent raised an exception",
  invalid_reply: "The agent’s reply was not valid",
  timeout: "The agent ran out of time",
  crash: "The agent crashed",
};

export function pendingTurn(message) {
  const dots = el("p", "waiting", el("i"), el("i"), el("i"), el("span", "unseen", "The agent is answering"));
  return el("article", "exchange", spoken("mine", "You", message), dots);
}

export function drawTurn(turn, onWhy) {
  const { before, reasons, after } = turn.layout;
  const words = [before, after].filter(Boolean).join("\n");
  const cards = turn.products.map((product, place) => card(product, place + 1, reasons[place]));
  const products = el("details", "more products", el("summary", "", counted(cards.length, "product")), el("ol", "", cards));
  return el(
    "article",
    "exchange",
    spoken("mine", "You", turn.user_message),
    words && spoken("theirs", "Agent", words),
    !words && !turn.fault && !cards.length && el("p", "note", "The reply was empty."),
    turn.fault && fault(turn),
    turn.forgotten && el("p", "banner warn", "The agent has lost this conversation. It hears your next message as the first."),
    turn.unknown_ids && el("p", "banner warn", `Recommended, but not in the catalog: ${turn.unknown_ids.join(", ")}`),
    byline(turn, onWhy),
    cards.length > 0 && Object.assign(products, { open: true }),
    turn.printed && turn.fault !== "crash" && folded("What it printed", turn.printed),
  );
}

function spoken(side, who, text) {
  return el("p", `bubble ${side}`, el("span", "unseen", `${who}: `), text);
}

function byline(turn, onWhy) {
  const tokens = turn.prompt_tokens + turn.completion_tokens;
  const facts = [
    turn.turn ? `Turn ${turn.turn}` : "Reset",
    turn.ask_attribute && `asks about ${turn.ask_attribute.replaceAll("_", " ")}`,
    turn.latency_ms < 1000 ? `${turn.latency_ms.toFixed(turn.latency_ms < 1 ? 2 : 1)} ms` : `${(turn.latency_ms / 1000).toFixed(1)} s`,
    tokens && counted(tokens, "token"),
  ];
  const why = turn.explain !== null && button("link why", "Why?", onWhy);
  return el("p", "note byline", el("span", "", facts.filter(Boolean).join(" · ")), why);
}

function card(product, rank, reason) {
  const price = product.price === null ? "" : DOLLARS.format(product.price);
  const store = product.title.startsWith(product.store) ? "" : product.store;
  const facts = [store, product.category, product.ratings && counted(product.ratings, "rating")];
  const about = reason ? el("p", "reason", reason) : el("p", "note features", product.features.join(" · "));
  const item = el(
    "li",
    "product",
    el("span", "rank", `${rank}`),
    el("h3", "", product.title || product.id),
    el("p", "note origin", facts.filter(Boolean).join(" · ")),
    about,
    el("p", "foot", price ? el("b", "", price) : el("span", "note", "No price"), el("code", "soft", product.id)),
  );
  return Object.assign(item, { title: [product.title, ...product.features].join("\n• ") });
}

function fault(turn) {
  const headline = `${FAULTS[turn.fault] ?? turn.fault}${turn.turn ? "" : " in reset"}.`;
  const more = turn.traceback !== turn.fault_cause && folded("Traceback", turn.traceback);
  return el("div", "banner bad fault", el("b", "", headline), el("p", "", el("code", "", turn.fault_cause)), more);
}

function folded(summary, text) {
  return el("details", "more", el("summary", "", summary), el("pre", "", text));
}
