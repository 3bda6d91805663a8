// Draws whatever JSON an agent's explain() returns. It goes by shapes, and knows no agent's keys.

import { button, counted, el } from "./dom.js";

const FIRST_ITEMS = 5;
const FIRST_FIELDS = 30;
const MORE_ITEMS = 50;
const MOST_COLUMNS = 5;
const SHORT_TEXT = 24;
const LONG_TEXT = 48;
const OPEN_LEVELS = 4;

const isGroup = (value) => value !== null && typeof value === "object";
const isRecord = (value) => isGroup(value) && !Array.isArray(value);
const isEmpty = (value) => value === null || value === "" || (isGroup(value) && Object.keys(value).length === 0);

/** `titles` maps the product ids that occur in the explanation to their titles. */
export function drawExplanation(explanation, titles) {
  const drawing = new Drawing(titles);
  if (!isRecord(explanation) || isEmpty(explanation)) return [el("div", "part", drawing.value(explanation, 0))];
  const entries = Object.entries(explanation);
  const isPart = ([, value]) => isGroup(value) && !isEmpty(value);
  const rest = entries.filter((entry) => !isPart(entry));
  // Lists are the bulk of an explanation, so they come after the state and the reasons.
  const parts = entries.filter(isPart).sort(([, a], [, b]) => Array.isArray(a) - Array.isArray(b));
  const part = ([key, value]) => {
    const size = Array.isArray(value) && el("span", "note", value.length.toLocaleString("en"));
    const details = el("details", "part", el("summary", "", drawing.name(key), size), drawing.value(value, 0));
    return Object.assign(details, { open: true });
  };
  return [
    ...(rest.length ? [el("div", "part", drawing.record(Object.fromEntries(rest), 0))] : []),
    paged(el("div"), parts, part, FIRST_FIELDS),
  ];
}

/** The first items, and a button for more, so that a long list costs nothing until it is asked for. */
function paged(list, items, draw, first, wrapper = list) {
  let shown = 0;
  const more = button("link", "", () => extend(MORE_ITEMS));
  const extend = (count) => {
    list.append(...items.slice(shown, (shown += count)).flatMap(draw));
    more.textContent = `Show more (${(items.length - shown).toLocaleString("en")} left)`;
    if (shown >= items.length) more.remove();
  };
  const whole = el("div", "", wrapper, more);
  extend(items.length <= first + 2 ? items.length : first);
  return whole;
}

function lazy(summary, draw) {
  const details = el("details", "branch", el("summary", "", summary));
  details.addEventListener("toggle", () => details.append(draw()), { once: true });
  return details;
}

class Drawing {
  constructor(titles) {
    this.titles = titles;
  }

  name(key) {
    return this.titles.get(key) || key.replaceAll("_", " ");
  }

  value(value, depth) {
    if (isEmpty(value)) return el("span", "soft", "none");
    if (!isGroup(value)) return this.scalar(value);
    if (depth >= OPEN_LEVELS) return lazy(counted(Object.keys(value).length, "item"), () => this.value(value, 1));
    return Array.isArray(value) ? this.list(value, depth + 1) : this.record(value, depth + 1);
  }

  scalar(value) {
    if (typeof value === "boolean") return el("span", "", value ? "yes" : "no");
    if (typeof value === "number") {
      const rounded = Number.isInteger(value) ? value : Math.abs(value) < 1 ? value.toPrecision(3) : value.toFixed(2);
      return Object.assign(el("span", "number", `${Number(rounded)}`), { title: value });
    }
    if (!this.titles.get(value)) return el("span", "text", value);
    return Object.assign(el("span", "named", this.titles.get(value)), { title: `${value}: ${this.titles.get(value)}` });
  }

  record(record, depth) {
    const entries = Object.entries(record);
    const filled = entries.filter(([, value]) => !isEmpty(value));
    const empty = entries.filter(([, value]) => isEmpty(value)).map(([key]) => this.name(key));
    const field = ([key, value]) => {
      const kind = isGroup(value) || `${value}`.length > LONG_TEXT ? "field-group" : "field-line";
      return el("div", kind, el("dt", "", this.name(key)), el("dd", "", this.value(value, depth)));
    };
    return el(
      "div",
      "",
      paged(el("dl", "fields"), filled, field, FIRST_FIELDS),
      empty.length > 0 && el("p", "note", `Empty: ${empty.join(", ")}`),
    );
  }

  list(items, depth) {
    const isShort = (value) => !isGroup(value) && `${value}`.length <= SHORT_TEXT && !this.titles.has(value);
    if (items.every(isShort)) {
      return paged(el("ul", "chips"), items, (item) => el("li", "", this.value(item, depth)), FIRST_FIELDS);
    }
    if (items.every((item) => isRecord(item) && !Object.values(item).some((each) => isGroup(each) || this.titles.has(each)))) {
      const columns = [...new Set(items.flatMap(Object.keys))];
      if (columns.length && columns.length <= MOST_COLUMNS) return this.table(items, columns);
    }
    return paged(el("ol", "items"), items, (item) => el("li", "", this.item(item, depth)), FIRST_ITEMS);
  }

  table(rows, columns) {
    const head = el("thead", "", el("tr", "", columns.map((key) => el("th", "", this.name(key)))));
    const cell = (row, key) => el("td", "", Object.hasOwn(row, key) && this.value(row[key], 0));
    const body = el("tbody");
    const row = (each) => el("tr", "", columns.map((key) => cell(each, key)));
    return paged(body, rows, row, 2 * FIRST_ITEMS, el("table", "", head, body));
  }

  /** A record in a list is folded behind its first plain values. */
  item(item, depth) {
    const plain = isRecord(item) ? Object.values(item).filter((value) => !isGroup(value) && !isEmpty(value)) : [];
    if (!plain.length) return this.value(item, depth);
    return lazy(plain.slice(0, 2).map((value) => this.scalar(value)), () => this.record(item, 1));
  }
}
