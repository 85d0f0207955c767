import { confidenceInLink } from "../links.ts";
import { isIssued } from "../placeholders.ts";
import type { Rule } from "../rule.ts";
import { pattern, START } from "./syntax.ts";

const LABEL = String.raw`(?:[A-Z\d]{2,12} ){0,3}PRIVATE KEY(?: BLOCK)?`;
const KEY_LINE = String.raw`[A-Za-z\d+/]{32}`;
/** Line breaks, and what quoting, comments and string literals put around them. */
const LINE_GAP = String.raw`[\s>"',#*|+]{1,80}`;
const ARMOR_HEADER = /\b(?:Proc-Type|DEK-Info|Version|Comment|Hash|Charset): ?(?:.*\n|\S+)/g;

/** The key's base64, without headers and whatever its lines were wrapped in. */
function keyLines(body: string): string[] {
  const bare = body.replace(ARMOR_HEADER, " ").replace(/<[^<>]{1,200}>|\\\\?[nr]/g, " ");
  return (bare.match(/[A-Za-z\d+/=]+/g) ?? []).filter((line) => !/^[+/]{1,3}$/.test(line));
}

function isWholeKey(value: string, { value: written = "" }: Record<string, string | undefined>): boolean {
  // The first line or two of a long key are the same for all, and illustrations stop there.
  const least = /\.{3}|…/.test(written) ? 200 : 60;
  return value.length >= least && !/EXAMPLE|[Xx]{12}/.test(value) && new Set(value).size > 20;
}

const pem = (label: string, body: string): string => `-----BEGIN ${label}-----\n${body}\n-----END ${label}-----`;

function isSignedToken(value: string): boolean {
  const [header = "", claims = "", ...rest] = value.split(".");
  const decode = (part: string): string => Buffer.from(part, "base64url").toString();
  const isIllustration = /"John Doe"|"sub": ?"1234567890"/.test(decode(claims));
  return /"(?:alg|typ)"/.test(decode(header)) && !isIllustration && isIssued(rest.join(""));
}

/** GitHub signs the address of each pasted image, for a few minutes. */
const IMAGE_LINK = String.raw`(?<!githubusercontent\.com/\S{1,200}[?&]jwt=)`;

const JOSE_HEADER = String.raw`eyJ(?:(?![_-]eyJ)[\w-]){12,4096}`;
const SIGNED = String.raw`\.[\w-]{3,12000}\.[\w-]{20,2048}`;
const ENCRYPTED = String.raw`\.[\w-]{0,1024}\.[\w-]{16,22}\.[\w-]{8,12000}\.[\w-]{22,43}`;

export const KEY_RULES: Rule[] = [
  {
    id: "private-key",
    keywords: ["-----begin", "begin "],
    pattern: pattern()`-{0,5}BEGIN ${LABEL}[ -]{0,6}(?=(?:(?!BEGIN |END )[^]){0,400}?${KEY_LINE})(?<value>(?:(?!BEGIN |-?END )[^]){60,16000}?)-{0,5} ?END ${LABEL}-{0,5}`,
    masksMatch: true,
    unwrap: keyLines,
    isSecret: isWholeKey,
    example: (random) => pem("OPENSSH PRIVATE KEY", `${random(70)}\n${random(70)}\n${random(22)}==`),
    counterexample: (random) => pem("RSA PRIVATE KEY", `${random(64)}\n...`),
  },
  {
    // A key that was cut short still gives its lines away.
    id: "private-key",
    keywords: ["-----begin", "begin "],
    pattern: pattern()`-{0,5}BEGIN ${LABEL}-{0,5}(?:\s{1,80}[A-Z][A-Za-z-]{3,10}: .{1,80}){0,3}(?<value>(?:${LINE_GAP}[A-Za-z\d+/]{32,4096}={0,2}(?![A-Za-z\d+/])){1,250})`,
    masksMatch: true,
    unwrap: keyLines,
    isSecret: (value, groups) => value.length >= 128 && isWholeKey(value, groups),
    example: (random) => `-----BEGIN ${"PRIVATE"} KEY-----\n${random(64)}\n${random(64)}\n${random(64)}`,
    counterexample: (random) => pem("PUBLIC KEY", `${random(64)}\n${random(64)}`),
  },
  {
    id: "jwt",
    keywords: ["eyj"],
    mayWrap: true,
    pattern: pattern()`${START}${IMAGE_LINK}(?<value>${JOSE_HEADER}(?:${ENCRYPTED}|${SIGNED}))`,
    isSecret: isSignedToken,
    confidence: (_, text, { start }) => confidenceInLink(text, start),
    example: (random) => `${Buffer.from('{"alg":"HS256"}').toString("base64url")}.eyJ${random(40)}.${random(43)}`,
    counterexample: (random) => `${Buffer.from('{"alg":"none"}').toString("base64url")}.eyJ${random(40)}.`,
  },
];
