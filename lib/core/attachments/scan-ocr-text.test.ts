import { expect, test } from "vitest";
import * as fake from "../../../test/support/credentials.ts";
import { workspaceKey } from "../key.ts";
import { createScanner } from "../secrets/create-scanner.ts";
import { scanOcrText } from "./scan-ocr-text.ts";

const key = workspaceKey("test");
const scanner = createScanner({ key });
const scan = (text) => scanOcrText(text, "", scanner, key).map(({ rule, confidence }) => `${rule} ${confidence}`);
const body = fake.githubToken().slice(4);

test("only an exact format is of high confidence", () => {
  expect(scan(fake.githubToken())).toEqual(["github-token high"]);
});

test.each([
  ["a lost underscore", `ghp ${body}`],
  ["stray spaces", `ghp_${body.slice(0, 9)} ${body.slice(9, 20)} ${body.slice(20)}`],
  ["a lost character", `ghp_${body.slice(1)}`],
  ["a misread prefix", `qhp_${body}`],
  ["a wrapped line", `use ghp_${body.slice(0, 12)}\n\n${body.slice(12)}`],
])("a token is suspected through %s", (_, text) => {
  expect(scan(text)).toEqual(["github-token medium"]);
});

test.each([
  "Tokens start with ghp_ followed by thirty-six letters and digits in all",
  `ghp_${"x".repeat(36)}`,
  "Password requirements",
  "Password: secseees",
  "ASIA PACIFIC REGION SALES",
  "AKIAI0SF0DNN7EXAMPLE",
  "commit 9fceb02d0ae598e95dc970b74767f19372d61af8",
  "npm_config_registry npm install typescript@5.4.2 eslint@9.1.0 prettier@3.2.5",
])("%s raises nothing", (text) => {
  expect(scan(text)).toEqual([]);
});

test("a form's field is read as its label's value", () => {
  expect(scan(`Password | ${fake.password()} ]`)).toEqual([expect.stringMatching(/ medium$/)]);
});
