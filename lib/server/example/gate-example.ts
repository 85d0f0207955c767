import { randomBytes } from "node:crypto";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { runCheck } from "../../build/run-check.ts";
import { RunSpool } from "../../build/run-spool.ts";
import type { GateOptions } from "../../core/gate/create-gate.ts";
import { runBatchSchema } from "../../core/run/upload.ts";
import { examplesFolder } from "../config.ts";
import type { Db } from "../db/client.ts";
import { publishRun } from "../runs/publication.ts";
import { storeBatch } from "../runs/store-batch.ts";
import { openRun } from "../runs/store-run.ts";

const INPUTS = ["pages", "threads.json", "chat.jsonl"];
const LEAKY_PAGE = "pages/runbooks/database-failover.md";
const SENDER = "the example";

/** Gates a copy of the example twice: as it is, which passes, and after someone has pasted in a password. */
export async function gateExample(tx: Db, options: GateOptions): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), "corpusgate-example-"));
  try {
    cpSync(examplesFolder(), folder, { recursive: true });
    await gateAndStore(tx, folder, options);
    const page = join(folder, LEAKY_PAGE);
    writeFileSync(page, readFileSync(page, "utf8").replace("${DB_PASSWORD}", `Kq7${randomBytes(9).toString("hex")}Zv`));
    await gateAndStore(tx, folder, options);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

async function gateAndStore(tx: Db, folder: string, options: GateOptions): Promise<void> {
  const spool = new RunSpool();
  try {
    const inputs = INPUTS.map((input) => join(folder, input));
    const report = await runCheck({
      ...options,
      inputs,
      out: join(folder, "out"),
      onVerdict: (verdict) => spool.add(verdict),
    });
    const { id, header, batch } = spool.finish(report, options.today);
    const run = await openRun(tx, id, header, SENDER);
    for (let index = 0; index < header.batches; index++) {
      await storeBatch(tx, run, index, runBatchSchema.parse(JSON.parse(batch(index))).entries);
    }
    await publishRun(tx, run, { name: SENDER });
  } finally {
    spool.close();
  }
}
