// Strings are only ever appended, which makes text nodes of them.

export const byId = (id) => document.getElementById(id);

/** `el("p", "note", ...children)`. A child that is null, false or empty is left out. */
export function el(tag, className, ...children) {
  const node = Object.assign(document.createElement(tag), className && { className });
  node.append(...children.flat().filter(Boolean));
  return node;
}

export function button(className, label, onclick) {
  return Object.assign(el("button", className, label), { type: "button", onclick });
}

export function counted(count, noun) {
  return `${count.toLocaleString("en")}\u00a0${noun}${count === 1 ? "" : "s"}`;
}
