export type Tally<Key extends string> = Partial<Record<Key, number>>;

export function tallyOf<Key extends string>(keys: Key[]): Tally<Key> {
  const tally: Tally<Key> = {};
  for (const key of keys) tally[key] = (tally[key] ?? 0) + 1;
  return tally;
}

/** The sum of tallies, as the database gives them. */
export function sumTallies<Key extends string>(tallies: unknown[]): Tally<Key> {
  const sum: Tally<Key> = {};
  for (const tally of tallies as (Record<Key, number> | null)[]) {
    for (const key in tally) sum[key] = (sum[key] ?? 0) + tally[key];
  }
  return sum;
}
