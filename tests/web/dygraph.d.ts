// dygraph.min.js is a plain script, which leaves its class in a global.
import type DygraphClass from "dygraphs";
import type { dygraphs } from "dygraphs";

declare global {
  const Dygraph: typeof DygraphClass & {
    numericTicks: dygraphs.Ticker;
    PLUGINS: unknown[];
    Plugins: { Legend: unknown };
  };
  type Dygraph = DygraphClass;
}
