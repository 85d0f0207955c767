import { sendRun } from "../../lib/client/send-run.ts";
import { Upload } from "../../lib/client/upload.ts";
import { createGate } from "../../lib/core/gate/create-gate.ts";
import { isDeniedSource } from "../../lib/core/gate/reasons.ts";
import { sha256 } from "../../lib/core/key.ts";
import { flatPolicy } from "../../lib/core/policy/assistants.ts";
import { policySchema } from "../../lib/core/policy/schema.ts";
import { sourceKey } from "../../lib/core/policy/source-names.ts";
import { FactGroups } from "../../lib/core/run/fact-groups.ts";
import { showingOf } from "../../lib/core/run/run-entry.ts";
import { VerdictTally } from "../../lib/core/run/tally.ts";
import { toRunEntry } from "../../lib/core/run/to-run-entry.ts";
import { writtenHashOf } from "../../lib/core/run/written-hash.ts";
import { SECRET_MARKER } from "../../lib/core/secrets/marker.ts";
import { database, transaction } from "../../lib/server/db/client.ts";
import { loadStoredPolicy } from "../../lib/server/revisions/load-policy.ts";
import { storeRevision } from "../../lib/server/revisions/store-revision.ts";
import { tallyOf } from "../../lib/server/runs/tally.ts";
import { loadStoredKey } from "../../lib/server/workspace/load-workspace.ts";
import { apiOf } from "./api.ts";
import { pipeline as token } from "./workspace.ts";

const DAY = "2030-01-15";

export const row = (more = {}) => ({ decision: "allow", owner: "docs@example.com", review_by: "2099-01-01", ...more });

/** Puts a policy into force as the next revision. */
export function enforce(sources, more = {}) {
  return transaction(async (tx) => {
    const revision = (await loadStoredPolicy(tx)).revision + 1;
    await storeRevision(tx, policySchema.parse({ format: 1, revision, sources, ...more }));
  });
}

export const page = (source, id, more = {}) => ({
  source,
  id,
  status: "published",
  markers: [],
  text: "Words.",
  metadata: {},
  ...more,
});

/** A token that sends runs for a named assistant. */
export async function senderFor(assistant) {
  const sender = await token(`${assistant}-ci`, "runs:write");
  const data = { assistant: { connect: { name: assistant } } };
  await transaction((tx) => tx.apiToken.update({ where: { id: sender.id }, data }));
  return sender;
}

/** Gates documents under the policy in force, or one assistant's part of it, into what a pipeline would send. */
export async function gated(documents, assistant = undefined) {
  const whole = await loadStoredPolicy(database());
  const policy = assistant ? flatPolicy(whole, assistant) : whole;
  const key = await loadStoredKey(database());
  const gate = createGate({ policy, today: DAY, key });
  const tally = new VerdictTally();
  const verdicts = documents.map((document) => ({
    ...gate.decide(document),
    writtenHash: writtenHashOf(document, key),
  }));
  const denied = new FactGroups(key);
  for (const [index, verdict] of verdicts.entries()) {
    tally.add(verdict);
    if (isDeniedSource(verdict.hold?.reason)) denied.add(verdict.facts.source, documents[index]);
  }
  const counts = tally.counts(0);
  for (const [name, source] of Object.entries(counts.by_source)) source.by_facts = denied.of(name);
  const facts = {
    format: 1,
    ok: true,
    policy_revision: policy.revision,
    key_id: key.id,
    partial: false,
  };
  return {
    report: { ...facts, counts, failures: [], warnings: [] },
    entries: verdicts.flatMap((verdict) => toRunEntry(verdict) ?? []),
  };
}

/** Sends a run through the gate's own client, as a pipeline without an index, and returns its id. See `apiOf` for `around`. */
export async function upload(
  sender,
  { report, entries },
  { complete = true, pipeline = sender.id, around = undefined } = {},
) {
  const hashOf = (value, length) => sha256(JSON.stringify(value)).slice(0, length);
  const changed = tallyOf(entries.filter((entry) => showingOf(entry) === "changed").map(({ source }) => source));
  const read = new Set(Object.keys(report.counts.by_source).map(sourceKey));
  const isListed = (source) => !report.partial && read.has(sourceKey(source));
  const run = {
    header: { report, day: DAY, hash: hashOf([report, entries], 32), changed },
    entries: () =>
      entries.map((entry) => ({
        hash: hashOf(entry, 12),
        json: JSON.stringify({ hash: hashOf(entry, 12), ...entry }),
        isMasked: `${entry.source} ${entry.id}`.match(SECRET_MARKER) ? true : undefined,
      })),
    listing: { isListed, isWhole: isListed, isGone: () => false },
  };
  const turn = await Upload.begin(apiOf(sender, around), { source: pipeline });
  const { url, goneSources } = await sendRun(turn, run);
  if (complete) await turn.complete({ goneSources });
  return url.split("/").at(-1);
}

/** The same run, as one that holds only some of its sources' documents. */
export const partial = (run) => ({ ...run, report: { ...run.report, partial: true } });
