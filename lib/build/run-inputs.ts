import { basename, dirname, join, resolve } from "node:path";
import type { DocumentFacts } from "../core/document.ts";
import { NamedFields } from "../core/documents/named-fields.ts";
import { createGate, type Gate, type GateOptions } from "../core/gate/create-gate.ts";
import { createMembership } from "../core/gate/membership.ts";
import { isSecretReason } from "../core/gate/reasons.ts";
import { isUndisclosed } from "../core/gate/verdicts.ts";
import { plural } from "../core/plural.ts";
import { createRowFinder } from "../core/policy/find-row.ts";
import { compileGlob } from "../core/policy/globs.ts";
import type { Policy, SourceRow } from "../core/policy/schema.ts";
import { sourceKey } from "../core/policy/source-names.ts";
import { InputMatch, type InputPlace, type KnownInput, shortHash, shortSourceHash } from "../core/run/known-inputs.ts";
import type { Notice } from "../core/run/report.ts";
import { type Gap, Sightings } from "../core/run/sightings.ts";
import { inspectInput, readParts } from "../sources/read-input.ts";
import type { InputSettings, OtherFile, Reading } from "../sources/reader.ts";
import { namesIn } from "../sources/walk.ts";
import type { DecideItem } from "./batches/decide-task.ts";

export interface InputOptions extends InputSettings {
  /** Files and folders; `-` is standard input. */
  inputs: string[];
  onBytes?: (count: number) => void;
}

/** Reads a run's inputs one after another, and notes what they hold beside documents. */
export class RunInputs {
  readonly sightings = new Sightings();
  /** Warnings name no path, since a path can lie in a refused source. */
  readonly warnings: Notice[] = [];
  mediaFiles = 0;

  constructor(
    readonly options: InputOptions & GateOptions & { out?: string; ignore?: string[]; only?: { source?: string } },
    private readonly onOtherFile?: (file: OtherFile) => void,
    /**
     * Reads the one input in place of the readers of files. This reader gives only what has changed, which may be
     * nothing.
     */
    private readonly changes?: { read(): AsyncIterable<Reading> },
  ) {}

  async *read(): AsyncGenerator<DecideItem> {
    const { inputs, source, format, fields, policy, today, out, onBytes } = this.options;
    const membership = createMembership(policy, today);
    const needsText = (facts: DocumentFacts): boolean => !isUndisclosed(facts, membership(facts));
    const isExcluded = createExclusionTest(policy);
    let [hidden, others] = [0, 0];
    let gate: Gate | undefined;
    const skipped = new Map<string | undefined, number>();
    const namedFields = new NamedFields(fields);
    const ignore = [out ?? [], this.options.ignore ?? []].flat();
    const settings = { source, format, fields, namedFields, today, needsText, onBytes, ignore };
    for (const [input, path] of inputs.entries()) {
      let isEmpty = true;
      for await (const part of this.changes?.read() ?? readParts(path, settings)) {
        if (part.kind === "hidden") hidden++;
        else if (part.kind === "other" || part.kind === "media") {
          if (part.kind === "other") others++;
          else this.mediaFiles++;
          if (part.id !== undefined) this.onOtherFile?.(part);
        } else if (part.kind === "source") this.sightings.addSource(part.source, input);
        else if (part.kind === "gap") {
          const { fragment, ...gap } = part;
          if (isExcluded(gap)) this.sightings.addSource(gap.source, input);
          else this.sightings.addGap(gap, input);
          if (!fragment) continue;
          gate ??= createGate(this.options);
          if (isSecretReason(gate.decide(fragment.document).hold?.reason)) yield { input, ...fragment };
          else skipped.set(gap.cause, (skipped.get(gap.cause) ?? 0) + 1);
        } else {
          isEmpty = false;
          yield { input, ...part };
        }
      }
      if (!isEmpty || this.changes) continue;
      const name = this.options.only?.source ?? `input ${input + 1} of ${inputs.length}`;
      this.warnings.push({ code: "input_empty", message: `${name} holds no documents` });
      if (source !== undefined) this.sightings.addSource(source, input, true);
    }
    namedFields.requireFound();
    for (const [cause, count] of skipped) {
      this.warnings.push({ code: "incomplete", message: `${plural(count, "document")} left out, because ${cause}` });
    }
    if (others > 0) {
      const message = `files that are no documents, such as code and settings, not read: ${others}`;
      this.warnings.push({ code: "other_files", message });
    }
    if (hidden === 0) return;
    this.warnings.push({ code: "hidden_files", message: `hidden files and folders not read: ${hidden}` });
  }

  /** Matches this run's inputs, once they are read, with those of earlier runs. */
  match(known: KnownInput[], indexed: string[]): InputMatch {
    const inputs = placesOf(this.options).map((place, index) => ({ ...place, ...this.sightings.input(index) }));
    const match = new InputMatch(known, inputs, indexed);
    for (const [index, { sources }] of inputs.entries()) {
      for (const source of [...sources.keys()].filter((key) => match.isPartOf(key, index))) {
        this.sightings.addGap({ source, cause: "the input is only a part of the folder that held it" }, index);
      }
    }
    return match;
  }
}

/** Nothing that the policy excludes can enter or stay, so it does not matter that it was not listed. */
function createExclusionTest(policy: Policy): (gap: Gap) => gap is Gap & { source: string } {
  const findRow = createRowFinder(policy);
  // A table that is given by name has a gap for each file beside it, so patterns are compiled only once.
  const compiled = new Map<SourceRow, ((id: string) => boolean)[]>();
  return (gap): gap is Gap & { source: string } => {
    const { source, under } = gap;
    const row = source === undefined ? undefined : findRow(source)?.row;
    if (!row?.exclude || under === undefined) return false;
    const exclusions = compiled.get(row) ?? row.exclude.map(compileGlob);
    compiled.set(row, exclusions);
    // `a|b` matches `a`, but nothing in it.
    return exclusions.some((matches) => matches(under) && matches(`${under}/_`));
  };
}

function placesOf({ inputs, source }: InputOptions): InputPlace[] {
  const hashOf = (path: string): string => shortHash(source === undefined ? path : `${path}\0${sourceKey(source)}`);
  const listings = new Map<string, Set<string>>();
  function entriesOf(folder: string): Set<string> {
    const entries = listings.get(folder) ?? new Set(namesIn(folder).map((name) => hashOf(join(folder, name))));
    listings.set(folder, entries);
    return entries;
  }
  const counts = new Map<string, number>();
  for (const folder of inputs.map((input) => dirname(resolve(input))))
    counts.set(folder, (counts.get(folder) ?? 0) + 1);

  return inputs.map((input): InputPlace => {
    const { kind } = inspectInput(input);
    if (kind === "stream") return { name: shortHash(""), parents: [], hasLost: () => false };
    const path = resolve(input);
    const folders: string[] = [];
    for (let folder = path; folder !== dirname(folder);) folders.push((folder = dirname(folder)));
    return {
      path: hashOf(path),
      name: shortHash(basename(path).replace(/\d+/g, "0")),
      ownSource: kind === "folder" ? shortSourceHash(basename(path)) : undefined,
      among: (counts.get(dirname(path)) ?? 0) > 1 ? hashOf(dirname(path)) : undefined,
      parents: [...folders.map(shortHash), ...folders.map(hashOf)],
      hasLost: ({ among, path: other = "" }) =>
        [dirname(path), path].some((folder) => among === hashOf(folder) && !entriesOf(folder).has(other)),
    };
  });
}
