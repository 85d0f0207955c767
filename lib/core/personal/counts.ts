import { z } from "zod";
import { PERSONAL_KINDS, type PersonalCounts, type PersonalKind } from "./types.ts";

export const personalCountsSchema = z.partialRecord(z.enum(PERSONAL_KINDS), z.int().min(0));

const NOUNS: Record<PersonalKind, [one: string, many: string]> = {
  card: ["card number", "card numbers"],
  bank_account: ["bank account", "bank accounts"],
  national_id: ["national id", "national ids"],
  email: ["email address", "email addresses"],
  phone: ["phone number", "phone numbers"],
  address: ["street address", "street addresses"],
  name: ["name", "names"],
  birth_date: ["birth date", "birth dates"],
};

export function sumCounts(...all: (PersonalCounts | undefined)[]): PersonalCounts {
  const sum: PersonalCounts = {};
  for (const kind of PERSONAL_KINDS) {
    const count = all.reduce((total, counts) => total + (counts?.[kind] ?? 0), 0);
    if (count > 0) sum[kind] = count;
  }
  return sum;
}

/** Such as "1 card number, 2 names". */
export function describeCounts(counts: PersonalCounts): string {
  return PERSONAL_KINDS.flatMap((kind) => {
    const count = counts[kind];
    return count ? `${count.toLocaleString("en")} ${NOUNS[kind][count === 1 ? 0 : 1]}` : [];
  }).join(", ");
}
