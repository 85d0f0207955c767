/** What a draft is called for someone who may not see its title. */
export function hiddenTitle(number: number): string {
  return `Document ${number} (title hidden)`;
}

/** The number in what `hiddenTitle` gave. Undefined for any other text. */
export function numberOfHidden(text: string): number | undefined {
  return Number(/^Document (\d{1,9}) \(title hidden\)$/.exec(text)?.[1]) || undefined;
}

/** Stands for a document's id in an entry of the policy, for someone who may not see that id. */
export const HIDDEN_ID = "(hidden)";
