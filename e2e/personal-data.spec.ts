import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { allow, call, expect, open, test } from "./support/fixtures.ts";

const SOURCE = "zendesk/acme/tickets";
const SOURCE_PAGE = `/sources/view?name=${encodeURIComponent(SOURCE)}`;
const CARD = ["4929", "1837", "5502", "6410"].join(" ");
const EMAIL = "marta.okafor@mailbox.org";
const QUESTION = `My card ${CARD} was charged twice. Call +44 20 7946 0857, or write to ${EMAIL}.`;
/** The customer's values, and the internal note. */
const PRIVATE = /marta|okafor|4929 ?1837|7946 ?0857|quokka/i;

const EXPORT = {
  users: [
    { id: 1, role: "end-user", name: "Marta Okafor", email: EMAIL },
    { id: 2, role: "agent", name: "Sam Lindqvist" },
  ],
  tickets: [
    {
      url: "https://acme.zendesk.com/api/v2/tickets/7.json",
      ...{ id: 7, subject: "Refund for Marta Okafor", description: QUESTION, status: "solved", requester_id: 1 },
      comments: [
        { id: 70, author_id: 1, public: true, body: QUESTION },
        { id: 71, author_id: 2, public: false, body: "Check with the quokka team first." },
        { id: 72, author_id: 2, public: true, body: "Hi Marta, we have refunded the second charge." },
      ],
    },
  ],
};

test("a Zendesk ticket's personal data is counted, shown as masks, and kept nowhere", async ({
  admin,
  gate,
  folder,
  server,
}) => {
  const region = (name) => admin.getByRole("region", { name, exact: true });
  async function expectMasked(locator, text) {
    await expect(locator).toContainText(text);
    expect(await admin.content()).not.toMatch(PRIVATE);
  }
  writeFileSync(join(folder, "tickets.json"), JSON.stringify(EXPORT));

  expect(await gate(["survey", "tickets.json"])).toMatchObject({ status: 0 });
  const { id } = await call(admin, "requestSource", { source: SOURCE, reason: "For support." });
  await admin.goto(`/requests/${id}`);
  await expectMasked(region("Survey").getByRole("row", { name: /Card numbers/ }), /1.*masked/);
  await call(admin, "approveChange", { id, version: 1 });

  const { stdout } = await gate(["check", "tickets.json", "--out", "out"]);
  await admin.goto(/Review this run: (\S+)/.exec(stdout)[1]);
  await expectMasked(region("Personal data"), "Card numbers1Email addresses1Phone numbers1Names2");

  await admin.goto("/documents/1");
  await expectMasked(admin.getByRole("heading", { level: 1 }), "Refund for [PERSONAL: name]");
  await admin.getByRole("link", { name: "Open side by side" }).click();
  const [question, answer] = ["Opening post", "Comment"].map((name) => admin.getByRole("article", { name }));
  await expectMasked(question, "1 card number, 1 email address, 1 phone number masked");
  await expect(answer.locator("mark")).toHaveText(["[PERSONAL: name]", "[PERSONAL: name]"]);

  await open(admin, SOURCE_PAGE);
  await expectMasked(region("Personal data"), "Card numbers1");
  await admin.getByRole("button", { name: "Edit", exact: true }).click();
  await admin.getByRole("dialog").getByText("Personal data", { exact: true }).click();
  await admin.getByLabel("Phone numbers").selectOption("keep");
  await admin.getByRole("button", { name: "Propose change" }).click();
  await expectMasked(region("Impact"), "Personal data would enter unmasked: 1 phone number");

  expect(stdout + server.written()).not.toMatch(PRIVATE);
});

test("a row's form that is saved as it opened changes nothing", async ({ admin }) => {
  const rows = {
    plain: {},
    empty: { exclude: [], deny_markers: [], personal_data: {}, keep_personal_data: [], review_text: false },
    full: {
      ...{ statuses: ["unknown", "published"], include: ["guides/**"], deny_markers: ["legal, tax"] },
      ...{ url_template: "https://docs.example.com/{path}/", on_secret: "hold" },
      ...{ personal_data: { name: "keep", card: "hold" }, keep_personal_data: ["example.com"] },
      trusted_associations: ["MEMBER", "OWNER"],
      collaborators: [
        { login: "kim", id: 4021 },
        { login: "sam", id: 2, system: "zendesk" },
        { login: "ana", id: "557058:f58131cb", system: "jira" },
      ],
    },
  };
  for (const [name, row] of Object.entries(rows)) await allow(admin, name, row);
  await open(admin, "/sources");
  for (const name of Object.keys(rows)) {
    await admin.getByRole("button", { name: `Edit ${name}` }).click();
    await admin.getByRole("button", { name: "Propose change" }).click();
    await expect(admin.getByRole("dialog").getByRole("alert")).toContainText("There is nothing to change");
    await admin.getByRole("button", { name: "Cancel" }).click();
  }
});
