// charts.js - a card for each chosen chart, kept up to date from history.
import { Refusal, ask, isDistribution, refusal, selectorOf } from "./api.js";
import { arrange, byId, html, update } from "./dom.js";
import { histogramView } from "./histogram.js";
import { remark, seriesText } from "./parts.js";
import { link, periodOf, toggled } from "./place.js";
import { Plot } from "./plot.js";

/**
 * @import { Metric } from "./api.js"
 * @import { Place } from "./place.js"
 */

const POINTS = 300;
const PERCENTILES = ["p50", "p90", "p99"];
const SUGGESTED_KINDS = ["timer", "counter", "level", "sampler", "gauge", "real"];
const SUGGESTIONS = 3;
/** Most of a JVM's counters are internal, and its largest numbers are clocks. */
const JVM_SUGGESTIONS = [
  "sun.gc.generation.0.space.0.used",
  "sun.gc.generation.1.space.0.used",
  "sun.rt.safepointTime",
  "java.threads.live",
];
const FIELD = /:[\w.]+$/;

class Card {
  plot = new Plot();
  #header = html("header");
  #histogram = html("div", { class: "distribution" });
  element = html("article", { class: "card" }, this.#header, this.plot.element, this.#histogram);

  /** @type {string[]} */
  #selectors = [];
  #asked = "";
  #askedAt = 0;

  /**
   * @param {string} region
   * @param {string} chart a selector
   */
  constructor(region, chart) {
    this.region = region;
    this.chart = chart;
  }

  /**
   * @param {Place} place
   * @param {Metric[]} metrics
   */
  show(place, metrics) {
    const { chart } = this;
    const [field = ""] = chart.match(FIELD) ?? [];
    const selector = chart.replace(FIELD, "");
    const family = metrics.filter(({ name }) => name === selector.split("{")[0]);
    const single = family.find((metric) => selectorOf(metric) === selector);
    const distribution = single && isDistribution(single) && !field ? single : undefined;
    const title = single ? seriesText(single) + field : chart;
    const close = {
      href: link(toggled(place, chart)),
      "aria-label": `Remove the chart of ${title}`,
    };
    const withRate = distribution && !place.charts?.includes(`${chart}:rate`);

    this.#selectors = distribution ? PERCENTILES.map((name) => `${chart}:${name}`) : [chart];
    update(
      this.#header,
      html("div", {}, html("h3", {}, title), html("span", { class: "quiet" }, family[0]?.help)),
      withRate &&
        html(
          "a",
          { class: "action", href: link(toggled(place, `${chart}:rate`)) },
          "Chart its rate",
        ),
      html("a", { class: "action", ...close }, "✕"),
    );
    update(this.#histogram, distribution && histogramView(distribution));
  }

  /**
   * Asks again only when the answer can have gained a point: a long range is costly to read.
   * @param {Place} place
   * @param {number} now by perfd's clock
   */
  async load(place, now) {
    const question = JSON.stringify([place.range, place.period, this.#selectors]);
    const [from, to] = periodOf(place, now);
    const settled = this.#askedAt > to || Math.abs(now - this.#askedAt) < (to - from) / POINTS / 2;
    if (question === this.#asked && settled) return;

    const answer = await ask("history", [
      ["region", this.region],
      ...this.#selectors.map((selector) => ["select", selector]),
      ["from", `${from}`],
      ["to", `${to}`],
      ["points", `${POINTS}`],
    ]).catch(refusal);

    if (!this.element.isConnected) return;
    if (answer instanceof Refusal) {
      this.plot.explain(answer.message);
      return;
    }
    this.plot.draw(answer);
    this.#asked = question;
    this.#askedAt = now;
  }
}

/** @type {Card[]} */
let cards = [];

/**
 * What to chart until somebody chooses: the busiest metric of each of the most telling kinds.
 * @param {Metric[]} metrics
 */
export function suggestCharts(metrics) {
  const forJvm = JVM_SUGGESTIONS.filter((name) => metrics.some((metric) => metric.name === name));
  if (forJvm.length) return forJvm;

  /** @param {Metric} metric */
  const activity = (metric) => Number(metric.count ?? metric.value) || 0;
  const busiest = metrics
    .filter((metric) => !metric.name.startsWith("perfdata."))
    .sort((left, right) => activity(right) - activity(left));

  return SUGGESTED_KINDS.flatMap(
    (kind) => busiest.find((metric) => metric.kind === kind)?.name ?? [],
  ).slice(0, SUGGESTIONS);
}

/** @type {(place: Place, metrics: Metric[]) => void} */
export function showCharts(place, metrics) {
  const charts = place.charts ?? [];
  const hint = remark("Choose a metric to chart it. Drag across a chart to zoom in.");
  const kept = cards.filter((card) => card.region === place.region && charts.includes(card.chart));

  for (const card of cards) if (!kept.includes(card)) card.plot.destroy();
  cards = charts.map(
    (chart) => kept.find((card) => card.chart === chart) ?? new Card(place.region, chart),
  );
  for (const card of cards) card.show(place, metrics);
  arrange(byId("charts"), [...cards.map((card) => card.element), hint]);
}

/**
 * One at a time, to leave perfd's few readers of history free for others.
 * @type {(place: Place, now: number) => Promise<void>}
 */
export async function loadCharts(place, now) {
  for (const card of cards) await card.load(place, now);
}
