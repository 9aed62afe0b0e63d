// processes.js - the list of processes, running and ended.
import { regionName } from "./api.js";
import { html } from "./dom.js";
import { reading } from "./format.js";
import { ago, badge, remark, tableCard } from "./parts.js";
import { link, regionAddresses } from "./place.js";

/** @import { Alerts, Region, Regions } from "./api.js" */

const IDENTITY = [
  { title: "Process", class: "wide" },
  { title: "State" },
  { title: "PID", class: "figure" },
  { title: "User", class: "optional" },
  { title: "Started", class: "figure optional" },
];
const RUNNING = [...IDENTITY, { title: "Series", class: "figure optional" }];
const ENDED = [...IDENTITY, { title: "Last seen", class: "figure optional" }];
const SKIPPED = [
  { title: "File", class: "words" },
  { title: "Why", class: "words" },
];

/** @type {(regions: Regions, alerts: Alerts) => import("./dom.js").Child[]} */
export function processesView({ time, regions, skipped }, { alerts }) {
  const addresses = regionAddresses(regions);

  /** @param {Region} region */
  function row(region) {
    const href = link({ region: addresses.get(region.uuid) ?? region.uuid });
    const firing = alerts.filter(
      (alert) => alert.state === "firing" && alert.region.uuid === region.uuid,
    );
    const name = [
      html("a", { href, class: "row" }, regionName(region)),
      region.jvm && html("span", { class: "tag" }, "JVM"),
      ...firing.map((alert) => html("span", { class: "tag alarm" }, alert.alert)),
    ];
    const last =
      region.state === "live" ? reading(region.series, "") : ago(region.last_seen ?? time, time);
    return {
      key: region.uuid,
      cells: [
        name,
        badge(region.state),
        `${region.pid}`,
        region.user,
        ago(region.started, time),
        last,
      ],
    };
  }

  const nothing = remark(
    "Nothing publishes metrics yet. Start a program that calls ",
    html("code", {}, "perfdata_open()"),
    ", or any JVM, and it appears here.",
  );
  return [
    tableCard(
      "Running",
      RUNNING,
      regions.filter(({ state }) => state === "live").map(row),
      nothing,
    ),
    tableCard("Ended", ENDED, regions.filter(({ state }) => state !== "live").map(row)),
    tableCard(
      "Skipped files",
      SKIPPED,
      skipped.map(({ path, problem }) => ({ key: path, cells: [path, problem] })),
    ),
  ];
}
