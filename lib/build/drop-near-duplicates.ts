import { type Contender, findMatches, type DuplicateMatch } from "../core/hygiene/near-duplicates/find-matches.ts";
import { withMatch, withText } from "../core/hygiene/near-duplicates/matched-verdict.ts";
import type { Shingles } from "../core/hygiene/near-duplicates/shingles.ts";
import { SIGNATURE_LENGTH } from "../core/hygiene/near-duplicates/sketch.ts";
import { createTermsOf } from "../core/hygiene/near-duplicates/terms.ts";
import type { Policy } from "../core/policy/schema.ts";
import type { Sightings } from "../core/run/sightings.ts";
import { admittedOf, type Decided, type DecidedBatch, type Range } from "./batches/decided.ts";
import { createPace } from "./pace.ts";
import { TemporaryFile } from "../sources/temporary-file.ts";

interface PlacedContender extends Contender {
  /** How many documents came before this one. */
  number: number;
  batch: number;
  shingles: Range;
}

/**
 * Holds each near-duplicate, and corrects its outcome in `sightings`. The last document may be the survivor of the
 * first, so the batches wait on disk until all are decided; then they come in the same order.
 */
export async function* dropNearDuplicates(
  batches: AsyncIterable<DecidedBatch>,
  policy: Policy,
  sightings: Sightings,
): AsyncGenerator<DecidedBatch> {
  if (!createTermsOf(policy)) return yield* batches;
  const [decidedFile, bytesFile] = [new TemporaryFile(), new TemporaryFile()];
  const copies = new Copies((batch, range) => bytesFile.read(batch, ...range));
  const pace = createPace();
  try {
    for await (const batch of batches) {
      decidedFile.append(Buffer.from(JSON.stringify(batch.decided)));
      copies.add(batch, bytesFile.append(batch.bytes));
    }
    for (const comparing = copies.compare(); !comparing.next().done;) await pace();
    for (let index = 0; index < decidedFile.count; index++) {
      const decided = JSON.parse(decidedFile.read(index).toString()) as Decided[];
      const batch = copies.settle({ decided, bytes: bytesFile.read(index) });
      for (const { document, verdict } of decided) {
        if (verdict.hold?.reason === "near_duplicate") sightings.add(document, "near_duplicate", verdict.facts.id);
      }
      yield batch;
      await pace();
    }
  } finally {
    decidedFile.close();
    bytesFile.close();
  }
}

/** Holds the near-duplicates in a run of one batch, without writing it to disk. */
export function dropNearDuplicatesWithin(batch: DecidedBatch): DecidedBatch {
  const copies = new Copies((_batch, range) => new Uint8Array(batch.bytes.subarray(...range)));
  copies.add(batch, 0);
  Array.from(copies.compare());
  return copies.settle(batch);
}

/** Keeps a sketch of each document that would be admitted. `add` every batch, `compare`, then `settle` each in order. */
class Copies {
  private contenders: PlacedContender[] = [];
  private readonly matches = new Map<number, DuplicateMatch<Contender>>();
  private readonly clustered = new Set<number>();
  private added = 0;
  private settled = 0;

  constructor(private readonly read: (batch: number, range: Range) => Uint8Array) {}

  add({ decided, bytes }: DecidedBatch, batch: number): void {
    const signatures = new Uint16Array(decided.filter(({ likeness }) => likeness).length * SIGNATURE_LENGTH);
    let end = 0;
    for (const { verdict, likeness } of decided) {
      const number = this.added++;
      if (!likeness) continue;
      const { source, id, updatedOn } = verdict.facts;
      const { distrust, floor, checksum, shingles } = likeness;
      const signature = signatures.subarray(end, (end += SIGNATURE_LENGTH));
      bytes.copy(new Uint8Array(signatures.buffer), signature.byteOffset, ...likeness.signature);
      this.contenders.push({ source, id, updatedOn, distrust, floor, checksum, signature, number, batch, shingles });
    }
  }

  /** Yields after each document, so that the caller can pause. */
  *compare(): Generator<void> {
    for (const [{ number }, match] of findMatches(this.contenders, (one) => this.shinglesOf(one))) {
      if (match) this.matches.set(number, match);
      if (match?.isDuplicate) this.clustered.add(number).add(match.survivor.number);
      yield;
    }
    this.contenders = [];
  }

  settle(batch: DecidedBatch): DecidedBatch {
    for (const one of batch.decided) {
      const number = this.settled++;
      const { admission, likeness } = one;
      if (admission && this.clustered.has(number)) {
        one.verdict = withText(one.verdict, likeness?.maskedText ?? admittedOf(admission, batch.bytes).text);
      }
      const match = this.matches.get(number);
      if (match) one.verdict = withMatch(one.verdict, match);
      if (match?.isDuplicate) one.admission = undefined;
    }
    return batch;
  }

  private shinglesOf({ batch, shingles }: PlacedContender): Shingles {
    const { buffer, byteOffset, length } = this.read(batch, shingles);
    return new Float64Array(buffer, byteOffset, length / Float64Array.BYTES_PER_ELEMENT);
  }
}
