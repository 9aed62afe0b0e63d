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

/**
 * A column is left out unless some metric `has` it. `spent` is the self time of all the timers.
 * @typedef {import("./parts.js").Column & {has: (metric: Metric) => boolean,
 *   cell: (metric: Metric, spent: number) => import("./dom.js").Child}} Figure
 * @type {Figure[]}
 */
const FIGURES = [
  {
    title: "Value",
    class: "figure",
    has: () => true,
    cell: ({ count, value, unit }) =>
      count === undefined
        ? html(
            "span",
            { title: String(value) },
            reading(/** @type {number | bigint} */ (value), unit),
          )
        : reading(count, ""),
  },
  {
    title: "Rate",
    class: "figure",
    has: (metric) => metric.kind === "counter" || isDistribution(metric),
    cell: (metric) =>
      isDistribution(metric) ? rate(metric.interval?.rate, "") : rate(metric.rate, metric.unit),
  },
  {
    title: "Self",
    class: "figure optional",
    has: ({ kind }) => kind === "timer",
    cell: ({ self }, spent) => spent > 0 && `${((100 * Number(self)) / spent).toFixed(1)}%`,
  },
  {
    title: "p50",
    class: "figure optional",
    has: isDistribution,
    cell: ({ p50, unit }) => figure(p50, unit),
  },
  {
    title: "p99",
    class: "figure",
    has: isDistribution,
    cell: ({ p99, unit }) => figure(p99, unit),
  },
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

/** @type {(metric: Metric, figures: Figure[], spent: number) => import("./dom.js").Child[]} */
function cells(metric, figures, spent) {
  if (typeof metric.value === "string") return [html("span", { class: "text" }, metric.value)];
  return figures.map(({ has, cell }) => has(metric) && cell(metric, spent));
}

/**
 * A metric with labels gets a row of its own, which charts all its series.
 * @type {(place: Place, metrics: Metric[], figures: Figure[], spent: number) => Row[]}
 */
function rows(place, metrics, figures, spent) {
  return metrics.flatMap((metric, index) => {
    const { name } = metric;
    const key = selectorOf(metric);
    const labels = labelText(metric.labels);
    const toggle = chartToggle(place, metric, key, labels || name);
    const row = {
      key,
      class: labels && "member",
      cells: [toggle, ...cells(metric, figures, spent)],
    };

    if (!labels || metrics[index - 1]?.name === name) return [row];
    return [{ key: name, cells: [chartToggle(place, metric, name, name), ""] }, row];
  });
}

/** @type {(place: Place, metrics: Metric[]) => import("./dom.js").Child[]} */
export function metricsView(place, metrics) {
  const found = matching(metrics, place.search);
  const hidden = found.length - MOST_ROWS;
  const figures = FIGURES.filter(({ has }) => found.some(has));
  const columns = [{ title: "Name", class: "wide words" }, ...figures];
  const spent = metrics.reduce((sum, { self }) => sum + Number(self ?? 0), 0);

  if (!found.length)
    return [
      remark(place.search ? `No metric matches “${place.search}”.` : "It has no metrics yet."),
    ];
  return [
    table(columns, rows(place, found.slice(0, MOST_ROWS), figures, spent)),
    hidden > 0 && remark(`${reading(hidden, "")} more series: search to narrow the list.`),
    found.some(isDistribution) &&
      remark(
        "A timer's or sampler's value is its count. ",
        "Self is its share of all the timers' self time. That and the percentiles cover the whole run.",
      ),
  ];
}
