import { createHmac, timingSafeEqual } from "node:crypto";

export function verify(headers, body, secret) {
  const timestamp = headers["x-corpusgate-timestamp"];
  const digest = createHmac("sha256", secret).update(`v0:${timestamp}:${body}`).digest("hex");
  const expected = Buffer.from(`v0=${digest}`);
  const given = Buffer.from(headers["x-corpusgate-signature"] ?? "");
  const recent = Math.abs(Date.now() / 1000 - Number(timestamp)) < 300;
  return recent && given.length === expected.length && timingSafeEqual(given, expected);
}
