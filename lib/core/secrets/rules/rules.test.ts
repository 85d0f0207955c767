import { describe, expect, it } from "vitest";
import { randomText } from "../../../../test/support/credentials.ts";
import { workspaceKey } from "../../key.ts";
import { createScanner } from "../create-scanner.ts";
import { RULES } from "./index.ts";

const scanner = createScanner({ key: workspaceKey("test") });
const scan = (text) => scanner.scan([{ at: "text", text }]);

/** A source of random parts that remembers them. */
function parts(seed) {
  const made = [];
  const random = (length, alphabet) => made[made.push(randomText(length, `${seed}/${made.length}`, alphabet)) - 1];
  return { made, random };
}

describe.each(RULES.map((rule) => [`${rule.id} at ${rule.keywords[0]}`, rule]))("%s", (_, rule) => {
  it.each([
    ["as it is", (text) => text],
    ["in a sentence", (text) => `Dana said to use ${text}. Is that right?`],
    ["in a JSON string", (text) => JSON.stringify({ body: `See:\n${text}\nThanks` })],
    ["in HTML", (text) => `<pre>${text.replace(/[&"'<>]/g, (char) => `&#${char.charCodeAt(0)};`)}</pre>`],
    ["percent-encoded", (text) => `https://sso.corp.internal/?state=${encodeURIComponent(text)}`],
    ["in base64", (text) => `data: ${btoa(text)}`],
  ])("finds and masks its example %s", (_, spell) => {
    for (let seed = 0; seed < 10; seed++) {
      const { made, random } = parts(seed);
      const example = rule.example(random);
      const text = spell(example);
      const { findings, mask } = scan(text);
      const fingerprints = (list) => list.map((finding) => finding.fingerprint);
      expect(findings.map((finding) => finding.rule)).toContain(rule.id);
      expect(fingerprints(findings)).toEqual(fingerprints(scan(example).findings));
      const masked = mask(text);
      expect(made.filter((part) => part.length > 4 && masked.includes(part))).toEqual([]);
      expect(scan(masked).findings).toEqual([]);
    }
  });

  it("passes its counterexample", () => {
    expect(scan(rule.counterexample(parts(0).random)).findings).toEqual([]);
  });
});
