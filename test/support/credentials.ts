// Fake credentials, built from parts so that none stands in the repository. The same seed gives the same value.
import { createHash } from "node:crypto";

const UPPER = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
const ALPHANUMERIC = `${UPPER}${UPPER.toLowerCase()}0123456789`;

export function randomText(length: number, seed: string | number, alphabet = ALPHANUMERIC) {
  const bytes = createHash("shake256", { outputLength: length }).update(String(seed)).digest();
  return Array.from(bytes, (byte) => alphabet[byte % alphabet.length]).join("");
}

export const githubToken = (seed = 0) => ["ghp", randomText(36, `github${seed}`)].join("_");

/** An access key's id. */
export const awsKey = (seed = 0) => ["AK", "IA", randomText(16, `aws${seed}`, `${UPPER}234567`)].join("");

/** A finding only beside its label or its key's id. */
export const awsSecret = (seed = 0) => randomText(40, `aws-secret${seed}`);

export function slackToken(seed = 0) {
  const digits = (length: number) => randomText(length, `slack${seed}/${length}`, "123456789");
  return ["xoxb", digits(12), digits(13), randomText(24, `slack${seed}`)].join("-");
}

export const password = (seed = 0) => `${randomText(11, `password${seed}`)}7qZ`;

export function connectionString(seed = 0) {
  const secret = password(seed);
  return { url: ["postgres://app", `${secret}@db1.corp.internal:5432/orders`].join(":"), password: secret };
}

export function jwt(seed = 0) {
  const part = (claims: object) => Buffer.from(JSON.stringify(claims)).toString("base64url");
  return [part({ alg: "HS256", typ: "JWT" }), part({ sub: `deploy-${seed}` }), randomText(43, `jwt${seed}`)].join(".");
}

/** Signed at noon of `day`. */
export function presignedAddress(day: string, seconds: number, service = "Amz") {
  const signature = randomText(64, "presigned", "0123456789abcdef");
  const fields = { Date: `${day.replaceAll("-", "")}T120000Z`, Expires: seconds, Signature: signature };
  const query = Object.entries(fields).map(([name, value]) => `X-${service}-${name}=${value}`);
  return `https://files.corp.internal/q3.pdf?${query.join("&")}`;
}

/** A PEM block, and the lines of its body. */
export function privateKey(seed = 0, label = "RSA PRIVATE KEY") {
  const lines = Array.from({ length: 6 }, (_, line) => randomText(64, `pem${seed}/${line}`, `${ALPHANUMERIC}+/`));
  return { pem: [`-----BEGIN ${label}-----`, ...lines, `-----END ${label}-----`].join("\n"), lines };
}
