// spans.js - what each thread of a process is in the middle of.
import { html } from "./dom.js";
import { figure } from "./format.js";
import { remark, seriesText, tableCard } from "./parts.js";

const MOST_ROWS = 200;
const COLUMNS = [
  { title: "Thread" },
  { title: "Span", class: "wide words" },
  { title: "Age", class: "figure" },
];

/** @param {import("./api.js").Span} span */
function threadOf({ phase, depth, thread, tid }) {
  if (phase) return html("span", { class: "quiet" }, "phase");
  return depth === 0 && [thread, html("span", { class: "quiet" }, ` ${tid}`)];
}

/** @param {import("./api.js").Snapshot} snapshot */
export function spansView({ region, metrics, spans = [] }) {
  const rows = spans.slice(0, MOST_ROWS).map((span) => ({
    key: `${span.tid} ${span.depth}`,
    cells: [
      threadOf(span),
      [span.depth > 0 && `${"\u2003".repeat(span.depth - 1)}└ `, seriesText(span)],
      figure(span.age_ns, "nanoseconds"),
    ],
  }));
  const title = region.state === "live" ? "Open spans" : "Spans open at the end";
  const hasTimers = metrics.some(({ kind }) => kind === "timer");

  return tableCard(
    spans.length > MOST_ROWS ? `${title}: ${MOST_ROWS} of ${spans.length}` : title,
    COLUMNS,
    rows,
    hasTimers ? remark("None at this moment.") : undefined,
  );
}
