// process.js - the view of one process.
import { firingNotices } from "./alerts.js";
import { Refusal, regionName } from "./api.js";
import { showCharts, suggestCharts } from "./charts.js";
import { byId, html, inputById, update } from "./dom.js";
import { duration, moment } from "./format.js";
import { metricsView } from "./metrics.js";
import { badge, notice, remark } from "./parts.js";
import { RANGES, link, regionAddresses } from "./place.js";
import { showRange } from "./range.js";
import { spansView } from "./spans.js";

/**
 * @import { Region, Snapshot } from "./api.js"
 * @import { Machine } from "./main.js"
 * @import { Place } from "./place.js"
 */

/** Kept while a process is open, so that its charts do not change by themselves. */
let suggested = { region: "", charts: /** @type {string[]} */ ([]) };

/** @type {(place: Place, snapshot: Snapshot) => string[]} */
function suggestions({ region }, { metrics }) {
  if (suggested.region !== region || !suggested.charts.length)
    suggested = { region, charts: suggestCharts(metrics) };
  return suggested.charts;
}

/** @type {(snapshot: Snapshot, listed: Region | undefined) => HTMLElement} */
function title({ region, uptime_ns }, listed) {
  const facts = [
    `PID ${region.pid}`,
    listed?.user,
    `${region.state === "live" ? "up" : "ran for"} ${duration(uptime_ns)}`,
    `run ${region.uuid.slice(0, 8)}`,
  ];
  return html(
    "div",
    { class: "title" },
    html("h1", {}, regionName(region)),
    badge(listed?.state ?? region.state),
    html("span", { class: "quiet" }, facts.filter(Boolean).join(" · ")),
  );
}

/** @type {(place: Place, snapshot: Snapshot, regions: Region[]) => import("./dom.js").Child} */
function endNotice(place, { region, time }, regions) {
  if (region.state === "live") return null;

  const name = regionName(region);
  const heir = regions.find((other) => other.state === "live" && regionName(other) === name);
  const address = heir && (regionAddresses(regions).get(heir.uuid) ?? heir.uuid);
  const isLost = regions.some(({ uuid, lost }) => lost && uuid === region.uuid);
  const how = region.state === "dead" ? "This process died" : "This process exited";
  return notice(
    `${isLost ? "perfd lost sight of this process" : how}. These are its last values, from ${moment(Date.parse(time))}. `,
    address &&
      html(
        "a",
        { href: link({ ...place, region: address, period: null }) },
        "Open the running one",
      ),
  );
}

/**
 * Where a range ends: now, or at the process's end once that is a tenth of the range ago.
 * @type {(place: Place, machine: Machine, snapshot: Snapshot) => number}
 */
function endOfRange(place, { regions }, { region, time }) {
  const now = Date.parse(regions.time);
  const lastSeen = regions.regions.find(({ uuid }) => uuid === region.uuid)?.last_seen ?? time;
  const end = Date.parse(lastSeen) + 1; // it is rounded down to a millisecond
  const longAgo = now - end > (RANGES[place.range] * 1000) / 10;

  return region.state !== "live" && !place.period && longAgo ? end : now;
}

/**
 * @param {Place} asked
 * @param {Machine} machine
 * @param {Snapshot | Refusal | undefined} snapshot undefined until it has come
 * @returns {number} the time that charts take for the present
 */
export function showProcess(asked, machine, snapshot) {
  const search = inputById("search");
  if (search.value !== asked.search) search.value = asked.search;

  if (!snapshot || snapshot instanceof Refusal) {
    const now = Date.parse(machine.regions.time);
    update(byId("heading"), html("div", { class: "title" }, html("h1", {}, asked.region)));
    update(byId("metrics"), remark(snapshot?.message ?? "Loading…"));
    update(byId("spans"));
    showRange(asked, now);
    showCharts(asked, []);
    return now;
  }

  const { regions } = machine.regions;
  const { uuid } = snapshot.region;
  const place = { ...asked, charts: asked.charts ?? suggestions(asked, snapshot) };
  const now = endOfRange(place, machine, snapshot);
  const asOf = place.period && `Values as of ${moment(Date.parse(snapshot.time))}.`;

  update(
    byId("heading"),
    title(
      snapshot,
      regions.find((region) => region.uuid === uuid),
    ),
    endNotice(place, snapshot, regions),
    firingNotices(machine.alerts, uuid),
  );
  update(byId("metrics"), asOf && remark(asOf), metricsView(place, snapshot.metrics));
  update(byId("spans"), spansView(snapshot));
  showRange(place, now);
  showCharts(place, snapshot.metrics);
  return now;
}
