import { hash } from "node:crypto";
import { z } from "zod";
import type { HistoryState } from "../build/history-file.ts";
import type { SpooledRun } from "../build/run-spool.ts";
import type { WorkspaceKey } from "../core/key.ts";
import { sourceKey } from "../core/policy/source-names.ts";
import { type KnownInput, knownInputSchema } from "../core/run/known-inputs.ts";
import { confirmedDigest, type HistoryEntry, historyEntrySchema, historyKey, versionsOf } from "../core/run/purge.ts";
import { sourceHash } from "../core/run/source-hash.ts";
import {
  type FoundPipeline,
  foundPipelineSchema,
  type IndexedDocument,
  holdingsPageSchema,
  type SentHolding,
} from "../core/run/upload.ts";
import { type Api, ConsoleError, parseAnswer } from "./request.ts";
import { createHistoryCipher, type HistoryCipher } from "./history-cipher.ts";
import { sendRun } from "./send-run.ts";
import { Upload } from "./upload.ts";

export type RemotePipeline = Omit<NonNullable<FoundPipeline["pipeline"]>, "inputs"> & { inputs: KnownInput[] };
type Entries = AsyncIterable<HistoryEntry>;

export interface Sending {
  pipeline: string;
  /** The pipeline's write count, as `find` gave it. The console refuses the upload if the count has changed since. */
  writes: number;
  run?: SpooledRun;
  state: HistoryState;
  /** Left out if the console has this version already. */
  history?: { before: Entries; after: Entries };
}

/** One index in a console, as one of the pipelines that fill it sees it. */
export interface RemoteIndex {
  find(folder: HistoryState): Promise<{ assistant?: string; pipeline?: RemotePipeline }>;
  /** Reads a pipeline's whole history, or one source's entries. */
  read(pipeline: string, source?: string): Entries;
  /** Returns the address of the run's page, if there is a run. */
  send(sending: Sending): Promise<string | undefined>;
}

export function remoteIndex(api: Api, index: string, key: WorkspaceKey): RemoteIndex {
  const cipher = createHistoryCipher(key);
  function decryptJson<T>(text: string, schema: z.ZodType<T>): T {
    const value = parseAnswer(cipher.decrypt(text) ?? "", schema);
    if (!value) throw new ConsoleError(`the console's history of the index ${index} is damaged`);
    return value;
  }

  return {
    async find({ pipeline: folder, versions: [version] }) {
      const query = new URLSearchParams({ index, ...(folder && { folder }), ...(version && { version }) });
      const { assistant, pipeline } = await api.ask(foundPipelineSchema, "GET", `pipelines?${query}`);
      const inputs = pipeline?.inputs ? decryptJson(pipeline.inputs, z.array(knownInputSchema)) : [];
      return { assistant: assistant ?? undefined, pipeline: pipeline ? { ...pipeline, inputs } : undefined };
    },

    async *read(pipeline, source) {
      const part = source === undefined ? "" : `&source=${sourceHash(source)}`;
      for (let after: number | undefined = 0; after !== undefined;) {
        const path: string = `pipelines/${encodeURIComponent(pipeline)}/holdings?after=${after}${part}`;
        const { sealed, next } = await api.ask(holdingsPageSchema, "GET", path);
        for (const text of sealed) {
          const entry = decryptJson(text, historyEntrySchema);
          if (source === undefined || sourceKey(entry.source) === sourceKey(source)) yield entry;
        }
        after = next;
      }
    },

    async send({ pipeline, writes, run, state, history }) {
      const [folder, inputs] = [state.pipeline, cipher.encrypt(JSON.stringify(state.inputs))];
      const upload = await Upload.begin(api, { pipeline, index, writes, folder, inputs });
      const sent = run && (await sendRun(upload, run));
      if (history) await upload.sendBatches("holdings", "documents", differing(history.before, history.after, cipher));
      await upload.complete({ goneSources: sent?.goneSources, history: history && { versions: state.versions } });
      return sent?.url;
    },
  };
}

const hashOf = (entries: HistoryEntry[]): string => hash("sha256", JSON.stringify(entries), "base64url").slice(0, 16);

/** The documents whose entries differ between two histories, as JSON. */
async function* differing(before: Entries, after: Entries, cipher: HistoryCipher): AsyncGenerator<string> {
  const known = new Map<string, string>();
  for await (const [name, entries] of byMaskedName(before)) known.set(name, hashOf(entries));
  const json = (name: string, entries: HistoryEntry[]): string => {
    const [source = "", id = ""] = JSON.parse(name) as string[];
    const holdings = entries.map((entry) => toHolding(entry, cipher));
    return JSON.stringify({ source, id, holdings } satisfies IndexedDocument);
  };
  for await (const [name, entries] of byMaskedName(after)) {
    if (known.get(name) !== hashOf(entries)) yield json(name, entries);
    known.delete(name);
  }
  for (const name of known.keys()) yield json(name, []);
}

/**
 * Groups entries by masked name, which is how a console knows a document. Masked entries come last, since several can
 * share a name.
 */
async function* byMaskedName(entries: Entries): AsyncGenerator<[name: string, entries: HistoryEntry[]]> {
  const masked = new Map<string, HistoryEntry[]>();
  for await (const entry of entries) {
    const name = historyKey(entry.masked ?? entry);
    if (entry.masked) masked.set(name, [...(masked.get(name) ?? []), entry]);
    else yield [name, [entry]];
  }
  yield* masked;
}

function toHolding(entry: HistoryEntry, cipher: HistoryCipher): SentHolding {
  const { contentHash, firstAdmittedOn, purge } = entry;
  const waived = versionsOf(entry).flatMap((version) => version.waived?.map(({ fingerprint }) => fingerprint) ?? []);
  return {
    ...{ contentHash, firstAdmittedOn, purge },
    confirmed: confirmedDigest(entry) !== undefined,
    waived: [...new Set(waived)].sort(),
    sealed: cipher.encrypt(JSON.stringify(entry)),
  };
}
