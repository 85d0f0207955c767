// Draws six kinds of secret in four styles, and six ordinary screens, as clean PNG files in the machine's own fonts.
// The peer is the text scanner on the same OCR output, without loose matching.
import { Ocr } from "../../lib/attachments/ocr.ts";
import { scanOcrText } from "../../lib/core/attachments/scan-ocr-text.ts";
import { workspaceKey } from "../../lib/core/key.ts";
import { createScanner } from "../../lib/core/secrets/create-scanner.ts";
import * as fake from "../../test/support/credentials.ts";
import { screenshot } from "../../test/support/screenshots.ts";
import type { Result, ResultRow } from "../suite.ts";

const SECRETS: ((seed: number) => string[])[] = [
  (seed) => ["Copy your token now.", fake.githubToken(seed)],
  (seed) => ["Access key", fake.awsKey(seed)],
  (seed) => [`SLACK=${fake.slackToken(seed)}`],
  (seed) => [`$ psql ${fake.connectionString(seed).url}`],
  (seed) => ["Username: deploy", `Password: ${fake.password(seed)}`],
  (seed) => [`Run it with ${fake.githubToken(seed).slice(0, 18)}`, fake.githubToken(seed).slice(18)],
];
const ORDINARY = [
  ["Sign in", "Password: ••••••••", "Forgot your password?"],
  ["commit 9fceb02d0ae598e95dc970b74767f19372d61af8", "Rotate the API key"],
  ["$ export GITHUB_TOKEN=<your-token>", "$ npm install typescript@5.4.2"],
  ["Name        Token       Expires", "deploy      Active      2027-03-01"],
  ["Request 3f2b8c1e-7a44-4d0b-9c55-e1f0a6b7d982", "https://app.example.com/orders?page=2"],
  ["The password must have 12 characters.", "ASIA PACIFIC REGION"],
];
const STYLES = [
  { size: 13, dark: true, font: "monospace" },
  { size: 14, dark: false, font: "sans-serif" },
  { size: 15, dark: true, font: "sans-serif" },
  { size: 16, dark: false, font: "monospace" },
];

export default async function screenshots(): Promise<Result> {
  const key = workspaceKey("bench");
  const scanner = createScanner({ key });
  const ocr = new Ocr();

  async function flagged(name: string, texts: string[][]): Promise<ResultRow> {
    let [loosely, exactly] = [0, 0];
    for (const [index, lines] of texts.entries()) {
      const { text } = await ocr.read(await screenshot(lines, STYLES[index % STYLES.length]));
      if (scanOcrText(text, "", scanner, key).length > 0) loosely++;
      if (scanner.scan([{ at: "", text }]).findings.length > 0) exactly++;
    }
    return { name, unit: `of ${texts.length}`, figure: loosely, peer: { name: "exact matching", figure: exactly } };
  }

  const secrets = SECRETS.flatMap((lines, kind) => STYLES.map((_, style) => lines(kind * 10 + style)));
  const rows = [await flagged("Secrets caught", secrets), await flagged("False alarms", ORDINARY)];
  return { input: "generated screenshots at 13 to 16 px", rows };
}
