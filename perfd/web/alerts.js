// alerts.js - what fires now, what happened lately, and the rules.
import { regionName } from "./api.js";
import { html } from "./dom.js";
import { duration, moment } from "./format.js";
import { badge, notice, remark, tableCard } from "./parts.js";
import { link } from "./place.js";

/** @import { Alert, Alerts, Rule } from "./api.js" */

const AROUND_EVENT_MS = 5 * 60_000;
const ALERTS = [
  { title: "Alert" },
  { title: "State" },
  { title: "Process" },
  { title: "PID", class: "figure optional" },
  { title: "Condition", class: "wide words optional" },
  { title: "Since", class: "figure" },
];
const RULES = [
  { title: "Alert" },
  { title: "Processes" },
  { title: "Condition", class: "wide words" },
  { title: "Window", class: "figure optional" },
  { title: "For", class: "figure optional" },
];

/** @param {Alert | Rule} alert */
function condition({ expr, on }) {
  if (expr !== null) return html("code", {}, expr);
  return on === "exit" ? "the process ends" : "the process dies";
}

/** @type {(alert: Alert, period: [number, number] | null) => import("./parts.js").Row} */
function alertRow(alert, period) {
  const href = link({ region: alert.region.uuid, period });
  return {
    key: `${alert.alert} ${alert.region.uuid} ${alert.state} ${alert.since}`,
    cells: [
      alert.alert,
      [badge(alert.state), alert.no_data && html("span", { class: "tag" }, "no data")],
      html("a", { href, class: "row" }, regionName(alert.region)),
      `${alert.region.pid}`,
      condition(alert),
      moment(Date.parse(alert.since)),
    ],
  };
}

/** @param {Rule} rule */
function ruleRow(rule) {
  const windowNs = rule.expr === null ? 0 : rule.window_ns;
  const times = [windowNs, rule.for_ns].map((ns) => (ns ? duration(ns) : "–"));
  return { key: rule.name, cells: [rule.name, rule.region, condition(rule), ...times] };
}

/** @type {(alerts: Alerts, now: number) => import("./dom.js").Child[]} */
export function alertsView({ rules, alerts, events }, now) {
  const active = alerts.map((alert) => alertRow(alert, null));
  const past = events.map((event) => {
    const time = Date.parse(event.since);
    return alertRow(event, [time - AROUND_EVENT_MS, Math.min(time + AROUND_EVENT_MS, now)]);
  });
  const noRules = remark(
    "There are no rules. Add them under ",
    html("code", {}, "alerts:"),
    " in perfd's configuration.",
  );

  return [
    tableCard("Active", ALERTS, active, remark("Nothing is firing.")),
    tableCard("Recent changes", ALERTS, past),
    tableCard("Rules", RULES, rules.map(ruleRow), noRules),
  ];
}

/** @type {(alerts: Alerts, uuid: string) => HTMLElement[]} */
export function firingNotices({ alerts }, uuid) {
  return alerts
    .filter((alert) => alert.state === "firing" && alert.region.uuid === uuid)
    .map((alert) =>
      notice(
        html("a", { href: link({ view: "alerts" }) }, alert.alert),
        ` has been firing since ${moment(Date.parse(alert.since))}: `,
        condition(alert),
      ),
    );
}
