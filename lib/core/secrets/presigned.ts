// Whoever has a presigned S3 or Google Cloud Storage address can use it, until the time that the address itself states.
import type { Day } from "../dates.ts";
import type { Span } from "./detector.ts";
import { isIssued } from "./placeholders.ts";
import type { BareRule } from "./rule.ts";
import type { Finding } from "./types.ts";

const RULE = "presigned-url";
/** A session token in the address can take some thousands of characters. */
const REACH = 4096;
/** Notion, GitHub and others sign the address of every picture for up to an hour. */
const BRIEF_SECONDS = 3600;
const SIGNED_AT = /X-(?:Amz|Goog)-Date=(\d{4})(\d\d)(\d\d)T(\d\d)(\d\d)(\d\d)Z/i;
const LIFETIME = /X-(?:Amz|Goog)-Expires=(\d+)/i;
/** Version 2 of both services states its end, in seconds since 1970. */
const EXPIRES_AT = /[?&;]Expires=(\d+)/;
const NAMES_SIGNER = /[?&;](?:AWSAccessKeyId|GoogleAccessId)=/;
const EXAMPLE_SIGNER = /(?:Credential|AWSAccessKeyId)=\w*EXAMPLE/;
const ADDRESS_END = /[\s"'<>|]|https?:\/\//;

function addressAround(text: string, { start, end }: Span): string {
  const before = text.slice(Math.max(0, start - REACH), start);
  const [after = ""] = text.slice(end, end + REACH).split(ADDRESS_END, 1);
  return before.slice(Math.max(0, before.lastIndexOf("?"))) + after;
}

/** When the address stops working, in milliseconds since 1970. Undefined if it is brief, or lacks what it needs to work. */
function expiryOf(address: string): number | undefined {
  if (EXAMPLE_SIGNER.test(address)) return undefined;
  const [, year, month, day, hour, minute, second] = SIGNED_AT.exec(address) ?? [];
  if (!year) return NAMES_SIGNER.test(address) ? Number(EXPIRES_AT.exec(address)?.[1] ?? 0) * 1000 : undefined;
  const lifetime = Number(LIFETIME.exec(address)?.[1] ?? 0);
  if (lifetime <= BRIEF_SECONDS) return undefined;
  return Date.parse(`${year}-${month}-${day}T${hour}:${minute}:${second}Z`) + lifetime * 1000;
}

/** Such an address is made to be handed to someone, so it holds its document and does not fail the build. */
export function presignedRule(today: Day | undefined): BareRule {
  const now = today ? Date.parse(today) : 0;
  return {
    id: RULE,
    keywords: ["signature="],
    pattern: /(?<=[?&;](?:X-(?:Amz|Goog)-)?)Signature=(?<value>(?:[a-z\d+/]|%2[bf]){27,1024}(?:=|%3d){0,2})/i,
    isSecret: isIssued,
    confidence: (_, text, span) => ((expiryOf(addressAround(text, span)) ?? 0) > now ? "medium" : undefined),
  };
}

/** Whether a later scan of the same text will no longer have this finding. Such a result must not be stored for reuse. */
export const willExpire = ({ rule }: Pick<Finding, "rule">): boolean => rule === RULE;
