import { existsSync } from "node:fs";
import { join } from "node:path";
import { readHistory } from "../../build/history-file.ts";
import { OUTPUT_FILES } from "../../build/publish.ts";
import { dayOf } from "../../core/dates.ts";
import { sourceKey } from "../../core/policy/source-names.ts";
import { createObjection, type HistoryEntry } from "../../core/run/purge.ts";
import { createStaleTest, type DeliveredText, readDelivered } from "../../sync/built-in/delivered-text.ts";
import { deliveredFolder, destinationName, runnerState } from "../../sync/built-in/folders.ts";
import { folderOf, METADATA } from "../../sync/destinations/folder/names.ts";
import { historyName } from "../../sync/state.ts";
import { assistantOf, policyOf } from "../assistants/assistant-of.ts";
import { dataFolder } from "../config.ts";
import type { Db } from "../db/client.ts";
import type { Assistant } from "../db/generated/client.ts";
import { Refusal } from "../errors.ts";
import { defineQuery } from "../operation/define.ts";
import { Download } from "../operation/download.ts";
import { latestRevision, loadStoredPolicy } from "../revisions/load-policy.ts";
import { loadStoredKey } from "../workspace/load-workspace.ts";
import { deliveredInput } from "./get-delivered.ts";
import { type ZipEntry, zipStream } from "./zip-stream.ts";

/** A download can last for minutes, so it checks this often for a new revision. */
const REVISION_POLL_MS = 250;

export const downloadDelivered = defineQuery({
  permission: "raw-text:read",
  api: {
    route: "GET /delivered",
    summary: "What the built-in runner has delivered and the policy still allows, as Markdown with metadata in a ZIP.",
    files: ["application/zip"],
  },
  input: deliveredInput,
  async run({ db, actor, input: { assistant: named, source } }) {
    const assistant = await assistantOf(db, actor, named);
    const name = historyName(destinationName(assistant.id), assistant.name ?? undefined);
    const history = join(runnerState(dataFolder()), "destinations", name, OUTPUT_FILES.history);
    if (!existsSync(history)) throw new Refusal("not_found", "This instance of the console has delivered nothing.");

    async function* files(): AsyncGenerator<ZipEntry> {
      let [judge, lookedAt] = [await loadJudge(db, assistant), Date.now()];
      for await (const entry of readHistory(history)) {
        if (source !== undefined && sourceKey(entry.source) !== sourceKey(source)) continue;
        if (Date.now() - lookedAt > REVISION_POLL_MS) {
          if ((await latestRevision(db)) !== judge.revision) judge = await loadJudge(db, assistant);
          lookedAt = Date.now();
        }
        const allowed = judge.read(entry);
        if (!allowed) continue;
        yield { name: allowed.path, input: allowed.text };
        yield { name: allowed.path + METADATA, input: allowed.metadata };
      }
    }
    const filename = `${folderOf([assistant.name ?? [], source ?? "corpus"].flat().join("-"))}.zip`;
    return new Download(filename, "application/zip", zipStream(files()));
  },
  audit: ({ input: { assistant, source } }) => ({
    action: "raw-text.download",
    subject: source ?? "every source",
    details: { ...(assistant && { assistant }), ...(source && { sources: [source] }) },
  }),
});

/** Judges delivered texts by the policy in force, which the runner may not have applied yet. */
async function loadJudge(
  db: Db,
  assistant: Assistant,
): Promise<{ revision: number; read(entry: HistoryEntry): DeliveredText | undefined }> {
  const whole = await loadStoredPolicy(db);
  const options = { policy: policyOf(whole, assistant), key: await loadStoredKey(db), today: dayOf(new Date()) };
  const destination = destinationName(assistant.id);
  const objection = createObjection(options);
  const isStale = createStaleTest({ state: runnerState(dataFolder()), destination }, options);
  return {
    revision: whole.revision,
    read(entry) {
      if (entry.purge !== undefined || objection(entry) !== undefined) return undefined;
      const delivered = readDelivered(deliveredFolder(dataFolder(), assistant.id), destination, entry);
      return isStale(entry, () => delivered) ? undefined : delivered;
    },
  };
}
