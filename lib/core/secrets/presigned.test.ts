import { expect, it } from "vitest";
import { presignedAddress, randomText } from "../../../test/support/credentials.ts";
import { workspaceKey } from "../key.ts";
import { createScanner } from "./create-scanner.ts";

const scanner = createScanner({ key: workspaceKey("test"), today: "2031-05-10" });
const scan = (text) => scanner.scan([{ at: "text", text }]);
const WEEK = 604_800;
const SIGNATURE = `${randomText(26, 1)}%2B%3D`;
const version2 = (signer, day) =>
  `https://files.corp.internal/q3.pdf?${signer}=ops&Signature=${SIGNATURE}&Expires=${Date.parse(day) / 1000}`;

it.each([
  presignedAddress("2031-05-03", WEEK),
  presignedAddress("2031-05-10", WEEK, "Goog").toLowerCase(),
  presignedAddress("2031-05-10", WEEK).replaceAll("&", "&amp;"),
  presignedAddress("2031-05-10", WEEK).replaceAll("&", "\\u0026"),
  version2("AWSAccessKeyId", "2040-01-01"),
  version2("GoogleAccessId", "2040-01-01"),
])("holds an address that still works, and masks its signature, case %#", (address) => {
  const { findings, mask } = scan(`[Report](${address})`);
  expect(findings).toMatchObject([{ rule: "presigned-url", confidence: "medium" }]);
  expect(mask(address)).toMatch(/signature=\[SECRET: presigned-url\](?:&|$)/i);
});

it.each([
  ["has expired", presignedAddress("2031-05-02", WEEK)],
  ["has expired, in version 2", version2("AWSAccessKeyId", "2031-05-09")],
  ["has expired, beside a later date", `${presignedAddress("2031-05-02", WEEK)} ?X-Amz-Date=20400101T000000Z`],
  ["has an example's key", `${presignedAddress("2031-05-10", WEEK)}&X-Amz-Credential=AKIAIOSFODNN7EXAMPLE`],
  ["lasts an hour", presignedAddress("2031-05-10", 3600)],
  ["is another service's", version2("Key-Pair-Id", "2040-01-01")],
])("passes an address that %s", (_, address) => {
  expect(scan(address).findings).toEqual([]);
});
