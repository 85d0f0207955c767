import { type Contender, findMatches, type Match } from "../core/hygiene/near-duplicates/find-matches.ts";
import { withMatch, withText } from "../core/hygiene/near-duplicates/matched-verdict.ts";
import type { Shingles } from "../core/hygiene/near-duplicates/shingles.ts";
import { SIGNATURE_LENGTH } from "../core/hygiene/near-duplicates/sketch.ts";
import { createTermsOf } from "../core/hygiene/near-duplicates/terms.ts";
import type { Policy } from "../core/policy/schema.ts";
import type { Sightings } from "../core/run/sightings.ts";
import { admittedOf, type Decided, type DecidedBatch } from "./batches/decided.ts";
import { createPace } from "./pace.ts";
import { TemporaryFile } from "../sources/temporary-file.ts";

interface SpooledContender extends Contender {
  /** How many documents came before it. */
  number: number;
  batch: number;
  shinglesStart: number;
  shinglesEnd: number;
}

/**
 * Holds each near-duplicate, and corrects its outcome in `sightings`. The last document may be the survivor of the
 * first, so nothing is yielded until all are decided; then they come in the same order.
 */
export async function* dropNearDuplicates(
  batches: AsyncIterable<DecidedBatch>,
  policy: Policy,
  sightings: Sightings,
): AsyncGenerator<DecidedBatch> {
  if (!createTermsOf(policy)) return yield* batches;
  const spool = new DuplicateSpool();
  try {
    for await (const batch of batches) spool.add(batch);
    for await (const batch of spool.settle()) {
      for (const { document, verdict } of batch.decided) {
        if (verdict.hold?.reason === "near_duplicate") sightings.add(document, "near_duplicate");
      }
      yield batch;
    }
  } finally {
    spool.close();
  }
}

/** Keeps the batches on disk, and in memory a sketch of each document that would be admitted. */
class DuplicateSpool {
  private readonly decided = new TemporaryFile();
  private readonly bytes = new TemporaryFile();
  private contenders: SpooledContender[] = [];
  private count = 0;

  add({ decided, bytes }: DecidedBatch): void {
    this.decided.append(Buffer.from(JSON.stringify(decided)));
    const batch = this.bytes.append(bytes);
    const signatures = new Uint16Array(decided.filter(({ likeness }) => likeness).length * SIGNATURE_LENGTH);
    let end = 0;
    for (const { verdict, likeness } of decided) {
      const number = this.count++;
      if (!likeness) continue;
      const { source, id, updatedOn } = verdict.facts;
      const {
        distrust,
        floor,
        checksum,
        shingles: [shinglesStart, shinglesEnd],
      } = likeness;
      const signature = signatures.subarray(end, (end += SIGNATURE_LENGTH));
      bytes.copy(new Uint8Array(signatures.buffer), signature.byteOffset, ...likeness.signature);
      this.contenders.push({
        source,
        id,
        updatedOn,
        distrust,
        floor,
        checksum,
        signature,
        number,
        batch,
        shinglesStart,
        shinglesEnd,
      });
    }
  }

  async *settle(): AsyncGenerator<DecidedBatch> {
    const pace = createPace();
    const matches = new Map<number, Match<Contender>>();
    const clustered = new Set<number>();
    for (const [{ number }, match] of findMatches(this.contenders, (one) => this.shinglesOf(one))) {
      if (match) matches.set(number, match);
      if (match?.isDuplicate) clustered.add(number).add(match.survivor.number);
      await pace();
    }
    this.contenders = [];
    for (let batch = 0, number = 0; batch < this.decided.count; batch++) {
      const bytes = this.bytes.read(batch);
      const decided = JSON.parse(this.decided.read(batch).toString()) as Decided[];
      for (const one of decided) {
        const { admission, likeness } = one;
        if (admission && clustered.has(number)) {
          one.verdict = withText(one.verdict, likeness?.maskedText ?? admittedOf(admission, bytes).text);
        }
        const match = matches.get(number++);
        if (match) one.verdict = withMatch(one.verdict, match);
        if (match?.isDuplicate) one.admission = undefined;
      }
      yield { decided, bytes };
      await pace();
    }
  }

  close(): void {
    this.decided.close();
    this.bytes.close();
  }

  private shinglesOf({ batch, shinglesStart, shinglesEnd }: SpooledContender): Shingles {
    const { buffer, byteOffset, length } = this.bytes.read(batch, shinglesStart, shinglesEnd);
    return new Float64Array(buffer, byteOffset, length / Float64Array.BYTES_PER_ELEMENT);
  }
}
