import { rememberLast } from "../remember-last.ts";

const GITHUB = /^github\//i;

export function isWildcard(name: string): boolean {
  return name.includes("*");
}

export function isGitHubSource(name: string): boolean {
  return GITHUB.test(name);
}

/** What source names are compared by. They are exact, except GitHub's, which ignores letter case itself. */
export const sourceKey = rememberLast((name): string => {
  const composed = name.normalize("NFC");
  return isGitHubSource(name) ? composed.toLowerCase() : composed;
});

/** In a wildcard row's name, `*` stands for any text, slashes included. */
export function matchesWildcard(wildcard: string, name: string): boolean {
  const [first = "", ...rest] = wildcard.toLowerCase().split("*");
  const last = rest.pop() ?? "";
  const subject = name.toLowerCase();
  if (!subject.startsWith(first)) return false;
  let position = first.length;
  for (const part of rest) {
    const found = subject.indexOf(part, position);
    if (found < 0) return false;
    position = found + part.length;
  }
  return subject.slice(position).endsWith(last);
}
