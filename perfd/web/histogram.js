// histogram.js - a timer's or sampler's statistics and buckets, on a logarithmic axis.
import { html, svg } from "./dom.js";
import { figure, reading } from "./format.js";
import { remark } from "./parts.js";

/** @import { Metric, Statistic } from "./api.js" */

const TOP = 16;
const BASELINE = 84;
const MOST_TICKS = 6;
const MARGIN_PERCENT = 4;

/** @type {Statistic[]} */
const STATISTICS = ["min", "mean", "p50", "p90", "p99", "p999", "max"];

/** @type {(low: number, high: number, unit: string) => number[]} */
function ticksBetween(low, high, unit) {
  const base = unit === "bytes" ? 4 : 10;
  const powers = Array.from({ length: 32 }, (_, power) => base ** power);
  const inside = powers.filter((tick) => tick >= low && tick <= high);
  const stride = Math.ceil(inside.length / MOST_TICKS);

  return inside.length < 2 ? [low, high] : inside.filter((_, index) => index % stride === 0);
}

/** @type {(metric: Metric, buckets: [number, number, number][]) => Element} */
function drawing({ unit, p50, p99 }, buckets) {
  const low = buckets[0][0];
  const high = buckets[buckets.length - 1][1];
  const most = Math.max(...buckets.map(([, , count]) => count));
  const span = (Math.log1p(high) - Math.log1p(low)) / (100 - 2 * MARGIN_PERCENT);
  /** @param {number} value */
  const across = (value) => MARGIN_PERCENT + (Math.log1p(value) - Math.log1p(low)) / span;

  const bars = buckets.map(([from, below, count]) => {
    // A rare outlier is what people look for, so no bar is too short to see.
    const height = Math.max(2, ((BASELINE - TOP) * count) / most);
    const width = `${across(below) - across(from)}%`;
    const words = `${figure(from, unit)} to ${figure(below, unit)}: ${reading(count, "")}`;
    return svg(
      "rect",
      { x: `${across(from)}%`, y: BASELINE - height, width, height },
      svg("title", {}, words),
    );
  });
  const ticks = ticksBetween(low, high, unit).map((tick) =>
    svg("text", { x: `${across(tick)}%`, y: BASELINE + 15 }, figure(tick, unit)),
  );
  const marks = Object.entries({ p50, p99 }).flatMap(([name, value]) => {
    const x = `${across(value ?? low)}%`;
    return [
      svg("line", { class: "mark", x1: x, x2: x, y1: 2, y2: BASELINE }),
      svg("text", { class: name, x, dx: name === "p50" ? -4 : 4, y: 10 }, name),
    ];
  });
  const axis = svg("line", { x1: 0, x2: "100%", y1: BASELINE, y2: BASELINE });
  const label = `Histogram from ${figure(low, unit)} to ${figure(high, unit)}`;

  return svg(
    "svg",
    { class: "histogram", role: "img", "aria-label": label },
    bars,
    axis,
    marks,
    ticks,
  );
}

/** @param {Metric} metric */
export function histogramView(metric) {
  if (!metric.buckets?.length) return [remark("It has no samples yet.")];

  const statistics = STATISTICS.map((name) =>
    html("div", {}, html("dt", {}, name), html("dd", {}, figure(metric[name], metric.unit))),
  );
  return [
    html("h4", {}, `All ${reading(metric.count, "")} since the start`),
    drawing(metric, metric.buckets),
    html("dl", { class: "statistics" }, statistics),
  ];
}
