import { type ChildProcess, spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { rmSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { BUILT_CLI } from "../built.ts";
import { readParagraphs, USUAL_DOCUMENTS, writeDocuments, writePolicy } from "../corpus.ts";
import { withPostgres } from "../postgres.ts";
import { inScratchFolder } from "../scratch.ts";
import type { Result, Row } from "../suite.ts";

const CHARACTERS = 4000;

type Start = (args: string[]) => ChildProcess;

export default function queue(real: string | undefined): Promise<Result> {
  const paragraphs = readParagraphs(real);
  return withPostgres((newDatabase) =>
    inScratchFolder(async (cwd) => {
      const env = { ...process.env, CORPUSGATE_KEY: randomUUID(), DATABASE_URL: await newDatabase() };
      const start: Start = (args) =>
        spawn(process.execPath, [BUILT_CLI, ...args], { cwd, env, stdio: ["ignore", "pipe", "inherit"] });
      writePolicy(join(cwd, "policy.json"));
      const rows: Row[] = [];
      for (const count of [USUAL_DOCUMENTS, 10 * USUAL_DOCUMENTS]) {
        writeDocuments(join(cwd, "input.jsonl"), paragraphs, count, CHARACTERS);
        const rateWith = async (workers: number): Promise<number> => {
          rmSync(join(cwd, "out"), { recursive: true, force: true });
          return count / (await secondsWith(workers, start));
        };
        rows.push({
          name: `Two workers, ${count.toLocaleString("en")} documents`,
          unit: "documents/s",
          peer: { name: "one worker", figure: await rateWith(1) },
          figure: await rateWith(2),
          target: { atLeast: 1.6 },
        });
      }
      return { input: `pages of about 4 KB of real Markdown, by the clock, on ${availableParallelism()} cores`, rows };
    }),
  );
}

async function secondsWith(count: number, start: Start): Promise<number> {
  const workers = Array.from({ length: count }, () => start(["worker"]));
  const ended = workers.map((worker) => once(worker, "close"));
  try {
    await Promise.all(workers.map((worker) => worker.stdout && once(worker.stdout, "readable")));
    const started = performance.now();
    const check = start(["check", "input.jsonl", "--policy", "policy.json", "--out", "out", "--queue"]);
    check.stdout?.resume();
    await once(check, "close");
    if (check.exitCode !== 0) throw new Error(`check exited ${check.exitCode}`);
    return (performance.now() - started) / 1000;
  } finally {
    for (const worker of workers) worker.kill();
    await Promise.all(ended);
  }
}
