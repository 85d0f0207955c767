import { fork, spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { text as textOf } from "node:stream/consumers";
import { onNode20 } from "../../test/support/v8-flags.ts";

// `npm run test:package` names an installed one.
const CLI = process.env.TEST_CLI ?? join(import.meta.dirname, "..", "..", "dist", "cli", "main.js");

/** V8 optimizes and collects garbage later, which saves a third of the CPU time of a console's start, and a tenth after. */
const SHORT_LIVED = onNode20([
  "--wasm-tiering-budget=2000000000",
  "--interrupt-budget=2000000",
  "--min-semi-space-size=32",
  "--max-semi-space-size=32",
  "--initial-old-space-size=256",
]);

/** Has `home` as the home folder, and none of the settings of whoever runs the tests. */
function environment(home) {
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/^(CORPUSGATE_|XDG_|NEXTAUTH_|(DATABASE_URL|PORT|FORCE_COLOR)$)/.test(name),
  );
  const folders = { HOME: home, USERPROFILE: home, APPDATA: home, LOCALAPPDATA: home };
  return { ...Object.fromEntries(inherited), ...folders };
}

/** Starts the built CLI. A `preload` runs in it first, and can be sent messages. */
export function spawnCli(args, { home, env = {}, cwd = undefined, preload = undefined }) {
  const child = spawn(process.execPath, [...SHORT_LIVED, ...(preload ? ["--import", preload] : []), CLI, ...args], {
    stdio: preload ? ["pipe", "pipe", "pipe", "ipc"] : "pipe",
    cwd,
    env: { ...environment(home), ...env },
  });
  const printed = { stdout: "", stderr: "" };
  child.stdout.setEncoding("utf8").on("data", (text) => (printed.stdout += text));
  child.stderr.setEncoding("utf8").on("data", (text) => (printed.stderr += text));
  return { child, printed, closed: once(child, "close") };
}

export async function runCli(args, { input = "", ...options }) {
  const { child, printed, closed } = spawnCli(args, options);
  child.stdin.end(input);
  const [status] = await closed;
  return { status, ...printed };
}

/** A process that runs one command after another, so that the gate's code is loaded and compiled only once. */
export function startWarmGate(home, { env = {}, execArgv = SHORT_LIVED } = {}) {
  const child = fork(join(import.meta.dirname, "warm-gate.mjs"), {
    execArgv,
    env: { ...environment(home), ...env },
    stdio: ["ignore", "ignore", "pipe", "ipc"],
  });
  const ended = Promise.all([textOf(child.stderr), once(child, "exit")]);
  return {
    async run(args, { cwd = home, env = {} } = {}): ReturnType<typeof runCli> {
      child.send({ args, cwd, env });
      const [answer] = await Promise.race([once(child, "message"), ended]);
      if (!child.connected) throw new Error(`The gate's process ended during: ${args.join(" ")}\n${answer}`);
      return answer;
    },
    emptyHome() {
      for (const name of readdirSync(home)) rmSync(join(home, name), { recursive: true });
    },
    async stop() {
      child.kill("SIGKILL");
      await ended;
    },
  };
}

/** The environment in which a process trusts these certificates. */
export function trusting(home, ...certificates) {
  const NODE_EXTRA_CA_CERTS = join(home, "trusted.pem");
  writeFileSync(NODE_EXTRA_CA_CERTS, certificates.map(({ cert }) => cert).join("\n"));
  return { NODE_EXTRA_CA_CERTS };
}

/** The process ids of the built-in runners that a console has started, oldest first. */
export const runnersOf = ({ log }) =>
  [...log().matchAll(/"runner started","pid":(\d+)/g)].map(([, pid]) => Number(pid));

/** Starts a console on a free port, and waits for the link that creates its admin. */
export async function startServer(home, env = {}, port = 0) {
  const dataFolder = join(home, "data");
  const preload = new URL("console-preload.mjs", import.meta.url).href;
  const args = ["serve", "--port", String(port), "--data", dataFolder];
  const { child, printed, closed } = spawnCli(args, { home, env, preload });
  const log = () => printed.stdout + printed.stderr;
  const setupLink = await new Promise<string>((resolve, reject) => {
    child.stdout.on("data", () => {
      const link = /(http\S+\/join\/\S+)\n/.exec(printed.stdout)?.[1];
      if (link) resolve(link);
    });
    closed.then(() => reject(new Error(`The console did not start:\n${log()}`)), reject);
  });
  const atStart = { ...printed };
  return {
    url: new URL(setupLink).origin,
    setupLink,
    dataFolder,
    log,
    /** Forgets all but what it printed as it started. */
    clearLog: () => void Object.assign(printed, atStart),
    /** The log and every byte of the data folder, to search for what must be in neither. */
    written: () =>
      log() +
      readdirSync(dataFolder, { recursive: true, withFileTypes: true })
        .filter((entry) => entry.isFile())
        .map(({ parentPath, name }) => readFileSync(join(parentPath, name), "latin1"))
        .join(""),
    /** Only for settings that it reads at each request, as those of signing in and of notices. Replaces what the last call set. */
    async setEnv(added) {
      child.send(added);
      await once(child, "message");
    },
    /** Asks it to stop, and gives its exit code. */
    async terminate() {
      child.kill("SIGTERM");
      return (await closed)[0];
    },
    async stop() {
      child.kill("SIGKILL");
      await closed;
    },
  };
}
