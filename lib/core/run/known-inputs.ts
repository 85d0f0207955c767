// A run sees no documents of a source that has left its input, and none of a source that belongs to another run's
// input. To tell the two apart, the history records which input held which source. It stores hashes, since a path can
// be private.
import { z } from "zod";
import { sha256 } from "../key.ts";
import { sourceKey } from "../policy/source-names.ts";
import type { Gap, SightedInput } from "./sightings.ts";

export const knownInputSchema = z.object({
  /** A hash of the path and the `--source` that it was read as. Absent for a pipe. */
  path: z.string().optional(),
  /** A hash of the file name without its digits, which successive exports share. */
  name: z.string(),
  /** A hash of the input's folder, if the run had another input from that folder, as with a shell's `*`. */
  among: z.string().optional(),
  sources: z.array(z.string()),
});

/** An input of an earlier run. Lists of these are ordered latest first. */
export type KnownInput = z.output<typeof knownInputSchema>;

/** Where one of this run's inputs lies, in the same hashes. */
export interface InputPlace extends Omit<KnownInput, "sources"> {
  /** The folders that contain the input, nearest first. */
  parents: string[];
  /** Whether an earlier input was `among` those of this folder or the one that it is in, and is no longer there. */
  hasLost(earlier: Omit<KnownInput, "sources">): boolean;
  /** For a folder: the source that is named after it. */
  ownSource?: string;
}

/** What a run can say of a source that none of its inputs holds. */
export type Absence =
  /** The input that held the source was read again, without it. */
  | "left"
  /** An input was read that looks like a newer version of the one that held the source. */
  | "seems_left"
  /** The source may have left, or may belong to an input that this run was not given. */
  | "unknown"
  /** The source belongs to an input that this run was not given. */
  | "elsewhere"
  /** The input that held the source could not be listed completely. */
  | Gap;

export const shortHash = (text: string): string => sha256(text).slice(0, 12);
export const shortSourceHash = (source: string): string => shortHash(sourceKey(source));

interface Input extends InputPlace {
  /** The sources of its documents. */
  sources: Set<string>;
  isSlack: boolean;
  gap?: Gap;
}

interface Earlier extends Omit<KnownInput, "sources"> {
  sources: Set<string>;
  /** This run's input that is the same one or, unless `isSure`, seems to replace it. */
  successor?: { input: Input; isSure: boolean };
}

/** Matches this run's inputs with those of earlier runs. */
export class InputMatch {
  private readonly inputs: Input[];
  private readonly earlier: Earlier[];
  /** Whether no input has a document, and none had one before. */
  private readonly isEmpty: boolean;

  /** `indexed` are the sources of the documents in the history. */
  constructor(known: KnownInput[], inputs: (InputPlace & SightedInput)[], indexed: string[]) {
    this.inputs = inputs.map((input) => {
      const keys = [...input.sources].flatMap(([key, hasDocument]) => (hasDocument ? key : []));
      return {
        ...input,
        sources: new Set(keys.map(shortSourceHash)),
        isSlack: keys.some((key) => key.startsWith("slack/")),
      };
    });
    this.earlier = known.map((one) => ({ ...one, sources: new Set(one.sources) }));
    const met = new Set([...indexed.map(shortSourceHash), ...known.flatMap(({ sources }) => sources)]);
    for (const one of this.earlier) {
      const same = this.inputs.find((input) => this.isSame(one, input));
      const input = same ?? this.inputs.find((input) => this.seemsToReplace(input, one, met));
      one.successor = input && { input, isSure: input === same };
    }
    const latest = this.earlier.find(({ sources }) => sources.size > 0);
    const [input] = this.inputs;
    this.isEmpty = this.inputs.every((one) => one.sources.size === 0 && this.atPathOf(one).length === 0);
    if (latest && input && this.isEmpty && !this.earlier.some(({ successor }) => successor)) {
      latest.successor = { input, isSure: false };
    }
  }

  /**
   * Why a source has no documents in this run. Undefined if an input `hasPlace` for it, such as an empty folder, and no
   * other input held it.
   */
  absenceOf(source: string, hasPlace: boolean): Absence | undefined {
    const homes = this.earlier.filter(({ sources }) => sources.has(shortSourceHash(source)));
    const [home] = homes;
    if (hasPlace) return home && !home.successor ? "unknown" : undefined;
    if (!home) return this.isEmpty ? "seems_left" : "unknown";
    if (home.successor) return home.successor.input.gap ?? (home.successor.isSure ? "left" : "seems_left");
    const isRelated = (one: Earlier): boolean =>
      !!one.successor || this.inputs.some((input) => overlaps(one, input) || this.atPathOf(input).includes(one));
    return homes.some(isRelated) ? "unknown" : "elsewhere";
  }

  /** Whether an input lies in the folder that held a source, and is not that source's own subfolder. */
  isPartOf(source: string, index: number): boolean {
    const [hash, input] = [shortSourceHash(source), this.inputs[index]];
    if (!input) return false;
    const isSubfolderOf = ({ path }: Earlier): boolean => input.ownSource === hash && input.parents[0] === path;
    return this.earlier.some((one) => isInside(input, one) && one.sources.has(hash) && !isSubfolderOf(one));
  }

  /**
   * The known inputs after a full run. Unless `isSettled`, an input does not replace one that it only seems to replace.
   */
  next(isSettled: boolean): KnownInput[] {
    const replaced = this.earlier.filter((one) => {
      const { input, isSure } = one.successor ?? {};
      // A script may reuse one path for each source's export. Such a file does not replace the other sources' inputs.
      return input && (isSure || (isSettled && !input.gap && !this.atPathOf(input).includes(one)));
    });
    const kept = this.earlier.filter((one) => !replaced.includes(one));
    const isInDoubt = (input: Input): boolean => !isSettled && kept.some(({ successor }) => successor?.input === input);
    const homeOf = new Map(this.earlier.toReversed().flatMap((one) => [...one.sources].map((hash) => [hash, one])));
    // A source that has left stays with its input, so that a console which missed this run can still learn of it.
    for (const input of this.inputs) if (!isInDoubt(input)) for (const hash of input.sources) homeOf.delete(hash);
    const own = this.inputs.flatMap((input) => {
      const inherited = [...homeOf].filter(([, home]) => home.successor?.input === input && replaced.includes(home));
      const sources = new Set([...(isInDoubt(input) ? [] : input.sources), ...inherited.map(([hash]) => hash)]);
      return sources.size === 0 && isInDoubt(input) ? [] : { ...input, sources };
    });
    // A subfolder that is checked alone leaves its source with the folder above it.
    const isAbove = (one: Earlier): boolean => this.inputs.some((input) => isInside(input, one));
    return withoutSuperseded([...kept.filter(isAbove), ...own, ...kept.filter((one) => !isAbove(one))]);
  }

  /** The known inputs after a partial run, whose inputs are recorded only for sources that have no other. */
  nextAfterPartial(): KnownInput[] {
    const known = new Set(this.earlier.flatMap(({ sources }) => [...sources]));
    const earlier = this.earlier.map((one) => ({
      ...one,
      sources: new Set(one.sources),
      among: one.successor?.isSure === false ? undefined : one.among,
    }));
    for (const input of this.inputs) {
      const added = [...input.sources].filter((hash) => !known.has(hash));
      const same = earlier.find(({ successor }) => successor?.isSure && successor.input === input);
      if (same) for (const hash of added) same.sources.add(hash);
      else if (added.length > 0 || input.sources.size === 0)
        earlier.push({ ...input, among: undefined, sources: new Set(added) });
    }
    return withoutSuperseded(earlier);
  }

  private atPathOf({ path }: Input): Earlier[] {
    return this.earlier.filter((one) => path !== undefined && one.path === path);
  }

  /** A script may put one export after another at the same path, so the two must also share a source, or one be empty. */
  private isSame(one: Earlier, input: Input): boolean {
    const atPath = this.atPathOf(input);
    if (!atPath.includes(one)) return false;
    return one.sources.size === 0 || overlaps(one, input) || (input.sources.size === 0 && atPath.length === 1);
  }

  private seemsToReplace(input: Input, one: Earlier, met: Set<string>): boolean {
    if (one.sources.size === 0) return false;
    if (input.hasLost(one)) return true;
    const atPath = this.atPathOf(input);
    if (input.sources.size === 0) return atPath.length > 0 ? atPath.includes(one) : one.name === input.name;
    // An input with nothing but sources that no run has met may be a new export, or the old one with new names.
    if (atPath.includes(one)) return atPath.length === 1 && ![...input.sources].some((hash) => met.has(hash));
    // Slack names each export after its dates, in words.
    return (one.name === input.name || input.isSlack) && overlaps(one, input);
  }
}

const isInside = ({ parents }: Input, { path }: Earlier): boolean => path !== undefined && parents.includes(path);

function overlaps(one: Earlier, input: Input): boolean {
  return !isInside(input, one) && [...input.sources].some((hash) => one.sources.has(hash));
}

/** Leaves out each input all of whose sources a later one holds. An empty one is remembered by its path. */
export function withoutSuperseded(inputs: (KnownInput | Earlier)[]): KnownInput[] {
  const seen = new Set<string | undefined>();
  return inputs.flatMap(({ path, name, among, sources: given }) => {
    const [before, sources] = [seen.size, [...given].sort()];
    for (const hash of sources.length > 0 ? sources : [path]) seen.add(hash);
    return seen.size > before ? { path, name, among, sources } : [];
  });
}
