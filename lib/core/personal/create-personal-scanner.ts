import type { Document } from "../document.ts";
import { rejoinings } from "../documents/merge-chunks.ts";
import { chunkLabels, postsOf } from "../gate/fields.ts";
import { keyedLines } from "../json-strings.ts";
import type { WorkspaceKey } from "../key.ts";
import { createRowFinder } from "../policy/find-row.ts";
import type { Policy, SourceRow } from "../policy/schema.ts";
import type { Scan } from "../secrets/types.ts";
import { createClassifier } from "../trust/classify.ts";
import { isTrusted } from "../trust/types.ts";
import { createErasureFinder } from "./erasures.ts";
import { keptValuesOf } from "./kept-values.ts";
import { asRunningText } from "./masked-ids.ts";
import { type PersonalRules, PersonalScan, type PersonalText } from "./personal-scan.ts";
import { type PersonalActions, personalSettings } from "./settings.ts";
import { createTextHashTest } from "./text-hashes.ts";
import { PERSONAL_KINDS, type PersonalKind } from "./types.ts";

/** Finds personal data. It reads texts in which secrets are masked already, so that no mask can cut a secret in two. */
export interface PersonalScanner {
  scanDocument(document: Document, secrets: Scan): PersonalScan;
  /** For texts of a source that are no document, such as a chunk in an index. */
  scanTexts(source: string, texts: string[]): PersonalScan;
}

/** Only erasures and masked ids need the key. */
export function createPersonalScanner(policy: Policy, key?: WorkspaceKey): PersonalScanner {
  if (!key && policy.erasures?.length) throw new Error("the policy has erasures, which need the workspace's key");
  const findErased = key && createErasureFinder(policy, key);
  const findRow = createRowFinder(policy);
  const classify = createClassifier(policy.roster);
  const rulesByRow = new Map<SourceRow | undefined, PersonalRules>();

  function rulesOf(row: SourceRow | undefined): PersonalRules {
    const known = rulesByRow.get(row);
    if (known) return known;
    const { general, ticket } = personalSettings(row);
    const kept = keptValuesOf(row?.keep_personal_data);
    const rules = { actions: general, general: kindsOf(general), ticket: kindsOf(ticket), kept, findErased, key };
    rulesByRow.set(row, rules);
    return rules;
  }

  function scanDocument(document: Document, { mask, lacksBase64 }: Scan): PersonalScan {
    const { id, url = "", markers, metadata, hidden = [], chunks, isTicket, people } = document;
    const row = findRow(document.source)?.row;
    const posts = postsOf(document).map((post, index, all): PersonalText & { at: string } => ({
      at: post.at,
      text: mask(post.text),
      isOutsiders: isTicket && !isTrusted(classify(post, row)),
      isInTicket: isTicket,
      previous: all[index - 1]?.text,
    }));
    // What has no author of its own counts as written by whoever opened the ticket.
    const isOutsiders = isTicket && (posts.find(({ at }) => at === "body")?.isOutsiders ?? true);
    const labels = [
      id,
      asRunningText(id),
      url,
      markers.join("\n"),
      keyedLines(metadata),
      chunks ? chunkLabels(document) : "",
    ];
    const others = [...labels, ...hidden.map(({ text }) => text)].filter(Boolean).map((text) => mask(text));
    const joined = chunks && chunks.length > 1 ? rejoinings(chunks.map(({ text }) => mask(text))) : [];
    const unsigned = [...others, ...joined.map(({ text }) => text)].map((text) => ({ text, isOutsiders }));
    return new PersonalScan(rulesOf(row), [...posts, ...unsigned], people, createTextHashTest(document), lacksBase64);
  }

  return {
    scanDocument,
    scanTexts: (source, texts) =>
      new PersonalScan(
        rulesOf(findRow(source)?.row),
        texts.map((text) => ({ text })),
      ),
  };
}

function kindsOf(actions: PersonalActions): Set<PersonalKind> {
  return new Set(PERSONAL_KINDS.filter((kind) => actions[kind] !== "keep"));
}

/** A scan whose `mask` takes out personal data after the secrets. */
export function withPersonalData(secrets: Scan, personal: PersonalScan): Scan {
  return { ...secrets, mask: (text) => personal.mask(secrets.mask(text)) };
}
