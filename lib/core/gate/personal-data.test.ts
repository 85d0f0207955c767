import { hash } from "node:crypto";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { policyText, TODAY } from "../../../test/support/check.ts";
import { githubToken } from "../../../test/support/credentials.ts";
import { idOfText } from "../documents/document-ids.ts";
import { mergeChunks } from "../documents/merge-chunks.ts";
import { workspaceKey } from "../key.ts";
import { erasureHash } from "../personal/erasures.ts";
import { rowLoosenings } from "../policy/loosenings.ts";
import { policySchema } from "../policy/schema.ts";
import { showingOf } from "../run/run-entry.ts";
import { toRunEntry } from "../run/to-run-entry.ts";
import { createScanner } from "../secrets/create-scanner.ts";
import { createConversationProjector } from "../trust/project-conversation.ts";
import { applyEdits } from "../trust/sanitizer/edits.ts";
import { createGate } from "./create-gate.ts";

const key = workspaceKey("test");
const CARD = ["4539", "1488", "0343", "6467"].join(" ");
const EMAIL = "maria.garcia@fastmail.com";
const policyOf = (row = {}, more = {}) =>
  policySchema.parse({
    ...JSON.parse(policyText({ help: row, "github/acme/widget": row })),
    roster: [{ login: "sam", tier: "owner" }],
    ...more,
  });
const decide = (document, row?, more?) =>
  createGate({ policy: policyOf(row, more), today: TODAY, key }).decide(document);
const page = (more) => ({
  id: "a.md",
  source: "help",
  status: "published",
  markers: [],
  metadata: {},
  text: "Hi",
  ...more,
});
const ticket = (question, answer, more?) =>
  page({
    text: "",
    isTicket: true,
    people: [
      { name: "Maria Garcia", email: EMAIL },
      { name: "Sam Okafor", isStaff: true },
    ],
    posts: [
      { at: "body", text: question, author: { login: "mg1984" } },
      { at: "comment:1", text: answer, author: { login: "sam" } },
    ],
    ...more,
  });
const chunked = (texts) => mergeChunks(texts.map((text) => page({ text, chunks: [{ id: null, text, metadata: {} }] })));

describe("by default", () => {
  test("a page loses its card and keeps its email address, and is nobody's task", () => {
    const verdict = decide(page({ text: `Refund ${CARD} and tell ${EMAIL}.` }));
    expect(verdict.admitted.text).toBe(`Refund [PERSONAL: card] and tell ${EMAIL}.`);
    expect(verdict.personalData).toEqual({ card: 1 });
    expect(verdict.disclosure.posts).toMatchObject([{ raw: verdict.admitted.text, edits: [] }]);
    expect(showingOf(toRunEntry(verdict))).toBe("admitted");
  });

  test("a ticket loses the customer's values wherever they are repeated, and keeps the agent's", () => {
    const question = "Hi Sam,\nI live at 14 Birchwood Avenue. Call me on +44 20 7946 0958.";
    const answer = `Hi Maria, we sent it to 14 Birchwood Avenue and ${EMAIL} (02079460958). Or ask ops@acme.com.\n\nSam Okafor`;
    const verdict = decide(ticket(question, answer));
    expect(JSON.stringify(verdict)).not.toMatch(/maria|garcia|birchwood|7946|mg1984/i);
    for (const kept of ["Hi Sam", "ops@acme.com", "Sam Okafor"]) expect(verdict.admitted.text).toContain(kept);
  });
});

test("kept values survive the masks and the projection", () => {
  const keep_personal_data = ["acme.com", "+1 415 555 2671"];
  const question = "I wrote to support@acme.com and called (415) 555-2671. [Mail](mailto:help@acme.com?cc=x@evil.io)";
  const { text } = decide(ticket(question, "Sorry."), { keep_personal_data }).admitted;
  expect(text).toContain("I wrote to support@acme.com and called (415) 555-2671.");
  expect(text).not.toMatch(/mailto|evil/);
});

test("an erased value is masked whatever the row keeps", () => {
  const hash = erasureHash("email", EMAIL, key);
  const more = { erasures: [{ kind: "email", hash, key_id: key.id }] };
  const verdict = decide(page({ text: `Ask ${EMAIL}.` }), { keep_personal_data: [EMAIL] }, more);
  expect(verdict.admitted.text).toBe("Ask [PERSONAL: email].");
  expect(toRunEntry(verdict).erased).toEqual([hash]);
});

test("hold keeps a document out, and masks it too", () => {
  const verdict = decide(page({ title: EMAIL, text: `Ask ${EMAIL}.` }), { personal_data: { email: "hold" } });
  expect(verdict.hold).toEqual({ reason: "personal_data", detail: "this page holds personal data (1 email address)" });
  expect(JSON.stringify(verdict)).not.toContain("garcia");
});

test("a mask hides no secret, and changes no fingerprint", () => {
  const document = page({ text: `${CARD} ${githubToken()}` });
  const [masked, kept] = [decide(document), decide(document, { personal_data: { card: "keep" } })];
  expect(masked.hold.reason).toBe("secret_detected");
  expect(masked.findings).toEqual(kept.findings);
  const waiver = { source: "help", document: "a.md", key_id: key.id, reason: "A demo.", expires: "2027-03-01" };
  const waivers = [{ ...waiver, fingerprint: masked.findings[0].fingerprint }];
  expect(decide(document, {}, { waivers }).admitted.text).toBe(`[PERSONAL: card] ${githubToken()}`);
});

test("a marker becomes no link", () => {
  const text = `${EMAIL}: /x\n\n${EMAIL}(/y) and [${EMAIL}](mailto:${EMAIL})`;
  expect(
    decide(page({ text }), { personal_data: { email: "mask" } }).admitted.text.replaceAll("PERSONAL: email", "M"),
  ).toBe("[M] : /x\n\n[M] (/y) and [[M]]([M])");
});

test("ids stay apart and stable, and give nothing to guess from", () => {
  const idOf = (id, text = "Hi") => decide(page({ id, text }), { personal_data: { email: "mask" } }).admitted.id;
  expect(idOf(`from/${EMAIL}/a.md`)).toMatch(/^from\/\[PERSONAL: email\]-[\da-f]{16}\/a\.md$/);
  expect(idOf("ana@fastmail.com")).not.toBe(idOf("bo@fastmail.com"));
  expect(idOf("ana@fastmail.com", "Edited")).toBe(idOf("ana@fastmail.com"));
  expect(idOf(`refund-${CARD.replaceAll(" ", "")}.md`)).toMatch(/^refund-\[PERSONAL: card\]-[\da-f]{16}\.md$/);
  for (let last = 0; last < 10; last++) expect(idOf(`3601234567890${last}`)).toBe(`3601234567890${last}`);
  expect(idOf(idOfText(EMAIL), EMAIL)).not.toBe(idOfText(EMAIL));
});

test("a value that a comment or a splitter cuts is masked in every piece", () => {
  fc.assert(
    fc.property(fc.integer({ min: 1, max: CARD.length - 1 }), (cut) => {
      const [head, tail] = [`Charge the card ${CARD.slice(0, cut)}`, `${CARD.slice(cut)} today.`];
      const commented = decide(page({ text: `${head}<!-- note -->${tail}` }));
      expect(commented.admitted.text).toBe("Charge the card [PERSONAL: card] today.");
      const [{ raw, edits, projected }] = commented.disclosure.posts;
      expect(raw).not.toMatch(/\d/);
      expect(applyEdits(raw, edits)).toBe(projected);
      for (const texts of [
        [head, tail],
        [head, `card ${CARD} today.`],
      ]) {
        const { text, chunks } = decide(chunked(texts)).admitted;
        expect(text + chunks.map((chunk) => chunk.text).join()).not.toMatch(/\d/);
      }
    }),
    { numRuns: 30 },
  );
});

test("project masks a conversation in its own shape", () => {
  const project = createConversationProjector(policyOf(), createScanner({ key }));
  const url = "https://github.com/acme/widget/issues/1";
  const card = Number(CARD.replaceAll(" ", ""));
  const { conversation } = project({ url, title: CARD, body: `Card ${CARD}`, author: { login: "x" }, extra: { card } });
  expect(conversation).toMatchObject({ body: "Card [PERSONAL: card]", extra: { card: "[PERSONAL: card]" } });
  expect(JSON.stringify(conversation)).not.toContain("6467");
});

test.each([
  [undefined, { email: "keep" }, true],
  [{ email: "mask" }, undefined, true],
  [{ card: "hold" }, undefined, true],
  [{ email: "keep" }, undefined, false],
  [undefined, { card: "mask", name: "hold" }, false],
  [{ card: "mask" }, undefined, false],
])("from %j to %j loosens: %s", (before, after, loosens) => {
  const [was, is] = [before, after].map((personal_data) => policyOf({ personal_data }).sources.help);
  expect(rowLoosenings("help", was, is).length > 0).toBe(loosens);
});

test.each([
  [", exp 04/28 CVV 737.", ", exp # CVV #."],
  [" 12/28, cvc: 7371", " #, cvc: #"],
  ["\nExpiry date: April 2028\nThe security code is 737", "\nExpiry date: #\nThe security code is #"],
  [" 12/28/2026, order 737, export 0428", " 12/28/2026, order 737, export 0428"],
])("a masked card takes its expiry date and security code with it: %j", (rest, masked) => {
  const verdict = decide(page({ text: `My card is ${CARD}${rest}` }));
  expect(verdict.admitted.text).toBe(`My card is #${masked}`.replaceAll("#", "[PERSONAL: card]"));
  expect(verdict.personalData).toEqual({ card: 1 });
});

test.each([
  ["14 Larkspur Road, Leeds LS6 2AB", "14 Larkspur Rd, Leeds"],
  ["Flat 2, 14 Larkspur Rd", "14 Larkspur Road"],
  ["Hauptstraße 5, 10115 Berlin", "Hauptstr. 5"],
])("a customer's address %j is masked where an agent writes %j", (address, repeat) => {
  const { admitted } = decide(ticket(`I live at ${address}.`, `Sent to ${repeat}. Return it to 9 Mill Road, York.`));
  expect(admitted.text).toContain("Sent to [PERSONAL: address]. Return it to 9 Mill Road, York.");
});

test("no link is built from an id that is masked or keyed", () => {
  const row = { url_template: "https://d.example/{id}" };
  const text = `Refund ${CARD}.`;
  for (const id of [`card ${CARD}`, idOfText(text)]) {
    expect(decide(page({ id, text, derivedUrl: `https://e.example/${id}` }), row).admitted.url).toBeNull();
  }
});

test.each(["md5", "sha1", "sha224", "sha256", "sha384", "sha512"])("the %s of a masked text is keyed", (algorithm) => {
  const text = `Refund ${CARD}.`;
  const [own, other] = [hash(algorithm, text), hash(algorithm, "other")];
  const { metadata } = decide(page({ text, metadata: { own, other } })).admitted;
  expect(metadata).toMatchObject({ own: expect.stringMatching(`^(?!${own})[0-9a-f]{${own.length}}$`), other });
});

describe("a birth date", () => {
  const text = "DOB: 03/04/1985. Joined 05/06/2020.";
  const masked = "DOB: [PERSONAL: birth_date]. Joined 05/06/2020.";

  test.each([
    [undefined, text],
    [{ birth_date: "mask" }, masked],
    [{ name: "mask" }, masked],
    [{ name: "mask", birth_date: "keep" }, text],
  ])("in a page follows the row %j", (personal_data, expected) => {
    expect(decide(page({ text }), { personal_data }).admitted.text).toBe(expected);
  });

  test("is masked in a ticket, also where it is repeated in other words", () => {
    const verdict = decide(ticket(text, "I see April 3, 1985, and an order of May 6, 2020."));
    expect(verdict.admitted.text).toContain(masked);
    expect(verdict.admitted.text).toContain("I see [PERSONAL: birth_date], and an order of May 6, 2020.");
    expect(verdict.personalData.birth_date).toBe(1);
  });

  test("is masked where it answers an agent's question", () => {
    const textAfter = (question) => {
      const document = ticket("I am locked out.", question);
      const reply = { ...document.posts[0], at: "comment:2", text: "Sure, it's 03/04/1985. I joined on 05/06/2020." };
      return decide({ ...document, posts: [...document.posts, reply] }).admitted.text;
    };
    expect(textAfter("What is your date of birth?")).toContain("it's [PERSONAL: birth_date]. I joined on 05/06/2020.");
    expect(textAfter("Your date of birth is 4 May 1986. Correct?")).toContain("it's [PERSONAL: birth_date]. I joined");
    expect(textAfter("When was the house built?")).toContain("it's 03/04/1985.");
  });
});

describe("what only an agent wrote", () => {
  const VALUES = {
    address: "14 Larkspur Road, Leeds LS6 2AB",
    phone: "+44 20 7946 0958",
    email: "mg@larkspur.co.uk",
    bank_account: "GB94 BARC 1020 1530 0934 59",
    birth_date: "3 April 1985",
    name: "Priya Raman",
  };
  const filled = (form) => form.replace(/\{(\w+)\}/g, (_, kind) => VALUES[kind]);
  const admitted = (form, row?) => decide(ticket("Where is my order?", filled(form)), row).admitted.text;

  test.each([
    "Your address is {address}.",
    "The address we have on file is {address}.",
    "We have {phone} on file.",
    "I have updated your shipping address to {address}.",
    "Your parcel was delivered to {address}.",
    "We'll send a replacement to {address}.",
    "**Shipping address:**\n\n{address}",
    "Is {address} still your address?",
    "I tried to call you on {phone}.",
    "I will call you back tomorrow at {phone}.",
    "Your mobile number ({phone}) is verified.",
    "The customer's phone: {phone}",
    "I sent the reset link to {email}.",
    "The email on your account is {email}.",
    "We refunded 20 EUR to {bank_account}.",
    "Your date of birth is {birth_date}.",
    "Your details:\nDate of birth: {birth_date}\nPhone: {phone}\nAddress: {address}",
    "Hi {name},\n\nit is on its way.",
    "The name on your account is {name}.",
    "Ihre Lieferadresse lautet {address}.",
    "Wir haben das Paket an {address} geschickt.",
    "Votre numéro de téléphone est {phone}.",
    "Su pedido fue enviado a {address}.",
  ])("is masked where it is the customer's: %j", (form) => {
    expect(admitted(form)).toContain(form.replace(/\{(\w+)\}/g, "[PERSONAL: $1]"));
  });

  test.each([
    "Thanks,\n{name}\nYour support team\nPhone: {phone}\n{email}\n{address}",
    "Thanks, {name}",
    "Call us on {phone} about your order.",
    "You can reach me at {phone}.",
    "Your account manager's number is {phone}.",
    "Please send your address to {email}.",
    "Send your parcel to {address}.",
    "Forms must be sent to {address}.",
    "It was delivered to our warehouse at {address}.",
    "Our billing address is {address}.",
    "The mail that you sent to {email} has arrived.",
    "I have sent your request to billing@acme.com.",
    "Please pay to {bank_account}.",
    "Sie erreichen uns unter {phone}.",
    "Bitte rufen Sie unter {phone} an.",
  ])("stays where it is the company's: %j", (form) => {
    expect(admitted(form)).toContain(filled(form));
  });

  test("stays if the row keeps it, and outside a ticket", () => {
    const form = "Your address is {address}.";
    expect(admitted(form, { personal_data: { address: "keep" } })).toContain(filled(form));
    expect(decide(page({ text: filled(form) })).admitted.text).toBe(filled(form));
  });
});

describe("a card that is not written as one number", () => {
  const body = (card) => btoa(JSON.stringify({ amount: 12, number: card.replaceAll(" ", "") }));
  const admitted = (text, row?) => decide(page({ text }), row).admitted.text;

  test("is masked in base64, and where the page repeats it", () => {
    const text = `The body was ${body(CARD)} for order ${CARD}.`;
    expect(admitted(text)).toBe("The body was [PERSONAL: card] for order [PERSONAL: card].");
    expect(admitted(text, { keep_personal_data: [CARD] })).toBe(text);
  });

  test("is masked in base64 of base64", () => {
    expect(admitted(`The body was ${btoa(body(CARD))}.`)).toBe("The body was [PERSONAL: card].");
  });

  test("stays in base64 if it is a test card", () => {
    const text = `The body was ${body("4242".repeat(4))}.`;
    expect(admitted(text)).toBe(text);
  });

  test("is masked in each of its cells", () => {
    expect(admitted(`| Card | ${CARD.replaceAll(" ", " | ")} |`)).toBe(`| Card |${" [PERSONAL: card] |".repeat(4)}`);
  });
});
