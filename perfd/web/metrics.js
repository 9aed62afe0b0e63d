// metrics.js - the searchable table of one process's metrics.
import { isDistribution, selectorOf } from "./api.js";
import { html } from "./dom.js";
import { figure, rate, reading } from "./format.js";
import { labelText, remark, table } from "./parts.js";
import { link, toggled } from "./place.js";

/**
 * @import { Metric } from "./api.js"
 * @import { Row } from "./parts.js"
 * @import { Place } from "./place.js"
 */

const MOST_ROWS = 300;
const COLUMNS = [
  { title: "Name", class: "wide words" },
  { title: "Value", class: "figure" },
  { title: "Rate", class: "figure" },
  { title: "p50", class: "figure optional" },
  { title: "p99", class: "figure" },
];

/** @type {(metrics: Metric[], search: string) => Metric[]} */
function matching(metrics, search) {
  const words = search.toLowerCase().split(/\s+/);
  return metrics.filter(({ name, labels, help }) => {
    const text = `${name} ${labelText(labels)} ${help}`.toLowerCase();
    return words.every((word) => text.includes(word));
  });
}

/** @type {(place: Place, metric: Metric, chart: string, words: string) => HTMLElement} */
function chartToggle(place, { kind, help }, chart, words) {
  const title = help ? `${help} (${kind})` : kind;
  if (kind === "text") return html("span", { class: "plain", title }, words);

  const href = link(toggled(place, chart));
  const pressed = String(place.charts?.includes(chart));
  return html(
    "a",
    { href, title, class: "row toggle", role: "button", "aria-pressed": pressed },
    words,
  );
}

/** @type {(metric: Metric) => import("./dom.js").Child[]} */
function figures(metric) {
  const { kind, unit, value, interval } = metric;

  if (isDistribution(metric))
    return [
      reading(metric.count, ""),
      rate(interval?.rate, ""),
      figure(metric.p50, unit),
      figure(metric.p99, unit),
    ];
  if (typeof value === "string") return [html("span", { class: "text" }, value)];
  const shown = html("span", { title: String(value) }, reading(value, unit));
  return [shown, kind === "counter" && rate(metric.rate, unit), "", ""];
}

/**
 * A metric with labels gets a row of its own, which charts all its series.
 * @type {(place: Place, metrics: Metric[]) => Row[]}
 */
function rows(place, metrics) {
  return metrics.flatMap((metric, index) => {
    const { name } = metric;
    const key = selectorOf(metric);
    const labels = labelText(metric.labels);
    const toggle = chartToggle(place, metric, key, labels || name);
    const row = {
      key,
      class: labels && "member",
      cells: [toggle, ...figures(metric)],
    };

    if (!labels || metrics[index - 1]?.name === name) return [row];
    return [{ key: name, cells: [chartToggle(place, metric, name, name), ""] }, row];
  });
}

/** @type {(place: Place, metrics: Metric[]) => import("./dom.js").Child[]} */
export function metricsView(place, metrics) {
  const found = matching(metrics, place.search);
  const hidden = found.length - MOST_ROWS;

  if (!found.length)
    return [
      remark(place.search ? `No metric matches “${place.search}”.` : "It has no metrics yet."),
    ];
  return [
    table(COLUMNS, rows(place, found.slice(0, MOST_ROWS))),
    hidden > 0 && remark(`${reading(hidden, "")} more series: search to narrow the list.`),
    found.some(isDistribution) &&
      remark(
        "A timer's or sampler's value is its count. Its percentiles here cover the whole run.",
      ),
  ];
}
