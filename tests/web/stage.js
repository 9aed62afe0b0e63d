// stage.js - a perfd, the programs that it watches and its visitors, all of one scenario's own.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, writeFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { chromium } from "playwright-core";

const PATIENCE_MS = 60_000;
const BROWSER_FLAGS = [
  "--disable-gpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];
const SETTINGS = `
interval: 100ms
data: .
discovery: {processes: false, jvms: false}
metrics: {text: true}
alerts:
  - {name: backlog, region: shop, expr: queue.depth > 100}
`;

/** @typedef {{browser: import("playwright-core").Browser, perfd: string, publisher: string}} Programs */

/** @param {string} executablePath */
export function startBrowser(executablePath) {
  const chromiumSandbox = process.getuid?.() !== 0;
  return chromium.launch({ executablePath, args: BROWSER_FLAGS, chromiumSandbox });
}

export class Stage {
  /** @type {import("node:child_process").ChildProcess[]} */
  #children = [];
  #directory = mkdtempSync(`${process.env.PERFDATA_DIR}/stage.`);
  /** @type {string[]} whatever a page did that it never should */
  #faults = [];
  origin = "";

  /** @param {Programs} programs */
  constructor(programs) {
    this.programs = programs;
  }

  /** @type {(program: string, ...words: string[]) => import("node:child_process").ChildProcessWithoutNullStreams} */
  #start(program, ...words) {
    const child = spawn(program, words, {
      cwd: this.#directory,
      env: { ...process.env, PERFDATA_DIR: this.#directory },
    });
    this.#children.push(child);
    return child;
  }

  async startPerfd(moreSettings = "") {
    writeFileSync(`${this.#directory}/perfd.yaml`, SETTINGS + moreSettings, { mode: 0o600 });
    const perfd = this.#start(this.programs.perfd, "-c", "perfd.yaml", "--listen", "127.0.0.1:0");
    let log = "";

    this.origin = await new Promise((resolve, reject) => {
      perfd.on("close", () => reject(new Error(`perfd ended: ${log}`)));
      perfd.stderr.on("data", (text) => {
        const found = (log += text).match(/listening on (http:\/\/[\d.:]+)\D/);
        if (found) resolve(found[1]);
      });
    });
    return perfd;
  }

  /**
   * Starts tests/programs/publisher.c, and has it carry out `lines` before it opens its region, so
   * that perfd never sees that without them.
   * @param {string} name
   * @param {string[]} lines
   */
  async publish(name, ...lines) {
    const child = this.#start(this.programs.publisher);
    const answers = createInterface(child.stdout)[Symbol.asyncIterator]();
    /** @param {string} line */
    async function tell(line) {
      child.stdin.write(`${line}\n`);
      assert.equal((await answers.next()).value, "ok", line);
    }

    for (const line of [...lines, `open ${name}`]) await tell(line);
    return { child, tell };
  }

  /**
   * Opens `path` as another person would: with no history, cookies or storage.
   * @param {string} path
   * @param {import("playwright-core").BrowserContextOptions} options
   */
  async visit(path, options = {}) {
    const page = await this.programs.browser.newPage(options);

    page.setDefaultTimeout(PATIENCE_MS);
    page.on("pageerror", (error) => this.#faults.push(String(error.stack)));
    page.on("console", (message) => {
      const expected = /Failed to (load resource|fetch)/.test(message.text());
      if (!expected && /error|warning/.test(message.type())) this.#faults.push(message.text());
    });
    page.on("request", (request) => {
      if (new URL(request.url()).origin !== this.origin) this.#faults.push(request.url());
    });
    await page.goto(new URL(path, this.origin).href);
    return page;
  }

  async end() {
    for (const context of this.programs.browser.contexts()) await context.close();
    for (const child of this.#children) if (child.kill()) await once(child, "exit");
    assert.deepEqual([...new Set(this.#faults)], []);
  }
}
