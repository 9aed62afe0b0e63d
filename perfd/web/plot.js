// plot.js - series over time, drawn by dygraphs.
//
// dygraphs writes labels as markup, so it is given numbers only. Names go in a legend of our own.
import { isDistribution } from "./api.js";
import { html, update } from "./dom.js";
import { figure, moment, powersBetween, rate } from "./format.js";
import { labelText, remark, seriesText } from "./parts.js";
import { go } from "./place.js";

/** @import { History, Series } from "./api.js" */

const MOST_LINES = 8; // as many as process.css has colours for
const MOST_DOTS = 30;
const LOG_SCALE_SPREAD = 100;
const RULE_COLOUR = "#8888884d";
/** @type {Record<string, number | undefined>} */
const STEPS = { ArrowLeft: -1, ArrowRight: 1 };

// Even when hidden, its own legend sets a style attribute, which the page's security policy forbids.
Dygraph.PLUGINS = Dygraph.PLUGINS.filter((plugin) => plugin !== Dygraph.Plugins.Legend);

/** @type {(series: Series, value: number | null | undefined) => string} */
function formatted(series, value) {
  const counts = isDistribution(series) && /^(rate|delta|count|value|active)$/.test(series.field);
  return (series.field === "rate" ? rate : figure)(value, counts ? "" : series.unit);
}

/** @param {Series} series */
function peakOf({ points }) {
  return Math.max(0, ...points.map(([, , max]) => Math.abs(max ?? 0)));
}

/**
 * The series with the highest peaks, in their own order so that each keeps its colour.
 * @param {Series[]} all
 */
function highest(all) {
  const ranked = all.map((series) => ({ series, peak: peakOf(series) }));
  const chosen = ranked.sort((left, right) => right.peak - left.peak).slice(0, MOST_LINES);
  return all.filter((series) => chosen.some((entry) => entry.series === series));
}

/**
 * On a linear axis, one slow request would flatten every other percentile.
 * @param {Series[]} lines
 */
function needsLogScale(lines) {
  const values = lines.flatMap(({ points }) => points.flatMap(([, value]) => value ?? []));
  const least = Math.min(...values);
  const arePercentiles = lines.every(({ field }) => /^p\d/.test(field));

  return arePercentiles && least > 0 && Math.max(...lines.map(peakOf)) > least * LOG_SCALE_SPREAD;
}

/**
 * Names a line by what sets it apart from the others.
 * @type {(line: Series, lines: Series[]) => string}
 */
function captionOf(line, lines) {
  /** @param {"name" | "field" | "uuid"} key */
  const varies = (key) => lines.some((other) => other[key] !== line[key]);
  const series = varies("name") ? seriesText(line) : labelText(line.labels);
  const words = varies("field") || lines.length === 1 ? line.field : series;
  return varies("uuid") ? `${words} run ${line.uuid.slice(0, 8)}` : words;
}

/**
 * A cell is dygraphs' [low, middle, high], so a band shows how far the peaks went above a line.
 * NaN breaks the line, while null only means that it has no point at that time.
 * @param {Series[]} lines
 */
function rowsOf(lines) {
  /** @type {Map<number, (number[] | null)[]>} */
  const cells = new Map();

  lines.forEach(({ points }, column) => {
    for (const [time, value, max] of points) {
      const row = cells.get(time) ?? lines.map(() => null);
      row[column] = [value ?? NaN, value ?? NaN, max ?? value ?? NaN];
      cells.set(time, row);
    }
  });
  return [...cells].sort(([left], [right]) => left - right);
}

export class Plot {
  #area = html("div", { class: "area" });
  #legend = html("div", { class: "legend" });
  #remark = html("div");
  #frame = html(
    "div",
    {
      class: "frame",
      tabindex: 0,
      role: "group",
      "aria-label": "Chart: arrow keys read its points",
    },
    this.#area,
  );
  element = html("div", { class: "plot" }, this.#frame, this.#legend, this.#remark);

  /** @type {Series[]} */
  #lines = [];
  /** @type {ReturnType<typeof rowsOf>} */
  #rows = [];
  /** @type {Dygraph | undefined} */
  #graph;
  /** @type {number | undefined} the time under the pointer or the arrow keys */
  #chosen;

  constructor() {
    this.#frame.addEventListener("keydown", (event) => this.#step(STEPS[event.key]));
    this.#frame.addEventListener("blur", () => this.#choose(undefined));
  }

  /** @param {History} history */
  draw({ series: all, truncated, from_ms, to_ms }) {
    const series = all.filter(({ points }) => points.length);

    this.#lines = highest(series);
    this.#rows = rowsOf(this.#lines);
    if (!this.#rows.length) {
      this.explain("There are no samples in this range.");
      return;
    }

    const total = `${truncated ? "over " : ""}${series.length}`;
    this.#frame.hidden = false;
    update(
      this.#remark,
      series.length > MOST_LINES && remark(`The ${MOST_LINES} highest of ${total} series.`),
    );

    // The typings know nothing of [low, middle, high] cells.
    const file = /** @type {never} */ (
      this.#rows.map(([time, cells]) => [new Date(time), ...cells])
    );
    const options = this.#options([from_ms, to_ms]);
    if (this.#graph) this.#graph.updateOptions({ ...options, file });
    else this.#graph = new Dygraph(this.#area, file, options);
    this.#choose(this.#chosen);
  }

  /** @param {string} words why there is nothing to draw */
  explain(words) {
    this.destroy();
    this.#frame.hidden = true;
    update(this.#legend);
    update(this.#remark, remark(words));
  }

  destroy() {
    this.#graph?.destroy();
    this.#graph = undefined;
  }

  /**
   * @param {[number, number]} dateWindow
   * @returns {import("dygraphs").dygraphs.Options}
   */
  #options(dateWindow) {
    const [first] = this.#lines;
    const logscale = needsLogScale(this.#lines);
    /** @type {(low: number, high: number) => {v: number, label: string}[]} */
    const decades = (low, high) =>
      powersBetween(low, high, first.unit).map((v) => ({ v, label: formatted(first, v) }));
    const style = getComputedStyle(this.element);

    return {
      dateWindow,
      labels: ["time", ...this.#lines.map((_, column) => `line${column}`)],
      colors: this.#lines.map((_, column) => style.getPropertyValue(`--line${column}`)),
      customBars: true,
      fillAlpha: 0.14,
      strokeWidth: 1.5,
      connectSeparatedPoints: true,
      drawPoints: this.#rows.length < MOST_DOTS,
      pointSize: 1.8,
      includeZero: !logscale,
      logscale,
      labelsKMG2: first.unit === "bytes",
      gridLineColor: RULE_COLOUR,
      axisLineColor: RULE_COLOUR,
      gridLineWidth: 1,
      axisLabelFontSize: 11,
      axes: {
        x: { drawGrid: false, pixelsPerLabel: 80 },
        y: {
          axisLabelWidth: 68,
          ticker: logscale ? decades : Dygraph.numericTicks,
          axisLabelFormatter: (value) => (value ? formatted(first, Number(value)) : "0"),
        },
      },
      highlightCallback: (_, time) => this.#describe(time),
      unhighlightCallback: () => this.#describe(undefined),
      zoomCallback: (from, to) => go({ period: this.#graph?.isZoomed("x") ? [from, to] : null }),
    };
  }

  /** @param {number | undefined} step */
  #step(step) {
    if (!step) return;
    const index = this.#rows.findIndex(([time]) => time === this.#chosen);
    this.#choose(
      (this.#rows[index < 0 ? this.#rows.length - 1 : index + step] ?? [this.#chosen])[0],
    );
  }

  /** @param {number | undefined} time */
  #choose(time) {
    const index = this.#rows.findIndex(([other]) => other === time);
    this.#graph?.setSelection(index < 0 ? false : index);
    this.#describe(index < 0 ? undefined : time);
  }

  /** @param {number | undefined} time if undefined, the legend gives the latest values */
  #describe(time) {
    if (!this.#graph) return;
    const [shown, cells] =
      this.#rows.find(([other]) => other === time) ?? this.#rows[this.#rows.length - 1];
    const entries = this.#lines.map((line, column) => {
      const [, value, max] = (cells[column] ?? []).map((number) => formatted(line, number));
      return html(
        "span",
        { class: `entry line${column}` },
        captionOf(line, this.#lines),
        html("b", {}, value ?? "–"),
        time !== undefined && max !== value && `peak ${max}`,
      );
    });

    this.#chosen = time;
    update(this.#legend, entries, html("time", {}, moment(shown)));
  }
}
