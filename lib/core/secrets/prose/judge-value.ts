import { gradePassword, isGibberish, isIssued } from "../placeholders.ts";
import { type SecretKind, ORDINARY_WORDS } from "./vocabulary.ts";

/**
 * How firmly the context ties a value to its noun. `quoted`: a sentence states it, in quotes. `stated`: it stands
 * where the secret goes. `near`: it is only close by, and must look like a secret on its own.
 */
export type Tie = "quoted" | "stated" | "near";

/** What stands around a value: a string's quotes, a table's row, or neither. */
export type Surroundings = "string" | "row" | "text";

const NOT_A_SECRET = new RegExp(
  [
    // Hashes, ciphertext and public keys.
    String.raw`^["\x27]?\$(?:\d[a-z]?|apr1|argon2\w*|scrypt|pbkdf2[\w-]*|y|ANSIBLE_VAULT)[$;]|^\{\w+\}|^(?:sha|md5|pbkdf2|scram|bcrypt|argon2)[\w-]*[:$=-]|^md5[\da-f]{32}$|^\*[\da-f]{40}$`,
    String.raw`^(?:eyJ[\w-]+\.|ssh-|ecdsa-|AAAA[BCE]|MI[IG]|MFkw|LS0t|age1|pk[_.-]|pub[_-]|0x[\da-f]{1,40}$|-----)`,
    // Addresses, paths, files, options and mentions.
    String.raw`://|^www\.|^[\w.+-]+@[\w-]+(?:\.[\w-]+)*\.[a-z]{2,}$|^(?:[\w-]+\.)+(?:com|org|net|io|dev|internal|local|corp|lan|de|txt|md|json|ya?ml|pem|key|crt|env|conf|sh|m?[jt]s|py|go|html?|png|kdbx|xlsx?|pdf|gpg|p12|jks)(?:[:/#?].*)?$`,
    String.raw`^[a-z]:\\|^(?:--?|[@#!~]|\.{0,2}/)[a-z][a-z._/-]*\d{0,2}$|^#\d+$|^[\d.]+(?::\d+|/\d+)$`,
    // Versions, dates, amounts and names of technology.
    String.raw`^[v^~]?\d+(?:\.[\dx]+)+(?:[+-][\w.]+)?$|^v\d+(?:alpha|beta)\d|^\d{1,4}[/-]\d\d?[/-]\d{1,4}(?:T[\d:.Z+-]+)?$|^\d{1,4}(?:[–-]\d+|\+)?-[a-zà-ž-]+$|^\d+(?:-\d+)?\+?(?:[a-z]{1,2}|days?|bits?|bytes?|char[a-z]*|hours?|min)$`,
    String.raw`^(?:non-|hmac-?)?(?:(?:sha|md|aes|rsa|utf|base|argon|pbkdf|oauth|tlsv?|ssl|wpa|fido|pkcs|iso|rfc|cve|fips|nist|ipv|x|ed|hs|rs|es|ecdsa|u?int|ntlmv|chacha|curve|secp|win|windows|office|auth|kep|soc|b(?=64))[ #._-]?\d|1password|2fa|k8s)[a-z\d]{0,6}(?:[/+._-][a-z\d]{1,10}){0,4}$`,
    // An option or attribute with its value, a format string, an address in Go's form, a decorator, a heading's anchor.
    String.raw`^(?:--)?[a-z][a-z.-]{3,}=["']|^%[sdvq][,"\\]|^\w+@tcp\(|^@+[a-z]+\((?:$|[){'"[]|[a-z.]+\)$)|^#[a-z\d]+(?:-[a-z\d]+){3,}$`,
    // Patterns, variables and markup.
    String.raw`\[[a-z\d]-[a-z\d]|^\^.*[$}]$|\{\d+,\d*\}|^[*&][a-z_.]+\d?$|^[a-z_.-]+==?[\w.-]+$|^(?:ctrl|cmd|alt|shift)\+|^&\w+;$|%%\w+%%|^\$[a-z][a-z_.:-]*\d?(?:$|[/:])|^\d+\^|^[\w./-]+/[\w.-]+#\d+$|^[a-z-]+-[a-z]+#\d+$|^[a-z-]+#\d{1,2}$|^/\?`,
  ].join("|"),
  "i",
);
/** A call, an index, a link or an operator. A generated password has these marks by chance. */
const CODE = /^[\w$.:>-]+[([<](?:.*[)\]>]|[a-z_.$]*|["'].*)$|\]\(|=[$<{]|::|\w\?\.\w/i;
/** A list of choices, or the rest of a table's row. */
const PARTED_BY_BARS = /^[\w-]+\|.*\|/;
/** A ticket, a constant, a member of an object or a lower-case path. */
const NAME =
  /^[A-Z]{2,10}-\d+$|^[A-Z][A-Z\d]*(?:_[A-Z\d]+)+$|^[a-z_]\w*(?:\.[a-z_]+[A-Za-z_]*\d{0,2})+!?$|^[a-z][a-z\d_.-]*(?:[/:][a-z\d_.-]+)+\/?(?:#\w+)?$/;
const UUID = /^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/i;
const PASSWORD_SYMBOL = /[!@#$%^&*?+~=£€§]/;
/** `Admin@2031` looks like a placeholder, but people do use such passwords. */
const WORD_AND_NUMBER = /^(?!Pass|Secret|Example|Test|Sample|Change)[A-Z][a-z]+[!@#$%*](?!1234|0000)\d{4}[!#$]?$/;
/** Defaults and examples that products and tutorials publish. */
const WELL_KNOWN =
  /^(?:[a-z]*(?:s[e3]cr[e3]t|p[a@4][s$5]{2}w[o0]?r?d)[a-z]*\W?(?:1|12|123|1234)?!?|T0pS3cr3t|yourStrong.*|1f2d1e2e67df|prom-operator|raspberry|wordpress|keycloak|anonymous|123e4567-.*|550e8400-.*)$/i;

const MIN_TOKEN = 16;
const MIN_UNLABELLED_TOKEN = 20;

const wordsOf = (value: string): string[] => value.match(/[A-ZÀ-ÞА-Я]?[a-zß-žа-я]+|[A-Z]+(?![a-z])/g) ?? [];
const isOrdinary = (word: string): boolean => ORDINARY_WORDS.has(word.toLowerCase());

/** Whether letters, digits and cases alternate as they do in no name. */
function isRandom(value: string): boolean {
  const changes = value.match(/[A-Za-z](?=\d)|\d(?=[A-Za-z])|[a-z](?=[A-Z](?![a-z]{2}))/g)?.length ?? 0;
  if (changes < Math.max(3, Math.min(value.length, 64) / 8)) return false;
  return wordsOf(value).filter((word) => word.length > 3 && isOrdinary(word)).length < 2;
}

/** Whether a cell holds a name such as `KerberosV5`, perhaps quoted or with the bracket that closes its list. */
export const isIdentifier = (cell: string): boolean =>
  /^\s*["']?[A-Za-z_]+(?:\d{1,2}[A-Za-z_]*)?["']?[\s)\]};]*$/.test(cell) && !isRandom(cell);

function isPin(value: string): boolean {
  if (!/^\d{4,10}[#*]?$|^\d{3,5}(?:[ -]\d{3,5}){1,3}$/.test(value)) return false;
  return !/^(\d)\1+$/.test(value) && !"01234567890 9876543210".includes(value);
}

/** Words alone, which a description or a name is made of too. */
function isPassphrase(value: string, tie: Tie): boolean {
  const words = wordsOf(value);
  if (tie === "near" || value.length < 8 || value.includes("_") || words.some(isOrdinary)) return false;
  if (!/^[A-Za-zÀ-žА-я]+(?:[.-][A-Za-zÀ-žА-я]+)*$|^[A-Za-z]{3,}(?: [a-z]{3,}| \d+){2,}!?$/.test(value)) return false;
  return words.length >= 3 || (tie === "quoted" && words.length > 0);
}

function isPassword(value: string, tie: Tie): boolean {
  if (!/[A-Za-zÀ-žА-я]/.test(value)) return tie !== "near" && value.length >= 6 && isPin(value);
  const hasDigit = /\d/.test(value);
  const hasSymbol = PASSWORD_SYMBOL.test(value);
  if (tie !== "near" && isGibberish(value)) return true;
  if (value.includes(" ") || !(hasDigit || hasSymbol || isRandom(value))) return isPassphrase(value, tie);
  const words = wordsOf(value);
  const ordinary = words.filter((word) => word.length > 1 && isOrdinary(word)).length;
  if (tie !== "near") return hasSymbol ? hasDigit || ordinary === 0 : isRandom(value) || ordinary * 2 < words.length;
  if (value.length < 8 || !hasDigit || /[/:=(),]/.test(value)) return false;
  if (ordinary === 0 && /^(?:[a-z]{4,}-){2,}[1-9]\d*$/.test(value)) return true;
  // Lower-case hex is an abbreviated hash.
  if (/^[a-z\d]+$/.test(value)) return /[g-z]/.test(value) && isRandom(value);
  return hasSymbol || (/[A-Z]/.test(value) && /[a-z]/.test(value) && (isRandom(value) || ordinary === 0));
}

function isToken(value: string, tie: Tie): boolean {
  if (value.length < (tie === "near" ? MIN_UNLABELLED_TOKEN : MIN_TOKEN) || !/^[\w+/=.~:|-]+$/.test(value))
    return false;
  if (UUID.test(value)) return tie !== "near";
  // A resource's name ends in a short random part.
  return isRandom(value) && !/^(?:[a-z]+-){2,}[a-z\d]{4,10}(?:-[a-z\d]{5})?$/.test(value);
}

/** Whether the value's punctuation is that of code, a list or a table, and not part of a password. */
function isSyntax(value: string, tie: Tie, around: Surroundings): boolean {
  const [isCode, hasBars] = [CODE.test(value), PARTED_BY_BARS.test(value)];
  if (!isCode && !hasBars) return false;
  if (tie === "near" || around === "row" || !/\d/.test(value)) return true;
  if (isCode) return around !== "string" || !isRandom(value);
  return !isRandom(value) && !(/[A-Z][a-z]/.test(value) && !wordsOf(value).some(isOrdinary));
}

/** Whether `value` is a secret of the kind that its context calls for. */
export function isSecret(value: string, kind: SecretKind, tie: Tie, around: Surroundings = "row"): boolean {
  if (kind === "pin" && isPin(value)) return tie !== "near";
  if (value.length < 6 || (kind === "key" && value.length < MIN_UNLABELLED_TOKEN)) return false;
  if (kind === "password" && tie !== "near" && /^\d+$/.test(value)) return isPin(value) && isIssued(value);
  if (!fitsKind(value, kind, tie) || NOT_A_SECRET.test(value) || WELL_KNOWN.test(value)) return false;
  if (isSyntax(value, tie, around)) return false;
  if (NAME.test(value) && !(value.length >= 2 * MIN_TOKEN && /^[\da-z]+[:.][\da-z]+$/.test(value))) return false;
  return gradePassword(value) !== "placeholder" || WORD_AND_NUMBER.test(value);
}

/** Whether a value of letters alone could be a password, and is no stand-in, name or state such as "required". */
export function isPlainPassword(value: string): boolean {
  if (!/^[A-Za-z]{8,64}$/.test(value) || WELL_KNOWN.test(value) || wordsOf(value).some(isOrdinary)) return false;
  return gradePassword(value) !== "placeholder";
}

function fitsKind(value: string, kind: SecretKind, tie: Tie): boolean {
  switch (kind) {
    case "password":
      return isPassword(value, tie);
    case "pin":
      return tie !== "near" && /[A-Za-z]/.test(value) && /\d/.test(value) && isPassword(value, tie);
    case "token":
      return isToken(value, tie) || (tie !== "near" && value.length >= 10 && isPassword(value, "near"));
    case "key":
      return tie !== "near" && !UUID.test(value) && isToken(value, tie);
    case "credential":
      // A UUID is the id under which a tool keeps one. In `user:password`, only the password is the secret.
      return (
        fitsKind(value, "login", tie) ||
        (tie !== "near" && !UUID.test(value) && !value.includes(":") && fitsKind(value, "token", tie))
      );
    case "login":
      return PASSWORD_SYMBOL.test(value) && isPassword(value, "near");
  }
}
