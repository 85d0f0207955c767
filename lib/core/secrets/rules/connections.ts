import type { Span } from "../detector.ts";
import { isRealHost } from "../hosts.ts";
import { confidenceInLink, isInApiAddress, isInSharedLink } from "../links.ts";
import { gradePassword, IN_MEETING_LINK, isOpaqueToken, isPassword } from "../placeholders.ts";
import { isPlainPassword, isSecret as isSecretOfKind } from "../prose/judge-value.ts";
import type { Rule } from "../rule.ts";
import type { Confidence } from "../types.ts";
import { AS_PASSWORD } from "./password.ts";
import { ASSIGN, HEX, pattern, quotedOrBare, SPACE, START } from "./syntax.ts";

/** Plain words count only with a real host behind them. */
function isPasswordAtHost(value: string, { user, host = "" }: Record<string, string | undefined>): boolean {
  const grade = gradePassword(value);
  return value !== user && (grade === "strong" || (grade === "weak" && isRealHost(host)));
}

/** RFC 7617: the base64 of `user:password`. Some services take a key as the user, with no password. */
export function basicPassword(encoded: string): string[] {
  const [, user = "", password = ""] = /^([ -9;-~]*):(.*)\n?$/.exec(Buffer.from(encoded, "base64").toString()) ?? [];
  return [password.length < 2 ? user : password];
}

const USER = String.raw`[^\s:/?#"'<>\x60[\]]`;
const HOST = String.raw`(?<host>[\w.-]{1,253}|[[$<{])`;
/** People do not encode the passwords that they paste. Digits before a slash are a port. */
const URL_PASSWORD = String.raw`(?!(?:\d{1,5}|\w{0,20}(?:port|PORT))[/?#,;)|'\]\\]|[$<{][^\s@]{0,40}[/?])(?<value>(?:(?!://|\\n)[^\s"<>\x60]){1,256}?)(?<!/)@(?![^\s/?@"'<>\x60|]{0,128}@)`;
const CONNECTION_KEY = String.raw`\b(?:jdbc:|(?:server|data source|host|hostname|database|dbname|initial catalog|user id|uid|user|username|dsn|driver|databasename) ?=)`;
const SETTINGS = String.raw`(?:(?!password|pwd|\\n).){0,300}?`;
const TOKEN = String.raw`(?<value>[\w.~+/|:-]{15,4096}[\w~+/-]={0,2})`;
const QUERY_VALUE = String.raw`(?<value>[\w.~+/%-]{15,2048}[\w~+/-]={0,2})`;
/** Up to the password in `: 'user:password'` and in `("user", "password")`. */
const JOINED_LOGIN = String.raw`["'*\]]{0,3} ?(?:=>|[:=,(])[ "'*\x60]{0,6}(?!(?:env|vault|file|secrets?|ssm|sha\d+|md5):)[\w.@+-]{1,64}:`;
const LOGIN_ARGUMENTS = String.raw`\( ?["'][^"'\n]{1,64}["'], ?["']`;
const NAMES_BASIC = /(?:basic[ _.-]?auth|userpwd).*$/i;
const ON_EXAMPLE_HOST = /:\/\/(?:[\w-]+\.)?example\.(?:com|org|net)[/?]\S*$/;
/** A standard, a band, or the name of a second network. */
const NETWORK_TERM = /^(?:802\.|wpa|wi-?fi)|\dGHz$|[_-](?:2\.4|[256])G$|[_-]guest\d?$/i;

/** A share link may carry the password that opens it. */
function confidenceOfParameter(value: string, text: string, span: Span): Confidence | undefined {
  const confidence = AS_PASSWORD.confidence(value, text, span);
  return confidence && isInSharedLink(text, span.start) ? "medium" : confidence;
}

function confidenceOfLogin(value: string, text: string, { start }: Span): Confidence | undefined {
  // Other kinds of `auth` also take a scope or a provider's name.
  const isBasic = NAMES_BASIC.test(text.slice(Math.max(0, start - 100), start));
  if (isPassword(value) && isSecretOfKind(value, "password", "stated")) return isBasic ? "high" : "medium";
  return isBasic && isPlainPassword(value) ? "medium" : undefined;
}

export const CONNECTION_RULES: Rule[] = [
  {
    id: "url-password",
    keywords: ["://"],
    needs: "@",
    pattern: pattern()`://(?<user>${USER}{0,128}):${URL_PASSWORD}${HOST}`,
    isSecret: isPasswordAtHost,
    example: (random) => `amqps://worker:${random(14)}@mq.corp.internal/jobs`,
    counterexample: () => "https://registry.corp.internal:8443/packages/@acme/widget",
  },
  {
    id: "url-token",
    keywords: ["://"],
    needs: "@",
    // What comes before the host of an Ethereum node is its public key.
    pattern: /(?<!enode|enrtree):\/\/(?<value>[\w-]{20,256})(?::|:x-oauth-basic)?@(?![\w.-]{0,60}sentry)[\w-]{1,63}\./,
    isSecret: isOpaqueToken,
    example: (random) => `git clone https://${random(40, HEX)}@git.corp.internal/ops/deploy.git`,
    counterexample: (random) => `https://${random(32, HEX)}@o1.ingest.sentry.io/42`,
  },
  {
    id: "url-token",
    keywords: ["key=", "token=", "secret="],
    // A bare `token` on an image or a badge is meant to be published.
    pattern: pattern(
      "i",
    )`(?:key|token|secret)=(?<=(?:[?&]|&(?:amp|#38);)(?:(?:api|access|auth|private|refresh|client|secret|subscription)[_-]?[a-z]{3,6}|(?<=://\S{1,400}?)(?:token|secret))=)(?<!(?:\.(?:svg|png|jpe?g|gif)\?|alt=media&(?:amp;)?)token=)${QUERY_VALUE}`,
    isSecret: isOpaqueToken,
    confidence: (_, text, { start }) => confidenceInLink(text, start),
    example: (random) => `https://bi.corp.internal/export?format=csv&access_token=${random(32)}`,
    counterexample: (random) => `https://api.corp.internal/items?page_token=${random(32)}`,
  },
  {
    id: "url-token",
    keywords: ["?key=", "&key="],
    pattern: pattern()`[?&]key=${QUERY_VALUE}`,
    isSecret: isOpaqueToken,
    // A `key` may as well name a record.
    confidence: (_, text, { start }) => (isInApiAddress(text, start) ? "medium" : undefined),
    example: (random) => `https://api.geocoder.io/search?key=${random(32)}`,
    counterexample: (random) => `https://sheets.corp.internal/open?key=${random(32)}`,
  },
  {
    id: "url-password",
    keywords: ["password=", "passwd=", "pwd="],
    pattern: pattern(
      "i",
    )`(?<=[?&]|&(?:amp|#38);)(?<!${IN_MEETING_LINK})(?:passw(?:or)?d|(?<=(?:jdbc|odbc):\S{1,400})pwd)=${quotedOrBare("[&|]")}`,
    isSecret: AS_PASSWORD.isSecret,
    confidence: confidenceOfParameter,
    example: (random) => `jdbc:postgresql://db1.corp.internal/hr?user=etl&password=${random(14)}&ssl=true`,
    counterexample: () => "jdbc:postgresql://db1.corp.internal/hr?user=etl&password=secret",
  },
  {
    id: "url-token",
    keywords: ["key=", "secret=", "password="],
    // Whatever the link is for and however short the value, these names hold the page. Other rules may fail it.
    pattern: pattern(
      "i",
    )`(?:key|secret|password)=(?<=\S(?:[?&#]|&(?:amp|#38);)(?:api[_-]?key|(?:client[_-]?)?secret|password)=)(?<value>[\w.~+/%!@$*^-]{7,2048}[\w~+/!@$-]={0,2})`,
    isSecret: (value) => isOpaqueToken(value) || isSecretOfKind(value, "password", "stated"),
    confidence: (value, text, { start }) =>
      isOpaqueToken(value) || !ON_EXAMPLE_HOST.test(text.slice(Math.max(0, start - 200), start)) ? "medium" : undefined,
    example: (random) => `[Deploy](https://acme.com/share?secret=${random(12)}7qZ)`,
    counterexample: () => "[Deploy](https://acme.com/share?secret=YOUR_SECRET)",
  },
  {
    id: "login-secret",
    keywords: ["wi-fi", "wifi", "wlan", "ssid"],
    needs: "/",
    // A network's name, then its password.
    pattern: pattern(
      "i",
    )`${START}(?:wi-?fi|wlan|ssid)(?:[^\n:|.]{0,30}[:|]| is)[^\n/|:]{2,40} / [*\x60]{0,2}${quotedOrBare(String.raw`\|`)}`,
    isSecret: (value) => !NETWORK_TERM.test(value) && isSecretOfKind(value, "password", "stated"),
    confidence: () => "medium",
    example: (random) => `Wi-Fi: Acme Guest / ${random(14)}7q`,
    counterexample: () => "Wi-Fi: 802.11ac / 802.11ax",
  },
  {
    id: "connection-string",
    keywords: ["password=", "password =", "pwd=", "pwd ="],
    pattern: pattern(
      "i",
    )`(?:password|pwd) ?= ?(?:(?<=(?<!&amp|&#38); ?[a-z]{3,8} ?= ?)(?<=${CONNECTION_KEY}${SETTINGS}[a-z]{3,8} ?= ?)|(?<=[ ,]password=)(?<=(?:\b(?:host|dbname)=|:63(?:79|80),)${SETTINGS}password=)|(?<=\b[a-z]{3,8}=)(?=[^\s;=]{6,128};${SETTINGS}${CONNECTION_KEY}))${quotedOrBare(String.raw`;|,[a-z]{2,30}=`)}`,
    ...AS_PASSWORD,
    example: (random) => `Data Source=sql1.corp.internal;User ID=etl;Password=${random(14)};Encrypt=true`,
    counterexample: () => "Server=myServer;User Id=myUsername;Password=myPassword1;",
  },
  {
    id: "connection-string",
    keywords: ["jdbc:oracle:", "sqlplus "],
    pattern: /(?:jdbc:oracle:[a-z]{3,4}:|sqlplus (?:-\w{1,10} )?)\w{1,64}\/(?<value>[^\s@"'`]{1,128})@/,
    ...AS_PASSWORD,
    example: (random) => `jdbc:oracle:thin:etl/${random(14)}@db1.corp.internal:1521/hr`,
    counterexample: () => "jdbc:oracle:thin:scott/tiger@localhost:1521/orcl",
  },
  {
    id: "connection-string",
    keywords: ["@tcp("],
    pattern: /@tcp\((?<=\w:(?!\/\/|\\[nr])(?<value>[^\s"'`]{1,128})@tcp\()/,
    ...AS_PASSWORD,
    // In `DSN:user:password@tcp(` the value begins at the user's name, and the page may repeat the password alone.
    unwrap: (value) => (value.includes(":") ? value.split(/(?<=:)(?=[^:]*$)/) : undefined),
    example: (random) => `etl:${random(14)}@tcp(db1.corp.internal:3306)/hr`,
    counterexample: () => "%s:%s@tcp(%s:%d)/%s",
  },
  {
    id: "basic-auth",
    keywords: ["auth:", "auth=", "auth =", 'auth"', "auth'", "auth(", "auth*", "authentication:", "userpwd"],
    pattern: pattern(
      "i",
    )`(?:auth(?:entication)?|userpwd)(?:${JOINED_LOGIN}|${LOGIN_ARGUMENTS})(?<value>[^\s:"'\x60<]{6,128}(?<![.,;)\\]))(?![\w:])`,
    isSecret: AS_PASSWORD.isSecret,
    confidence: confidenceOfLogin,
    example: (random) => `basicAuth: 'deploy:${random(14)}7qZ'`,
    counterexample: () => "basicAuth: 'username:password'",
  },
  {
    id: "authorization-header",
    keywords: ["authorization"],
    pattern: pattern("i")`authorization${ASSIGN}basic${SPACE}(?<value>[A-Za-z\d+/]{8,1024}={0,2})`,
    unwrap: basicPassword,
    isSecret: isPassword,
    example: (random) => `Authorization: Basic ${btoa(`deploy:${random(14)}`)}`,
    counterexample: () => `Authorization: Basic ${btoa("username:password")}`,
  },
  {
    id: "authorization-header",
    keywords: ["authorization"],
    pattern: pattern(
      "i",
    )`authorization${ASSIGN}(?:(?:bearer|token|api-?key|bot|oauth|ssws|splunk|[a-z-]{0,20}(?:key|token))${SPACE}(?:token=)?)?${TOKEN}`,
    // A JWT has its own rule, which knows the ones that are cut short or made up.
    isSecret: (value) => !value.startsWith("eyJ") && isOpaqueToken(value),
    example: (random) => `curl -H "Authorization: Bearer ${random(32)}" https://api.corp.internal`,
    counterexample: () => "Authorization: Bearer oauth2-access-token-for-v1",
  },
  {
    id: "api-key-header",
    keywords: ["-key", "-token", "-apikey"],
    pattern: pattern(
      "i",
    )`-(?:key|token|apikey)(?<=${START}(?:x-(?:[a-z]{2,16}-)?(?:api-?key|(?:auth|access|api|vault|consul|nomad)-token|(?:auth|access|secret|functions|rapidapi)-key)|(?:private|job|deploy|circle)-token|ocp-apim-subscription-key|(?:dd-)?api-key|dd-application-key))["'*\x60]{0,3}:[ "'*\x60]{0,6}${TOKEN}`,
    isSecret: isOpaqueToken,
    example: (random) => `X-Api-Key: ${random(32)}`,
    counterexample: (random) => `Idempotency-Key: ${random(32)}`,
  },
];
