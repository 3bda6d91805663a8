// Holds the conversation. The server keeps it, so a reload or a second tab shows the same one.

import { button, byId, counted, el } from "./dom.js";
import { drawExplanation } from "./panel.js";
import { drawTurn, pendingTurn } from "./turn.js";

const STARTERS = ["A summer dress under $50", "Comfortable shoes, not black", "A gift for my sister"];
const GONE = "The chat cannot be reached. Is footfall chat still running?";

const [log, box, panel, problem, toggle] = ["log", "message", "panel", "problem", "toggle"].map(byId);
const otherTabs = new BroadcastChannel("chat");
let revision = null;
let queue = Promise.resolve();
let isSending = false;

async function ask(call, body) {
  const post = body && { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const response = await fetch(`api/${call}`, post).catch(() => Promise.reject(new Error(GONE)));
  if (!response.ok) throw new Error(await response.text());
  if (post) otherTabs.postMessage("changed");
  return response.json();
}

/** One step at a time, so that answers are drawn in the order in which they were asked for. */
function inTurn(step) {
  queue = queue.then(step).catch((error) => warn(error.message));
}

function warn(text) {
  problem.textContent = text;
  problem.hidden = !text;
}

function show(state) {
  if (problem.textContent === GONE) warn("");
  if (state.revision === revision) return;
  revision = state.revision;
  box.maxLength = state.max_message;
  document.title = `${state.agent} · footfall chat`;
  byId("setup").textContent = `${state.agent} on ${state.catalog}`;
  byId("about").textContent = `You are talking to ${state.agent}, with ${counted(state.products, "product")} from ${state.catalog}.`;
  byId("welcome").hidden = state.turns.length > 0;
  panel.hidden = toggle.hidden = !state.explains;
  log.replaceChildren();
  state.turns.forEach(append);
  arrive(state.turns.at(-1));
}

function append(turn) {
  const earlier = log.lastElementChild?.querySelector(".products");
  if (earlier) earlier.open = false;
  const exchange = drawTurn(turn, () => {
    explain(turn, exchange);
    setPanel(true);
    panel.focus();
  });
  log.append(exchange);
}

function arrive(turn) {
  explain(turn, log.lastElementChild);
  log.lastElementChild?.scrollIntoView();
}

function explain(turn, exchange) {
  log.querySelector(".explained")?.classList.remove("explained");
  exchange?.classList.add("explained");
  byId("panel-turn").textContent = turn?.turn ? `Turn ${turn.turn}` : "";
  const absent = turn ? "The agent gave no explanation of this turn." : "Its state, routes and reasons appear here after each reply.";
  const parts = turn && turn.explain !== null ? drawExplanation(turn.explain, new Map(turn.titles)) : [el("p", "part soft", absent)];
  byId("reasons").replaceChildren(...parts);
}

/** On a narrow screen the panel takes the conversation's place. */
function setPanel(isOpen) {
  document.body.classList.toggle("panel-open", isOpen);
  toggle.setAttribute("aria-expanded", isOpen);
}

function setSending(now) {
  isSending = now;
  byId("send").setAttribute("aria-disabled", now);
}

function send(message) {
  if (isSending || !message.trim()) return;
  const seen = revision;
  setSending(true);
  warn("");
  inTurn(async () => {
    const pending = log.appendChild(pendingTurn(message));
    byId("welcome").hidden = true;
    pending.scrollIntoView();
    try {
      const answer = await ask("say", { message, seen }).finally(() => pending.remove());
      revision = answer.revision;
      append(answer.turn);
      arrive(answer.turn);
    } catch (error) {
      box.value = [message, box.value].filter(Boolean).join("\n");
      byId("welcome").hidden = log.childElementCount > 0;
      refresh();
      throw error;
    } finally {
      setSending(false);
    }
  });
  box.value = "";
  box.focus();
}

function refresh() {
  inTurn(async () => show(await ask("conversation")));
}

byId("composer").addEventListener("submit", (event) => {
  event.preventDefault();
  send(box.value);
});
box.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && !event.shiftKey && !event.isComposing) {
    event.preventDefault();
    send(box.value);
  }
});
byId("new").addEventListener("click", () => {
  warn("");
  setPanel(false);
  box.focus();
  inTurn(async () => show(await ask("new", {})));
});
toggle.addEventListener("click", () => setPanel(!document.body.classList.contains("panel-open")));
addEventListener("keydown", (event) => {
  if (event.key === "Escape") {
    setPanel(false);
    box.focus();
  }
});
otherTabs.addEventListener("message", refresh);
addEventListener("focus", refresh);
byId("starters").append(...STARTERS.map((text) => button("starter", text, () => send(text))));
refresh();
