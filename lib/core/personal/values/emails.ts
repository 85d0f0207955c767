import topLevelDomains from "tlds" with { type: "json" };
import { matchAt } from "../../trust/sanitizer/spans.ts";
import type { PersonalMatch } from "../types.ts";
import { passagesOf, type FoldedPassage } from "./passages.ts";

const PROVIDERS = "gmail|googlemail|hotmail|outlook|yahoo|icloud|aol|gmx|protonmail|proton";
const ANCHOR = new RegExp(
  String.raw`[@\uff20]|%(?:25)?40|&(?:#0?64|#x40|commat);|\\u0040|[[({<_-] ?at ?\\?[\])}>_-]| at (?:${PROVIDERS}|[\w-]{1,63} [[({]?dot\b|[\w-]{1,63}\.(?:com|org|net|edu|co|de)\b)`,
  "gi",
);
const MARGIN = 160;

// Chinese and Japanese put no space between an address and the words around it, so their letters are no part of one.
const LETTER = String.raw`a-z\d\u00c0-\u00d6\u00d8-\u00f6\u00f8-\u024f\u0300-\u052f\u1e00-\u1eff`;
const spelled = (word: string): string => String.raw` ?[[({<] ?${word} ?[\])}>] ?| ${word} |_${word}_| -${word}- `;
const AT = new RegExp(String.raw`@(?:\r?\n[ >]{0,4})?| @ |${spelled("at")}| ?[[(]@[\])] ?`, "gi");
const DOT = String.raw`${spelled("dot")}| ?[[(]\.[\])] ?`;
const SPELLED_DOT = new RegExp(DOT, "gi");
const NAME = `[${LETTER}](?:[${LETTER}-]{0,61}[${LETTER}])?`;
const DOMAIN = new RegExp(String.raw`${NAME}(?:(?:\.|${DOT}|\.\r?\n(?=(?:com|org|net)\b))${NAME}){1,8}`, "iy");
const MAILBOX = new RegExp(
  String.raw`(?<=((?:[${LETTER}_+-]{1,30}(?:${DOT})){0,3}[${LETTER}_](?:[${LETTER}_+%-]|[.'’](?!\.)){0,63}))`,
  "iy",
);

const ENDINGS = new Set([...topLevelDomains, "example", "test", "invalid", "local", "internal", "corp", "lan"]);
const PROVIDER = new RegExp(String.raw`^(?:${PROVIDERS})\.`);
/** `logo@2x.png`, `react@19.x` and `getty@tty1.service`, but not a mistyped `ana@acme.con`. */
const FILE_OR_VERSION = /^v?\d+x?\.|\.(?:png|jpe?g|gif|svg|webp|avif|[cm]?[jt]sx?|css|json|ya?ml|html?|txt|service)$/;
const LOGIN_BEFORE = /(?::\/\/(?:[^\s/@,;|"]*:)?|(?:^|\s)@|\b(?:ssh|scp|sftp) (?:-\w \S+ )*)$/;
const ASKS_TO_WRITE = /(?:mail|write|reach|contact).{0,20}$/i;
const PATH_AFTER = /^:(?:[\w.~-]*\/|~)/;
/** The words that come before "at" in an ordinary sentence. */
const NO_MAILBOX =
  /^(?:me|us|you|him|her|them|it|is|are|was|be|or|and|look|looking|here|there|online|available|found|more|out|up|in|site|website|account|address|e?mail|work|works|working|meet)$/i;

/** Whether an address is at a provider of private mailboxes. */
export const isPrivateMailbox = (address: string): boolean => PROVIDER.test(address.split("@").at(-1) ?? "");

export function emailKey(address: string): string {
  return address.normalize().toLowerCase().replaceAll("’", "'");
}

const withDots = (written: string): string => emailKey(written.replace(SPELLED_DOT, ".").replace(/\r?\n/, ""));
const hasKnownEnding = (domain: string): boolean =>
  ENDINGS.has(domain.slice(domain.lastIndexOf(".") + 1)) || /\.xn--[\w-]+$/.test(domain);

/** Leaves out a word that follows with no space, as in "ana@acme.com.Thanks" or "ana@acme.com-she said". */
function domainAt(text: string, offset: number): string | undefined {
  DOMAIN.lastIndex = offset;
  const written = DOMAIN.exec(text)?.[0];
  if (written === undefined) return undefined;
  const isWhole = hasKnownEnding(withDots(written)) && !/\.(?:com|org|net)\.[A-Z][a-z]+$/.test(written);
  const shorter = written.replace(/\.[^.]+$|-[^.]*$/, (rest) => /^\.[^.-]+(?=-)/.exec(rest)?.[0] ?? "");
  return !isWhole && shorter.includes(".") && hasKnownEnding(withDots(shorter)) ? shorter : written;
}

function isAddress(mailbox: string, at: string, domain: string, writtenDomain: string, before: string): boolean {
  if (domain.endsWith(".calendar.google.com")) return false;
  const isKnown = hasKnownEnding(domain);
  if (at === "@")
    return isKnown
      ? !/^\dx\.|^v?\d+\.\d+\./.test(domain)
      : /\.[a-z]{2,4}$/.test(domain) && !FILE_OR_VERSION.test(domain);
  if (!isKnown || (/^_/.test(at) && !/_dot_/i.test(writtenDomain))) return false;
  if (at === " @ ") return !NO_MAILBOX.test(mailbox) && /\.(?:com|org|net|edu|gov|[a-z]{2})$/.test(writtenDomain);
  if (at.toLowerCase() !== " at ") return true;
  if (NO_MAILBOX.test(mailbox)) return false;
  return (
    PROVIDER.test(domain) || /\Wdot\W/i.test(writtenDomain) || (/[._\d]/.test(mailbox) && ASKS_TO_WRITE.test(before))
  );
}

function findInPassage({ text, locate }: FoldedPassage): PersonalMatch[] {
  const matches: PersonalMatch[] = [];
  let taken = 0;
  for (const { 0: at, index } of text.matchAll(AT)) {
    const writtenDomain = index < taken ? undefined : domainAt(text, index + at.length);
    if (writtenDomain === undefined) continue;
    const end = index + at.length + writtenDomain.length;
    MAILBOX.lastIndex = index;
    let mailbox = MAILBOX.exec(text)?.[1] ?? "";
    if (index - mailbox.length < taken) mailbox = text.slice(taken, index).replace(/^\W+/, "");
    // Underscores on both sides are emphasis.
    if (/^[.,]?_/.test(text.slice(end, end + 2))) mailbox = mailbox.replace(/^_+/, "");
    const start = index - mailbox.length;
    const domain = withDots(writtenDomain);
    const before = text.slice(Math.max(0, start - 60), start);
    if (mailbox === "" || mailbox === "git" || !isAddress(mailbox, at, domain, writtenDomain, before)) continue;
    if (LOGIN_BEFORE.test(before) || PATH_AFTER.test(text.slice(end, end + 40))) continue;
    matches.push({ kind: "email", value: `${withDots(mailbox)}@${domain}`, ...locate(start, end) });
    taken = end;
  }
  return matches;
}

/** Email addresses, also where they are spelled out as "ana at example dot com". Sorted, and not overlapping. */
export function findEmails(text: string): PersonalMatch[] {
  return passagesOf(text, (from) => matchAt(ANCHOR, text, from), MARGIN).flatMap(findInPassage);
}
