// api.js - perfd's JSON API, as docs/perfd-api.md describes it.

/**
 * @typedef {Record<string, string>} Labels
 * @typedef {{name: string, labels: Labels}} Named
 * @typedef {{host: string, interval_ns: number,
 *   history: {enabled: boolean, problem: string | null}}} Status
 * @typedef {{name: string, instance: string | null, uuid: string, pid: number, state: string,
 *   started: string, user?: string | null, jvm?: boolean, last_seen?: string,
 *   lost?: boolean, series?: number | null}} Region
 * @typedef {{time: string, regions: Region[], skipped: {path: string, problem: string}[]}} Regions
 * @typedef {"min" | "mean" | "p50" | "p90" | "p99" | "p999" | "max"} Statistic
 * @typedef {Partial<Record<Statistic, number | null>> &
 *   {count?: number, buckets?: [from: number, below: number, count: number][]}} Distribution
 * @typedef {Named & Distribution & {kind: string, unit: string, help: string,
 *   value?: number | bigint | string | null, rate?: number | null, self?: number | bigint,
 *   interval?: {rate: number | null} | null}} Metric
 * @typedef {Named & {pid: number, tid: number, thread: string | null, depth: number,
 *   phase: boolean, age_ns: number | null}} Span
 * @typedef {{time: string, uptime_ns: number, region: Region, metrics: Metric[],
 *   spans?: Span[]}} Snapshot
 * @typedef {Named & {unit: string, kind: string, field: string, uuid: string,
 *   points: [time: number, value: number | null, max: number | null][]}} Series
 * @typedef {{from_ms: number, to_ms: number, step_ms: number, truncated: boolean,
 *   series: Series[]}} History
 * @typedef {{name: string, expr: string | null, on: string | null, region: string,
 *   window_ns: number | null, for_ns: number}} Rule
 * @typedef {{alert: string, state: string, since: string, no_data: boolean, expr: string | null,
 *   on: string | null, region: Region}} Alert
 * @typedef {{rules: Rule[], alerts: Alert[], events: Alert[]}} Alerts
 * @typedef {{status: Status, regions: Regions, snapshot: Snapshot, history: History,
 *   alerts: Alerts}} Answers
 */

const PATIENCE_MS = 30_000;

/** perfd answered, and said why it could not help. */
export class Refusal extends Error {}

/**
 * A counter past 2^53 becomes a BigInt, so that every digit shown is true.
 * @type {(key: string, value: unknown, context?: {source?: string}) => unknown}
 */
function keepDigits(key, value, context) {
  const digits = context?.source ?? "";
  return key === "value" && /^-?\d{16,}$/.test(digits) ? BigInt(digits) : value;
}

/**
 * @template {keyof Answers} Path
 * @param {Path} path
 * @param {string[][]} parameters
 * @returns {Promise<Answers[Path]>}
 */
export async function ask(path, parameters = []) {
  // Unlike the document's own address, `location.href` never holds a password, which fetch refuses.
  const address = new URL(`api/v1/${path}`, location.href);
  address.search = parameters.map((pair) => pair.map(encodeURIComponent).join("=")).join("&");

  const response = await fetch(address, { signal: AbortSignal.timeout(PATIENCE_MS) });
  const text = await response.text();
  const answer = JSON.parse(text, /"value":-?\d{16}/.test(text) ? keepDigits : undefined);

  if (!response.ok) throw new Refusal(answer.error.message);
  return answer;
}

/**
 * Gives a refusal as a result; any other failure means that perfd is out of reach.
 * @param {unknown} error
 */
export function refusal(error) {
  if (error instanceof Refusal) return error;
  throw error;
}

/** @param {Region} region */
export function regionName({ name, instance }) {
  return instance === null ? name : `${name}@${instance}`;
}

/**
 * The selector that matches one series.
 * @param {Named} series
 */
export function selectorOf({ name, labels }) {
  const conditions = Object.entries(labels).map(([key, value]) =>
    /^[\w./-]+$/.test(value) ? `${key}=${value}` : `${key}="${value.replace(/["\\]/g, "\\$&")}"`,
  );
  return conditions.length ? `${name}{${conditions.join(",")}}` : name;
}

/** @param {{kind: string}} metric */
export function isDistribution({ kind }) {
  return kind === "timer" || kind === "sampler";
}
