// main.js - keeps the page in step with its address and with perfd.
import { alertsView } from "./alerts.js";
import { Refusal, ask, refusal } from "./api.js";
import { loadCharts } from "./charts.js";
import { byId, html, inputById, update } from "./dom.js";
import { watchKeys } from "./keys.js";
import { notice } from "./parts.js";
import { here, link } from "./place.js";
import { showProcess } from "./process.js";
import { processesView } from "./processes.js";
import { watchRange } from "./range.js";
import { watchTheme } from "./theme.js";

/**
 * @import { Alerts, Regions, Snapshot, Status } from "./api.js"
 * @import { Place } from "./place.js"
 * @typedef {{status: Status, regions: Regions, alerts: Alerts}} Machine
 */

const SHORTEST_PAUSE_MS = 1000;
const LONGEST_PAUSE_MS = 10_000;

/** @type {Machine | undefined} */
let machine;
/** @type {{region: string, snapshot: Snapshot | Refusal} | undefined} */
let opened;
/** Ends the pause between two refreshes. */
let wake = () => {};

/** @type {(place: Place, machine: Machine) => void} */
function showBar(place, { status, alerts }) {
  const firing = alerts.alerts.filter(({ state }) => state === "firing").length;
  const onAlerts = place.view === "alerts";

  document.title = [firing && `${firing} firing`, place.region, status.host, "perfd"]
    .filter(Boolean)
    .join(" · ");
  update(byId("host"), status.host);
  update(
    byId("views"),
    html("a", { href: link({}), "aria-current": !onAlerts }, "Processes"),
    html(
      "a",
      { href: link({ view: "alerts" }), "aria-current": onAlerts },
      "Alerts",
      firing > 0 && html("span", { class: "tag alarm" }, `${firing}`),
    ),
  );
}

/** @returns {number | undefined} if a process is open, the time that its charts take for now */
function show() {
  if (!machine) return undefined;
  const place = here();
  const { regions, alerts } = machine;

  showBar(place, machine);
  byId("process").hidden = !place.region;
  if (place.region) {
    update(byId("listing"));
    return showProcess(
      place,
      machine,
      opened?.region === place.region ? opened.snapshot : undefined,
    );
  }

  const onAlerts = place.view === "alerts";
  update(
    byId("heading"),
    html("div", { class: "title" }, html("h1", {}, onAlerts ? "Alerts" : "Processes")),
  );
  update(
    byId("listing"),
    onAlerts ? alertsView(alerts, Date.parse(regions.time)) : processesView(regions, alerts),
  );
  return undefined;
}

/** @param {Place} place */
async function fetchSnapshot({ region, period }) {
  if (!region) return undefined;
  const at = period ? [["at", `${period[1]}`]] : [];
  return { region, snapshot: await ask("snapshot", [["region", region], ...at]).catch(refusal) };
}

/** @param {Place} place */
async function refresh(place) {
  const [status, regions, alerts, process] = await Promise.all([
    ask("status"),
    ask("regions"),
    ask("alerts"),
    fetchSnapshot(place),
  ]);
  const { problem } = status.history;

  machine = { status, regions, alerts };
  opened = process;
  document.body.classList.remove("stale");
  update(byId("notices"), problem && notice(`History is not being stored: ${problem}`));

  const now = show();
  if (now !== undefined) await loadCharts(here(), now);
}

/**
 * Old numbers must not pass for live ones.
 * @param {unknown} error
 */
function showFailure(error) {
  const cause =
    error instanceof Refusal ? `perfd refuses: ${error.message}` : "perfd does not answer";

  console.warn(error);
  document.body.classList.add("stale");
  update(byId("notices"), notice(`${cause}. What you see is out of date; the page keeps trying.`));
}

async function refreshForEver() {
  for (;;) {
    const woken = new Promise((resolve) => (wake = () => resolve(undefined)));
    const interval = (machine?.status.interval_ns ?? 0) / 1e6;
    const timer = setTimeout(
      wake,
      Math.min(Math.max(interval, SHORTEST_PAUSE_MS), LONGEST_PAUSE_MS),
    );

    if (!document.hidden || !machine) await refresh(here()).catch(showFailure);
    await woken;
    clearTimeout(timer);
  }
}

/** @param {HashChangeEvent} event */
function arrive(event) {
  const before = new URLSearchParams(new URL(event.oldURL).hash.slice(1));
  const { region, view } = here();

  show();
  wake();
  if (region !== (before.get("region") ?? "") || view !== (before.get("view") ?? "")) {
    byId("main").focus({ preventScroll: true });
    scrollTo(0, 0);
  }
}

watchTheme();
watchKeys();
watchRange();
addEventListener("hashchange", arrive);
document.addEventListener("visibilitychange", () => wake());
byId("search").addEventListener("input", () => {
  history.replaceState(null, "", link({ ...here(), search: inputById("search").value }));
  show();
});
refreshForEver();
