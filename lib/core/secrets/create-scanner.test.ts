import { generateKeyPairSync } from "node:crypto";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import * as fake from "../../../test/support/credentials.ts";
import { workspaceKey } from "../key.ts";
import { createScanner, fingerprintOf } from "./create-scanner.ts";
import { SECRET_MARKER } from "./marker.ts";

const key = workspaceKey("test");
const scanner = createScanner({ key });
const scan = (text) => scanner.scan([{ at: "text", text }]);
const masked = (text) => scan(text).mask(text);
const fingerprints = (text) => scan(text).findings.map((finding) => finding.fingerprint);

const hex = (char, width) => char.charCodeAt(0).toString(16).padStart(width, "0");
const each = (spell) => (value) => value.replace(/./g, spell);
const split = (open, close) => (value) => `${value.slice(0, 5)}${open}${value.slice(5, 9)}${close}${value.slice(9)}`;
const SPELLINGS = {
  plain: (value) => value,
  entities: each((char) => `&#x${hex(char, 2)};`),
  "entities twice": each((char) => `&amp;#${char.charCodeAt(0)};`),
  "JSON escapes": each((char) => `\\u${hex(char, 4)}`),
  percents: each((char) => `%${hex(char, 2)}`),
  "percents twice": each((char) => `%25${hex(char, 2)}`),
  tags: split('<span class="hit">', "</span>"),
  emphasis: split("**", "**"),
  "invisible characters": split("\u200b", "\u{e0041}"),
  "an invisible entity": split("&shy;", "<!-- -->"),
  "full-width letters": each((char) => String.fromCharCode(char.charCodeAt(0) + 0xfee0)),
  "Cyrillic and Greek letters": each((char) => "аеорсхΑΒΕΙΚΜΟΡ"["aeopcxABEIKMOP".indexOf(char)] ?? char),
  base64: (value) => btoa(value),
  "base64 of more": (value) => btoa(`first line\nnote ${value} and so on`),
  "base64 twice": (value) => btoa(btoa(`the value is ${value}`)),
};

describe.each(Object.entries(SPELLINGS))("a value in %s", (_, spell) => {
  it("is found on its line, with the fingerprint of the plain value", () => {
    const token = fake.githubToken();
    const [fingerprint] = fingerprints(token);
    expect(scan(`One &amp; two\r\n\r\nUse ${spell(token)} here\n`).findings).toEqual([
      {
        rule: "github-token",
        confidence: "high",
        fingerprint,
        shape: expect.stringMatching(/^40 /),
        at: "text",
        line: 3,
      },
    ]);
  });

  it("is masked in another field, where nothing marks it as a secret", () => {
    const { url, password } = fake.connectionString();
    const title = `Try ${spell(password)} first`;
    const { mask } = scanner.scan([
      { at: "title", text: title },
      { at: "text", text: url },
    ]);
    expect(mask(title)).toMatch(/^Try \[SECRET: url-password\]=? first$/);
  });
});

describe("letters of another width or script", () => {
  const fullWidth = SPELLINGS["full-width letters"];

  it.each([
    ["これ（§）です", fullWidth(fake.slackToken()).replaceAll("－", "ー")],
    ["Ключ §, и всё", fake.awsKey().replace("A", "\u0410")],
    ["パスワード：§", fullWidth(fake.password().slice(-9))],
    ["Use § now", `${fake.githubToken().slice(0, -1)}\u0441`],
  ])("are masked in %j, and the words around them stay", (form, value) => {
    expect(masked(form.replace("§", value)).replace(SECRET_MARKER, "§")).toBe(form);
  });

  it.each([
    ["Пароль: §", ["Роса", "2031", "!"].join("")],
    ["Пароль: §", `${fake.password()}\u0441`],
    ["mysql -u root -p§ orders", `\u0425${fake.password()}`],
    ["密码：§，１２３", fake.password()],
  ])("leave the fingerprint of the password in %j as it is written", (form, value) => {
    expect(fingerprints(form.replace("§", value))).toEqual([fingerprintOf(value, key)]);
  });
});

describe("private keys", () => {
  const pem = generateKeyPairSync("rsa", { modulusLength: 2048 }).privateKey.export({ type: "pkcs8", format: "pem" });
  const lines = pem.trim().split("\n");

  it.each([
    ["quoted", lines.map((line) => `> ${line}`).join("\n")],
    ["indented, with CRLF", lines.map((line) => `    ${line}`).join("\r\n")],
    ["commented out", lines.map((line) => `// ${line}`).join("\n")],
    ["JSON-escaped", JSON.stringify({ private_key: pem }).replaceAll("/", "\\/")],
    ["JSON-escaped twice", JSON.stringify(JSON.stringify({ private_key: pem }))],
    ["concatenated", lines.map((line) => `"${line}\\n"`).join(" +\n")],
    ["on one line", lines.join(" ")],
    ["in paragraphs", lines.map((line) => `<p>${line}</p>`).join("")],
    ["with a disguised header", pem.replace("BEGIN ", "BEGIN&#32;")],
    ["with headers", pem.replace("\n", "\nProc-Type: 4,ENCRYPTED\nDEK-Info: AES-128-CBC,0A1B\n\n")],
    ["in wrapped base64", btoa(pem).replace(/.{76}/g, "$&\n")],
  ])("finds one that is %s, and masks all of it", (_, text) => {
    expect(fingerprints(text)).toEqual(fingerprints(pem));
    expect(masked(text).replace(SECRET_MARKER, "").length).toBeLessThan(40);
  });

  it.each(["OPENSSH PRIVATE KEY", "PGP PRIVATE KEY BLOCK", "EC PRIVATE KEY"])("finds a %s", (label) => {
    expect(masked(fake.privateKey(0, label).pem)).toBe("[SECRET: private-key]");
  });

  it("masks a line that is repeated without its header", () => {
    expect(scan(pem).mask(`It fails at ${lines[5]}.`)).toBe("It fails at [SECRET: private-key].");
  });
});

describe("context", () => {
  const password = fake.password();

  it.each([
    [`redis://:${password}@cache:6379`, password],
    [`postgres://app:p@${password}@db1/app`, `p@${password}`],
    [`postgres://app:$k${password}@5)@db1/app`, `$k${password}@5)`],
    [`postgres://app:a/${password}#1@db1/app`, `a/${password}#1`],
    [`postgres://app:${"winter"}-lantern@db1.corp.internal/app`, "winter-lantern"],
    [`mysql -h mysql.corp.internal -u root -p${password}.`, password],
    [`**mysql -p${password}**`, password],
    [`sshpass -p “${password} x” ssh host`, `${password} x`],
    [`host=db1 port=5432 password=${password} sslmode=require`, password],
    [`Password=${password};User ID=sa`, password],
    [`Server=sql1;Password=Abc(,${password};`, `Abc(,${password}`],
    [`cache:6380,password=${password},ssl=True`, password],
    [`<a href="https://x.test/${fake.githubToken()}">link</a>`, fake.githubToken()],
    [`_${fake.awsKey()}_`, fake.awsKey()],
    [`| AWS Secret Access Key | \`${fake.awsSecret()}\` |`, fake.awsSecret()],
    [`Authorization: Bearer ${fake.jwt()}`, fake.jwt()],
  ])("masks exactly the value, case %#", (text, value) => {
    expect(scan(text).findings).toHaveLength(1);
    expect(masked(text).replace(SECRET_MARKER, () => value)).toBe(text);
  });

  it.each([
    ...["$DB_PASS1", "${DB_PASS_2}", "{{.Values.pw1}}", "%DB_PW2%", "&lt;pw-2024&gt;", "%3Cpw-2024%3E", "********"],
    ...["changeme123", "P%40ssw0rd", "s3cr3t", "mySecretPassword1", "YOUR_PASSWORD", "[hidden-42]", "abc12345"],
  ])("takes %s for a placeholder", (value) => {
    expect(scan(`postgres://app:${value}@db1.corp.internal/app`).findings).toEqual([]);
  });

  it.each([
    "http://localhost:3000/users?mail=kim42@corp.internal",
    "http://host:PORT/v2/kim42@corp.internal",
    "ssh://git@git.corp.internal:2222/ops/repo.git",
    `https://private-user-images.githubusercontent.com/1/2.png?jwt=${fake.jwt()}`,
    `https://ci.corp.internal/badge.svg?token=${fake.randomText(24, 1)}`,
    "Keys start with -----BEGIN RSA PRIVATE KEY----- and, after many lines of base64 that nobody should ever read, end with -----END RSA PRIVATE KEY-----.",
    "mysql -u root | grep -pAttern123x",
  ])("raises nothing for look-alike %#", (text) => {
    expect(scan(text).findings).toEqual([]);
  });
});

describe("a scan", () => {
  it("keys its fingerprints, and keeps values out of its findings", () => {
    const fields = [{ at: "id", text: fake.slackToken() }];
    const { findings } = createScanner({ key: workspaceKey("other") }).scan(fields);
    expect(findings[0].fingerprint).not.toBe(scanner.scan(fields).findings[0].fingerprint);
    expect(JSON.stringify(findings)).not.toContain(fake.slackToken());
  });

  it("reports each secret in one run of base64", () => {
    const text = `${fake.githubToken()} ${fake.slackToken()}`;
    expect(fingerprints(btoa(text))).toEqual(fingerprints(text));
  });

  it("leaves its markers whole when a password is a word in one", () => {
    expect(masked(`ftp://kim:${"github"}@files.corp.internal ${fake.githubToken()}`)).toBe(
      "ftp://kim:[SECRET: url-password]@files.corp.internal [SECRET: github-token]",
    );
  });

  it("loses nothing where a long passage is decoded in pieces", () => {
    const tokens = Array.from({ length: 15_000 }, (_, seed) => fake.githubToken(seed));
    const text = tokens.join(",").replaceAll("_", "%5F");
    expect(fingerprints(text)).toEqual(fingerprints(tokens.join("\n")));
    expect(masked(text)).toBe(tokens.map(() => "[SECRET: github-token]").join(","));
  }, 30_000);

  it("gives an added detector the same view, findings and masking", () => {
    const detect = (text, start, matches) => {
      const end = start + 12;
      matches.push({ rule: "pin", confidence: "medium", start, end, value: text.slice(start, end), aliases: [] });
      return end;
    };
    const text = "Код%2D12345678!";
    const result = createScanner({ key, detectors: [{ keywords: ["код-"], detect }] }).scan([{ at: "text", text }]);
    expect(result.findings).toMatchObject([{ rule: "pin", confidence: "medium" }]);
    expect(result.mask(text)).toBe("[SECRET: pin]!");
  });

  it("masks any mixture so that it scans clean and stays as it is", () => {
    const { url, password } = fake.connectionString();
    const values = [fake.githubToken(), fake.awsKey(), fake.slackToken(), fake.jwt(), url, password];
    const spelled = values.flatMap((value) => Object.values(SPELLINGS).map((spell) => spell(value)));
    const glue = [" ", "\n", "=", '"', "*", "\\", "%", "<b>", "curl -u a:", "mysql -p", "://a:", "@h.io", "?password="];
    const pieces = fc.array(fc.oneof(fc.constantFrom(...spelled), fc.constantFrom(...glue)), { maxLength: 10 });
    const property = fc.property(pieces, (parts) => {
      const text = parts.join("");
      const { mask } = scan(text);
      expect(scan(mask(text)).findings).toEqual([]);
      expect(mask(mask(text))).toBe(mask(text));
      expect(mask(text)).not.toContain(fake.githubToken().slice(4));
    });
    fc.assert(property, { seed: 7, numRuns: 500 });
  });
});
