import { dataUris } from "../attachments/data-uris.ts";
import { fileLinks } from "../attachments/links.ts";
import type { Day } from "../dates.ts";
import type { Document } from "../document.ts";
import type { GateOptions } from "../gate/create-gate.ts";
import { allFields, postsOf } from "../gate/fields.ts";
import { withoutNoted } from "../documents/markers.ts";
import { markerKey } from "../gate/membership.ts";
import { createRowFinder } from "../policy/find-row.ts";
import { sourceKey } from "../policy/source-names.ts";
import { FactGroups } from "../run/fact-groups.ts";
import { createPolicyScanner } from "../secrets/create-scanner.ts";
import type { Scan, Scanner } from "../secrets/types.ts";
import { type Classifier, createClassifier } from "../trust/classify.ts";
import { isTrusted, type Post } from "../trust/types.ts";
import { createAgeFinder } from "./ages.ts";
import { findPersonalData } from "./personal-data.ts";
import {
  type Age,
  MAX_SURVEYED_SOURCES,
  PERSONAL_FIELDS,
  type SourceSurvey,
  type SurveyCounts,
  type SurveyUpload,
} from "./survey.ts";

/** The limit for all sources together. */
const MAX_SURVEYED_MARKERS = 100_000;
const MAX_SURVEYED_AUTHORS = 500_000;
const MARKER_CHARACTERS = 100;
const MAY_LINK = /[\]=]|!\S/;

interface Tally {
  name: string;
  counts: Omit<Required<SurveyCounts>, "secrets_by_rule" | "outside_authors">;
  rules: Map<string, number>;
  markers: Map<string, number>;
  otherMarkers: number;
  authors: Set<string>;
}

/**
 * Counts what sources hold, whatever the policy decides. The policy supplies only the roster and its own secret rules.
 */
export class Surveyor {
  private readonly tallies = new Map<string, Tally>();
  private readonly room = { markers: MAX_SURVEYED_MARKERS, authors: MAX_SURVEYED_AUTHORS };
  private readonly scanner: Scanner;
  private readonly classify: Classifier;
  private readonly findRow: ReturnType<typeof createRowFinder>;
  private readonly ageOf: (updatedOn: Day | undefined) => Age;
  private readonly facts: FactGroups;
  private readonly keyId: string;

  constructor({ policy, today, key }: GateOptions) {
    this.scanner = createPolicyScanner({ policy, key, today });
    this.classify = createClassifier(policy.roster);
    this.findRow = createRowFinder(policy);
    this.ageOf = createAgeFinder(today);
    this.facts = new FactGroups(key);
    this.keyId = key.id;
  }

  /** Notes a source that may have no documents, or that could not be listed whole. */
  meet(source: string, hasGap: boolean): void {
    this.tallyOf(source).counts.incomplete ||= hasGap;
  }

  /** `attached` names the files that belong to the document, whether or not it links them. */
  add(document: Document, attached: string[] = []): void {
    const scan = this.scanner.scan(allFields(document));
    const tally = this.tallyOf(document.source);
    const { counts, rules } = tally;
    const age = this.ageOf(document.updatedOn);
    counts.documents++;
    counts.by_status[document.status] = (counts.by_status[document.status] ?? 0) + 1;
    counts.by_age[age] = (counts.by_age[age] ?? 0) + 1;
    if (document.unreadable !== undefined) counts.unreadable++;
    if (scan.findings.length > 0) {
      counts.documents_with_secrets++;
      tally.name = scan.mask(tally.name);
    }
    for (const { rule } of scan.findings) rules.set(rule, (rules.get(rule) ?? 0) + 1);
    const posts = postsOf(document);
    for (const { text } of posts) {
      for (const { kind } of findPersonalData(text, document.people)) counts[PERSONAL_FIELDS[kind]]++;
    }
    counts.attachments += countAttachments(posts, attached) + (document.remoteAttachments ?? 0);
    this.addMarkers(tally, document, scan);
    this.addAuthors(tally, document);
    this.facts.add(document.source, document);
  }

  /** Largest first. */
  sources(): SourceSurvey[] {
    const surveys = [...this.tallies.values()].map((tally) => ({
      name: tally.name,
      ...countsOf(tally),
      by_marker: commonestFirst(tally.markers).map(([marker, count]) => ({ marker, count })),
      other_markers: tally.otherMarkers,
    }));
    return surveys.sort((a, b) => b.documents - a.documents || (a.name < b.name ? -1 : 1));
  }

  upload(): SurveyUpload {
    const sources = [...this.tallies].map(([key, tally]) => ({
      name: tally.name,
      counts: countsOf(tally),
      by_facts: this.facts.of(key) ?? [],
    }));
    return { format: 1, key_id: this.keyId, sources };
  }

  private tallyOf(source: string): Tally {
    const known = this.tallies.get(sourceKey(source));
    if (known) return known;
    if (this.tallies.size === MAX_SURVEYED_SOURCES) {
      throw new Error(`the input has more than ${MAX_SURVEYED_SOURCES} sources; survey it in parts`);
    }
    const tally = emptyTally(this.scanner.scan([{ at: "source", text: source }]).mask(source));
    this.tallies.set(sourceKey(source), tally);
    return tally;
  }

  private addMarkers(tally: Tally, { markers, status, people }: Document, scan: Scan): void {
    if (markers.length === 0 || status === "restricted" || status === "deleted") return;
    const shown = withoutNoted(markers).map((marker) =>
      findPersonalData(marker, people).length > 0 ? "[personal data]" : scan.mask(scan.maskPiece?.(marker) ?? marker),
    );
    for (const marker of new Set(shown.map((one) => markerKey(one).slice(0, MARKER_CHARACTERS)))) {
      const count = tally.markers.get(marker);
      if (count !== undefined || this.room.markers-- > 0) tally.markers.set(marker, (count ?? 0) + 1);
      else tally.otherMarkers++;
    }
  }

  private addAuthors({ authors, counts }: Tally, document: Document): void {
    for (const author of document.outsideAuthors ?? this.untrustedAuthors(document)) {
      if (authors.has(author)) continue;
      if (this.room.authors-- > 0) authors.add(author);
      else counts.incomplete = true;
    }
  }

  private untrustedAuthors({ source, posts }: Document): string[] {
    if (!posts) return [];
    const row = this.findRow(source)?.row;
    return posts.flatMap(({ author }) =>
      author && !isTrusted(this.classify({ author }, row)) ? (author.login?.toLowerCase() ?? `${author.id}`) : [],
    );
  }
}

function countAttachments(posts: Post[], attached: string[]): number {
  const files = new Set(attached);
  let inline = 0;
  for (const { text } of posts) {
    if (MAY_LINK.test(text)) for (const { path } of fileLinks(text)) files.add(path);
    if (text.includes(";base64,")) inline += dataUris(text).length;
  }
  return files.size + inline;
}

function emptyTally(name: string): Tally {
  const documents = { documents: 0, unreadable: 0, by_status: {}, by_age: {}, documents_with_secrets: 0 };
  const personal = {
    emails: 0,
    phones: 0,
    cards: 0,
    bank_accounts: 0,
    national_ids: 0,
    addresses: 0,
    names: 0,
    birth_dates: 0,
  };
  const counts = { ...documents, ...personal, attachments: 0, incomplete: false };
  return { name, counts, rules: new Map(), markers: new Map(), otherMarkers: 0, authors: new Set() };
}

function countsOf({ counts, rules, authors }: Tally): SurveyCounts {
  const byRule = commonestFirst(rules).map(([rule, count]) => ({ rule, count }));
  return { ...counts, secrets_by_rule: byRule, outside_authors: authors.size };
}

function commonestFirst(counts: Map<string, number>): [string, number][] {
  return [...counts].sort(([one, a], [other, b]) => b - a || (one < other ? -1 : 1));
}
