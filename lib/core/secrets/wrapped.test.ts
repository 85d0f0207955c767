import { expect, it } from "vitest";
import * as fake from "../../../test/support/credentials.ts";
import { workspaceKey } from "../key.ts";
import { createScanner } from "./create-scanner.ts";
import { SECRET_MARKER } from "./marker.ts";

const scanner = createScanner({ key: workspaceKey("test") });
const scan = (text) => scanner.scan([{ at: "text", text }]);
const masked = (text) => scan(text).mask(text).replace(SECRET_MARKER, "§");
const fingerprints = (text) => scan(text).findings.map(({ fingerprint }) => fingerprint);
const broken = (token, at, lineBreak = "\n") => token.slice(0, at) + lineBreak + token.slice(at);
const LONG_KEY = ["sk", "proj", fake.randomText(156, 1)].join("-");

it.each(["\n", "\r\n", "\n> > ", " \n    ", "\\\n", "=\r\n", "<br>"])(
  "a token that %j breaks anywhere after its prefix is found as itself, and masked",
  (lineBreak) => {
    for (const token of [fake.githubToken(), fake.awsKey()]) {
      for (let at = 4; at < token.length; at++) {
        const text = `Use ${broken(token, at, lineBreak)}\nThanks`;
        expect(fingerprints(text)).toEqual(fingerprints(token));
        expect(masked(text)).toBe("Use §\nThanks");
      }
    }
  },
);

it("finds a token of many lines, and masks a line that is repeated alone", () => {
  const lines = fake.jwt().match(/.{1,30}/g);
  const { findings, mask } = scan(`${lines.join("\n")}\nThanks`);
  expect(findings).toMatchObject([{ rule: "jwt", confidence: "high", line: 1 }]);
  expect(mask(`See ${lines[2]}`)).toBe("See [SECRET: jwt]");
});

it("masks the rest of a key whose first line would be a key by itself", () => {
  expect(masked(`${LONG_KEY.match(/.{1,72}/g).join("\n")}\nThanks`)).toBe("§\n§\n§\nThanks");
  expect(masked(broken(LONG_KEY, LONG_KEY.length - 3))).toBe("§");
});

it.each(["Thanks", "S3_BUCKET2=logs", "docker-compose up", "2. Restart", "sha256 sum", "us-east-1", "20310510"])(
  "leaves %j below a whole token",
  (line) => {
    for (const token of [fake.githubToken(), LONG_KEY]) {
      expect(masked(`${token}\n${line}`)).toBe(`§\n${line}`);
      expect(fingerprints(`${token}\n${line}`)).toEqual(fingerprints(token));
    }
  },
);

it("reports each token of a list", () => {
  const tokens = [LONG_KEY.slice(0, 60), fake.githubToken(1), fake.githubToken(2), fake.slackToken()];
  expect(fingerprints(tokens.join("\n"))).toEqual(tokens.flatMap(fingerprints));
});

it("does not complete an example that was cut short with the next setting's name", () => {
  const line = `token: ${fake.githubToken().slice(0, 34)}`;
  expect(fingerprints(`${line}\nusername: ops`)).toEqual(fingerprints(line));
});

it.each([
  `${fake.githubToken().slice(0, 36)}\nplease`,
  `hf_model\n${fake.randomText(28, 2)}`,
  `Since the commit below, all of our tokens begin with ghp_\n${fake.randomText(40, 3, "0123456789abcdef")}`,
  `Ids:\n${fake.githubToken().slice(0, 9)}\n${fake.randomText(40, 3, "0123456789abcdef")}`,
])("does not fail the build where the halves may be unrelated, case %#", (text) =>
  expect(scan(text).findings).toMatchObject([{ confidence: "medium" }]),
);
