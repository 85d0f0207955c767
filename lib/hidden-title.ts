/** What a draft is called for someone who may not see its title. */
export function hiddenTitle(number: number): string {
  return `Document ${number} (title hidden)`;
}

/** Stands for a document's id in an entry of the policy, for someone who may not see that id. */
export const HIDDEN_ID = "(hidden)";
