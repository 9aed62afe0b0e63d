// range.js - the controls that choose which times the charts cover.
import { byId, html, inputById, update } from "./dom.js";
import { moment } from "./format.js";
import { RANGES, go, link, periodOf } from "./place.js";

/** @import { Place } from "./place.js" */

const form = byId("period");
const ends = [inputById("from"), inputById("to")];

/** @type {(place: Place, now: number) => void} */
export function showRange(place, now) {
  const period = periodOf(place, now);
  const choices = Object.keys(RANGES).map((range) => {
    const chosen = !place.period && range === place.range;
    return html(
      "a",
      { href: link({ ...place, range, period: null }), "aria-current": chosen },
      range,
    );
  });
  const pause = link({ ...place, period: place.period ? null : period });

  update(
    byId("ranges"),
    html(
      "a",
      { id: "pause", href: pause, "data-key": "pause" },
      place.period ? "Go live" : "Pause",
    ),
    choices,
  );
  if (!form.matches(":focus-within"))
    ends.forEach((input, end) => (input.value = moment(period[end]).replace(" ", "T")));
}

/** @param {number} step 1 for the next longer range, -1 for the next shorter */
export function stepRange(step) {
  const choices = [...byId("ranges").querySelectorAll("a")].slice(1);
  choices[choices.findIndex((choice) => choice.hasAttribute("aria-current")) + step]?.click();
}

export function watchRange() {
  form.addEventListener("input", () => ends[1].setCustomValidity(""));
  form.addEventListener("submit", (event) => {
    const [from, to] = ends.map((input) => new Date(input.value).getTime());

    event.preventDefault();
    ends[1].setCustomValidity(from < to ? "" : "The end must come after the start.");
    if (ends[1].reportValidity()) go({ period: [from, to] });
  });
}
