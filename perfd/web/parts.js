// parts.js - the small pieces that several views are made of.
import { html } from "./dom.js";
import { duration, moment } from "./format.js";

/**
 * @typedef {import("./dom.js").Child} Child
 * @typedef {{title: string, class?: string}} Column `class` is "figure", "optional" or both.
 * @typedef {{key: string, class?: string, cells: (Child | Child[])[]}} Row
 *   Its last cell spans the columns that are left.
 */

/** @type {(columns: Column[], rows: Row[]) => HTMLElement} */
export function table(columns, rows) {
  const titles = columns.map((column) =>
    html("th", { scope: "col", class: column.class }, column.title),
  );
  const body = rows.map((row) =>
    html(
      "tr",
      { "data-key": row.key, class: row.class },
      row.cells.map((cell, index) => {
        const colspan = index === row.cells.length - 1 ? columns.length - index : 1;
        return html(
          "td",
          colspan > 1 ? { colspan, class: "words" } : { class: columns[index].class },
          cell,
        );
      }),
    ),
  );
  return html("table", {}, html("thead", {}, html("tr", {}, titles)), html("tbody", {}, body));
}

/** @type {(...words: (Child | Child[])[]) => HTMLElement} */
export function remark(...words) {
  return html("p", { class: "remark" }, ...words);
}

/**
 * A card with a table, or with `whenEmpty` if there are no rows. Without that, it is left out.
 * @type {(title: string, columns: Column[], rows: Row[], whenEmpty?: HTMLElement) => Child}
 */
export function tableCard(title, columns, rows, whenEmpty) {
  const body = rows.length ? html("div", { class: "scroll" }, table(columns, rows)) : whenEmpty;
  const header = html("header", {}, html("h2", {}, title));
  return body && html("section", { class: "card", "data-key": title }, header, body);
}

/** @type {(...words: Child[]) => HTMLElement} */
export function notice(...words) {
  return html("p", { class: "notice" }, ...words);
}

/** @param {string} state of a process or an alert */
export function badge(state) {
  return html("span", { class: "badge", "data-state": state }, state);
}

/** @type {(time: string, now: string) => HTMLElement} */
export function ago(time, now) {
  const milliseconds = Date.parse(now) - Date.parse(time);
  const words = milliseconds < 60_000 ? "just now" : `${duration(milliseconds * 1e6)} ago`;
  return html("time", { datetime: time, title: moment(Date.parse(time)) }, words);
}

/** @param {import("./api.js").Labels} labels */
export function labelText(labels) {
  return Object.entries(labels)
    .map(([key, value]) => `${key}=${value}`)
    .join(", ");
}

/** @param {import("./api.js").Named} series */
export function seriesText({ name, labels }) {
  return labelText(labels) ? `${name} {${labelText(labels)}}` : name;
}
