import { describe, expect, it } from "vitest";
import { githubToken, randomText } from "../../../test/support/credentials.ts";
import { workspaceKey } from "../key.ts";
import { createScanner } from "./create-scanner.ts";
import { SECRET_MARKER } from "./marker.ts";

const scanner = createScanner({ key: workspaceKey("test") });
const scan = (text, more?) => scanner.scan([{ at: "text", text, ...more }]);
const masked = (text) => scan(text).mask(text).replace(SECRET_MARKER, "§");
const fill = (form, value) => form.replace("§", () => value);

const [HEAD, TAIL] = [["q7Vd", "2nXw", "8R"].join(""), ["Zk", "wP"].join("")];
const MARKS = [..."|&;,)(]}#\\<>'\"`:?@*=/", "||", "&&", "|!", ";;", "'!", '"#', "\\n", "**", "@x?", "),"];

describe.each([
  "DB_PASSWORD=§",
  "password: §",
  "run it with password=§ and wait",
  "The password is §.",
  "Use § as the password",
  "Log in with admin / § today",
  "## Password\n\n§",
  "Who has the VPN password?\n§",
  "| Host | Password |\n|--|--|\n| db | § |",
  "| db | password: § |",
  "mysql -u root -p§ orders",
  "PGPASSWORD=§ psql",
  "curl -u ops:§ https://ci.corp.internal",
  "wget --password=§ https://ci.corp.internal",
  "Server=sql1;User ID=etl;Password=§;Encrypt=true",
  "jdbc:postgresql://db1/hr?user=etl&password=§&ssl=true",
  "postgres://etl:§@db1.corp.internal/hr",
  "jdbc:oracle:thin:etl/§@db1.corp.internal:1521/hr",
  "etl:§@tcp(db1:3306)/hr",
  "machine git.corp.internal login ci password §",
  "db1:5432:orders:etl:§",
  "BASIC_AUTH=ops:§",
])("in %j", (form) => {
  it("no part of a found password stays, whatever mark is in it", () => {
    const found = MARKS.map((mark) => fill(form, HEAD + mark + TAIL)).filter((text) => scan(text).findings.length > 0);
    expect(found.length).toBeGreaterThan(MARKS.length / 2);
    expect(found.filter((text) => masked(text) !== form).map((text) => `${text} => ${masked(text)}`)).toEqual([]);
  });
});

it.each([
  ['mysql -p"§" orders', '\\"'],
  ["CREATE ROLE etl PASSWORD '§';", "''"],
  ["helm upgrade --set pwd='§' redis", "'\\''"],
  ['password: "§"', '"!'],
  ['curl -u "ops:§" https://ci.corp.internal', " "],
  ["basicAuth: 'ops:§'", " "],
])("a quoted password in %j is masked past %j", (form, mark) => {
  expect(masked(fill(form, HEAD + mark + TAIL))).toBe(form);
});

it.each(["password=§", "The password is § now"])(
  "a password in %j is found though bars cut its start short",
  (form) => {
    for (const bars of ["||", "|!"]) expect(masked(fill(form, TAIL + bars + HEAD))).toBe(form);
  },
);

it.each(["DB_PASSWORD=§", "The password is §.", "Use § as the password", "Who has the VPN password?\n§"])(
  "a password in %j is masked from its start, though only its end is found",
  (form) => {
    for (const mark of ['"#', "'!", "`$", "/"]) expect(masked(fill(form, TAIL + mark + HEAD))).toBe(form);
  },
);

it.each(["?", ";", "||", ")", "'", "."])("a setting on a line of its own loses its last %j", (mark) => {
  expect(masked(`DB_PASSWORD=${HEAD}${mark}`)).toBe("DB_PASSWORD=§");
});

it.each(["Authorization: Bearer §", "X-Api-Key: §", "https://api.acme.com/v1/a?token=§&page=2"])(
  "a token in %j is masked past a mark that tokens seldom have",
  (form) => expect(masked(fill(form, `${randomText(32, 1)}$${TAIL}`))).toBe(form),
);

it.each([
  "mysql -p§ || exit 1",
  "PGPASSWORD=§; psql",
  "|Host|Password|Owner|\n|db|§|Dana|",
  "host,password,owner\ndb,§,Dana",
  '{"command":"mysql -p§","user":"ops"}',
  '{"env":"DB_PASSWORD=§\\nDB_USER=ops"}',
  "(the password is §), so log in",
  "Run `mysql -p§`, then wait",
  "<p>password: §</p><p>Ask Dana</p>",
  "password: § ![Login](data:image/png;base64,AAAA)",
  "The password is § https://wiki.corp.internal/page2",
  'curl -d "password=§&remember=1" https://app.corp.internal',
  "mount -o username=ops,password=§,vers=3.0 //files/share /mnt",
  "cat a | sort\nmysql -u root -p§ | tee log | wc -l",
  "| Host | Password | Note |\n|-|-|-|\n| db | § | use `a|b` here |",
])("what follows a password stays in %j", (form) => {
  expect(masked(fill(form, HEAD))).toBe(form);
});

it.each([
  ["password: §", " battery staple"],
  ["- **Password:** § (rotates monthly)", " battery staple"],
  ["DB_PASSWORD=§ # production", " battery"],
  ["Password: §. Ask Dana", ", Zk9"],
  ["user: ops password: § host: db1", " battery"],
  ["| db | password: § | Dana |", " battery staple"],
  ["The password is § and rotates monthly.", " Zk9!"],
  ["Server=sql1;Password=§;Encrypt=true", " battery staple"],
  ["Server=sql1;Password=§;Initial Catalog=hr", ";name=Zk"],
  ["|Host|Password|Owner|\n|-|-|-|\n|db|§|Dana|", "|battery|staple"],
  ["||Host||Password||\n|db|§|", "|battery"],
  ["| Name | Value |\n| - | - |\n| Password | § |", " | battery"],
  ["host,password,owner\ndb,§,Dana", ",battery"],
])("an unquoted password in %j is masked with its rest %j", (form, rest) => {
  expect(masked(fill(form, HEAD + rest))).toBe(form);
});

it("masks a password's field from its first word, though a later word is found", () => {
  expect(masked(`Password: correct ${HEAD} staple`)).toBe("Password: §");
});

it("leaves what follows a key of a known format", () => {
  expect(masked(`${githubToken()}||${TAIL}`)).toBe(`§||${TAIL}`);
});

it("masks the whole password where it is repeated, or cut into chunks", () => {
  const value = `${HEAD}||${TAIL}${TAIL}`;
  const text = `password=${value}`;
  const { findings, mask } = scan(text, { cuts: [text.length - 6] });
  for (const repeat of [value, value.slice(-6)]) expect(mask(`Try ${repeat}`)).toBe("Try [SECRET: assigned-secret]");
  expect(scan(`Try ${value}`, { mayRepeat: findings }).mask(`Try ${value}`)).toBe("Try [SECRET: assigned-secret]");
});

it("still reports a second secret in the same word, and keeps each fingerprint", () => {
  const other = randomText(12, 2) + "7qZ";
  const fingerprints = (text) => scan(text).findings.map(({ fingerprint }) => fingerprint);
  expect(fingerprints(`password=${HEAD}||pwd=${other}`)).toEqual(fingerprints(`password=${HEAD}\npwd=${other}`));
});

it("masks a repeat of a password whose login follows a label without a space", () => {
  expect(masked(`DSN:etl:${HEAD}@tcp(db1:3306)/hr\n\nTry ${HEAD}`)).not.toContain(HEAD);
});

it.each([
  ["mysql -u root -p§", `${TAIL}||${HEAD}`],
  ["sshpass -p § ssh bob@db", `${TAIL}||${HEAD}`],
  ["password=§", `||${HEAD}`],
  ["| user | password |\n|--|--|\n| bob | § |", `${TAIL}\\|\\|${HEAD}`],
])("finds a password with two bars in %j", (form, value) => {
  expect(masked(fill(form, value))).toBe(form);
});
