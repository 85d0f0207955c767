import { describe, expect, it } from "vitest";
import { findValues, valueKeys } from "./find-values.ts";
import { PERSONAL_KINDS } from "./types.ts";

const ALL = new Set(PERSONAL_KINDS);
const DEFAULTS = new Set(["card", "national_id"]);
const found = (text, kinds = ALL) =>
  findValues(text, kinds).map(({ kind, start, end }) => [kind, text.slice(start, end)]);

/** Each line marks its values as «value». */
function expectMarked(kind, line) {
  const values = [...line.matchAll(/«([^»]*)»/g)].map(([, value]) => [kind, value]);
  expect(found(line.replace(/[«»]/g, ""))).toEqual(values);
}

// The numbers are invented, with check digits that agree.
const GROUPS = ["4929", "1837", "5502", "6410"];
const card = (separator = " ") => GROUPS.join(separator);
const fullWidth = (text) => text.replace(/[!-~]/g, (each) => String.fromCharCode(each.charCodeAt(0) + 0xfee0));
const IBAN = "DE44 5001 0517 5407 3249 31";

describe("findValues", () => {
  it.each([
    ...["", " ", "-", ".", "\u00a0", "  ", " - ", "\u2013", "\\-", "%20", "&nbsp;", "** **", "+"].map(
      (separator) => `Please use «${card(separator)}».`,
    ),
    `カードは«${fullWidth(card("-"))}»です`,
    "It is «4929 1837\n> 5502 6410», thanks",
    "It is «49291837\n55026410», thanks",
    `**«${card()}»** and _«${card()}»_`,
    `«${card()}» 12/29 123`,
    `«${card()}» 1229`,
    `«${card("")}»/12/29`,
    `{"cardNumber":"«${card("")}»","note":"x\\n«${card("")}»"}`,
    `2027-01-15 10:30:00 «${card("")}» declined pan=«${card("")}»`,
    `17,«${card("")}»,ok`,
    `«${card()}»\n«${card()}»`,
    `About my order\n«${card()}»`,
    `https://example.com/issues/12\n«${card()}»`,
    `«${card()}» «${card()}»`,
    `card#«${card("")}»`,
    `| Card number | «${card(" | ")}» |`,
    `| Year | Card | | | |\n|-|-|-|-|-|\n| 2031 | «${card(" | ")}» |`,
    `name,card,,,\nAna,«${card(",")}»`,
    `<tr><td>Visa</td><td>«${card("</td><td>")}»</td></tr>`,
    "My credit card number is «4929 1837 5502 6411»",
  ])("finds the card in %j", (line) => expectMarked("card", line));

  it.each([
    `Send it to «${IBAN}» by Friday`,
    `iban:«${IBAN.toLowerCase().replaceAll(" ", "")}».`,
    "«GB33 BUKB 2020\n1555 5555 55» is mine",
    "«NL91-ABNA-0417-1643-00»",
    "Routing number «021000021», account «4839201756».",
    "Sort code: «20-45-67» «48392017»",
    "Account: «4839201756» Routing: «021000021»",
    "BSB «062-000», Acct. No. «1093 8274»",
    "Kontonummer: «5407324931», BLZ «500 105 17»",
    "| Name | Account number |\n|---|---|\n| Ana | «48392017» |\n| Bo | «59403128» |",
  ])("finds the bank account in %j", (line) => expectMarked("bank_account", line));

  it.each([
    "It is «536-22-8741».",
    "my ssn is «536228741», and hers is «536 22 8742»",
    "S.S.N. «536228741»",
    "«536228741» is my social security number",
    "ITIN «912-70-4831»",
    "SIN: «130 692 544»",
    "«JG 10 37 59 A» and NI number «jg103759a»",
    "Meine Steuer-ID lautet «86 095 742 719»",
    "«15 070649 C 103»",
    "«2 95 10 99 126 111 93»",
    "«54362315K», NIE «x-2482300-w»",
    "«rccmnl83s18d969h»",
    "Mijn BSN is «2349.15.262»",
    "Mój PESEL to «85071204833»",
    "«880320-0016»",
    "«151086 95088»",
    "CPR-nr. «211062-5629»",
    "«131052-308T»",
    "«390.533.447-05»",
    "«BOXW310820HNERXN09»",
    "Aadhaar card number «2341 2341 2346», PAN «ACUPA7085R»",
    "身份证号码是«360426199101010071»。",
    `マイナンバーは«${fullWidth("4839-2017-5612")}»です`,
    "«971013-1019902»",
    "My Number: «6214 9832 0257»",
    "ID: «390.533.447-05», passport «FA 4839201»",
    "https://example.com/ssn/«536-22-8741»?other=«536-22-8742»",
    "Medicare number «1EG4-TE5-MK72», Steuernummer «21/815/08150»",
    "RUT «12.531.909-2», CUIL «20-26756539-3», СНИЛС «112-233-445 95»",
    "my driver's license number is «2270-66-1551»",
    "TFN «876 543 210»",
    "Passport no. «C01X00T47», driver's license: «D483-9201-7561»",
    "name,ssn,city\nAna,«536228741»,Reno\nBo,«536228742»,Elko",
    "| Order | SSN |\n| - | - |\n| 536228741 | «536228742» |",
  ])("finds the national id in %j", (line) => expectMarked("national_id", line));

  it.each([
    "Write to «ana.b+x@mail.example.org».",
    "[«ana@example.org»](mailto:«ana@example.org»?subject=Hi)",
    "**«ana\\_b@example.org»**, _«bo@example.org»_ and '«o'neil@example.ie»'",
    "https://example.com/u?email=«ana%2Bx%40example.org»&x=1",
    '{"body":"Hi\\n«ana\\u0040example.org»\\nBye"}',
    "«ana dot b at example dot co dot uk», «bo [at] example [dot] com», «cy(at)example.de», «di at gmail.com»",
    `请联系«${fullWidth("ana@example.cn")}»谢谢`,
    "«jürgen@müller.de»;«bo@acme.con»",
    "Use «ana@example.com».Thanks",
    "My email is «ana.b at example.com»",
    "«4155550132@example.com»",
  ])("finds the email address in %j", (line) => expectMarked("email", line));

  it.each([
    "Ring «+44 (0)20 7946 0958».",
    "«(415) 555-0132 ext. 12», «415.555.0132» or «1-800-555-0199»",
    "(«020 7946 0958») 24 hours a day",
    "Call «020 7946 0958» 24/7",
    "[«+1 415 555 0132»](tel:«%2B14155550132»)",
    "«0049 30 901820» / «030/9018200»",
    "«06.12.34.56.78», «612 34 56 78», «98765 43210», «(11) 91234-5678», «138 0013 8000»",
    `電話：«${fullWidth("090-1234-5678")}»`,
    '{"phone_number": "«4155550132»"}',
    "«+49 30 901820»\n10115 Berlin",
    "Try «(+358) 40 1234567»",
    "OTP not coming on «9906968603»",
    "Thanks\nMaria Ruiz\n«4156672671»",
    "M: «555-0132»",
    "Ana Ruiz\nHead of Product\n«(415) 555-0132»",
    "https://wa.me/«447911123456»",
    "Ask Social Security at «1-800-772-1213»",
  ])("finds the phone number in %j", (line) => expectMarked("phone", line));

  it.each([
    "Test with card 4242 4242 4242 4242 123, 4111111111111111, 3782 822463 10005 or 4000 0027 6000 3184",
    "SSN 123-45-6789, 078-05-1120, 000-00-0000, NINO QQ123456C, DNI 12345678Z, CPF 123.456.789-09",
    `Order ${card("")}, tracking number ${card()}, "id": ${card("")}`,
    `0.${card("")} /runs/${card("")} a${card("")}f 9400 ${card()} 12`,
    "4929 1837 5502 6411",
    `| Sales | ${card(" | ")} |`,
    `| Graphics card | ${card(" | ")} |`,
    `| Method | Q1 | Q2 | Q3 | Q4 |\n|-|-|-|-|-|\n| Visa | ${card(" | ")} |`,
    "| Card | 4929 | 1837 | 5502 | 6411 |",
    "2027-01-15 10:30:00 and 01-02-2027 1030, 1700000000.123456 or 1700000000123",
    "order 4155550132, INV-415-555-0132, part 536-22-8741, 536228741",
    "192.168.100.200, 1 234 567 890, 37.774929, -122.419416, v10.0.19045.3803",
    "550e8400-1234-5678-9012-446655440000 175928847299117063",
    "M 12 24 36 48 10 20 30 40 L 536 22 8741 20 z",
    "Boston, MA 02134-1234, called at 1700000000",
    "## 4.6.1 2018-03-06, now + 7 * 24 * 60 * 60 * 1000, how_to_work_at_acme.md",
    "We reached 10 000 000 users. Mobile 2023-2024 sales",
    '{"ts":"2024-05-14T20:27:11.085646Z"}, after 11.085646Z',
    "Tracking Details\n4156672671",
    "We sent messages to 1 250 312 users",
    "AWS account number 483920175612",
    "logo@2x.png, react@19.1.0, git@example.org:acme/app, https://me:x@example.org/, ssh me@example.org",
    "Look at example dot com, or the docs at example.com",
  ])("finds nothing in %j", (text) => expect(found(text)).toEqual([]));

  it("finds only the kinds that it is asked for, and no card inside an IBAN", () => {
    expect(found(`${IBAN}, ana@example.org, ${card()}`, DEFAULTS)).toEqual([["card", card()]]);
    expect(found(`AT38 ${card()}`, DEFAULTS)).toEqual([]);
  });
});

describe("valueKeys", () => {
  it.each([
    ["card", card("-"), card("\u00a0")],
    ["bank_account", IBAN.toLowerCase(), IBAN.replaceAll(" ", "")],
    ["national_id", "536228741", "536-22-8741"],
    ["email", " Ana_B@Example.org", "ana\\_b at example dot org"],
    ["phone", "+44 20 7946 0958", "020 7946 0958"],
    ["phone", "020 7946 0958", "0044 (0)20 7946 0958"],
    ["phone", "+44 20 7946 0958", "tel:442079460958"],
    ["phone", "415-555-0132", "+1 (415) 555-0132 x12"],
    ["phone", "+14155550132", "1-415-555-0132"],
    ["phone", "+39 06 6988 4857", "06 6988 4857"],
    ["phone", "138 0013 8000", "+86 138 0013 8000"],
  ])("equates the %s %j with %j", (kind, typed, text) => {
    const [match] = findValues(text, ALL);
    expect(valueKeys(kind, typed)).toContain(match.value);
  });

  it("gives no key for what holds no value", () => expect(valueKeys("phone", "none")).toEqual([]));
});
