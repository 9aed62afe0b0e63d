// place.js - what the page shows, which lives wholly in its address so that links can be shared.
import { regionName } from "./api.js";

/**
 * @typedef {object} Place
 * @property {string} view "alerts", or "" for the processes
 * @property {string} region the process that is open, if any
 * @property {string} search
 * @property {string[] | null} charts selectors; null until somebody chooses
 * @property {string} range a key of RANGES: how far back live charts go
 * @property {[from: number, to: number] | null} period fixed times, which take the range's place
 */

/** @type {Record<string, number>} in seconds */
export const RANGES = {
  "1m": 60,
  "5m": 300,
  "15m": 900,
  "1h": 3600,
  "6h": 21_600,
  "24h": 86_400,
  "7d": 604_800,
  "30d": 2_592_000,
};
const DEFAULT_RANGE = "5m";
const MOST_CHARTS = 24;
const YEAR_2262_MS = 9.2e12; // where perfd's times end

/** @returns {Place} */
export function here() {
  const given = new URLSearchParams(location.hash.slice(1));
  const [from, to] = ["from", "to"].map((end) => Date.parse(given.get(end) ?? ""));
  const range = given.get("range") ?? "";
  const charts = [...new Set(given.getAll("chart"))].filter(Boolean).slice(0, MOST_CHARTS);

  return {
    view: given.get("view") ?? "",
    region: given.get("region") ?? "",
    search: given.get("search") ?? "",
    charts: given.has("chart") ? charts : null,
    range: Object.hasOwn(RANGES, range) ? range : DEFAULT_RANGE,
    period: from >= 0 && from < to && to < YEAR_2262_MS ? [from, to] : null,
  };
}

/** @param {Partial<Place>} place */
export function link({ view, region, search, charts, range, period }) {
  const given = new URLSearchParams();

  for (const [key, value] of Object.entries({ view, region, search }))
    if (value) given.set(key, value);
  for (const chart of charts?.length === 0 ? [""] : (charts ?? [])) given.append("chart", chart);
  if (range && range !== DEFAULT_RANGE) given.set("range", range);
  if (period) {
    given.set("from", new Date(period[0]).toISOString());
    given.set("to", new Date(period[1]).toISOString());
  }
  return `#${given}`.replaceAll("%3A", ":").replaceAll("%40", "@");
}

/** @param {Partial<Place>} changes */
export function go(changes) {
  location.hash = link({ ...here(), ...changes });
}

/**
 * The place with one chart added, at the top, or taken away.
 * @type {(place: Place, chart: string) => Place}
 */
export function toggled(place, chart) {
  const others = (place.charts ?? []).filter((other) => other !== chart);
  return { ...place, charts: place.charts?.includes(chart) ? others : [chart, ...others] };
}

/**
 * The times that charts cover.
 * @type {(place: Place, now: number) => [from: number, to: number]}
 */
export function periodOf(place, now) {
  return place.period ?? [now - RANGES[place.range] * 1000, now];
}

/**
 * How links name each region, by UUID. A name follows restarts, so it is used where it is enough.
 * @param {import("./api.js").Region[]} regions
 */
export function regionAddresses(regions) {
  const live = regions.filter((region) => region.state === "live");

  return new Map(
    live.flatMap((region) => {
      const name = regionName(region);
      const matches = live.filter((other) => other.name === name || regionName(other) === name);
      return matches.length === 1 ? [[region.uuid, name]] : [];
    }),
  );
}
