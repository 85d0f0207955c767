import { readFileSync } from "node:fs";
import { record } from "../test/support/check.ts";
import { allow, call, expect, open, send, test } from "./support/fixtures.ts";

const POLICY = 'format: 1\nsources:\n  wiki: { decision: allow, owner: docs@example.com, review_by: "2031-06-30" }\n';

async function proposeAndApprove(page, button = "Propose change") {
  await page.getByRole("button", { name: button }).click();
  await page.getByRole("button", { name: "Approve" }).click();
  await expect(page.getByText("Approved by Admin")).toBeVisible();
}

async function tighten(page, button = "Propose change") {
  await page.getByRole("button", { name: button }).click();
  await expect(page.getByText("Put in force by Admin")).toBeVisible();
}

test("a request is refused with a reason, and another is allowed on a condition", async ({ admin, signedInAs }) => {
  const requester = await signedInAs("requester");
  const condition = { max_age_days: 90, draft_marker: "ready" };
  await allow(admin, "faq", { decision: "conditional", condition, review_by: "2020-01-01" });
  const faq = await call(requester, "requestSource", { source: "faq", reason: "Older pages too." });
  const chat = await call(requester, "requestSource", { source: "slack/support", reason: "Answers live there." });
  const runbooks = await call(requester, "requestSource", { source: "runbooks", reason: "On-call questions." });

  await admin.goto(`/requests/${chat.id}`);
  await admin.getByLabel("Refuse").check();
  await admin.getByLabel("Reason").fill("Personal data, and no consent.");
  await admin.getByRole("button", { name: "Refuse" }).click();
  await expect(admin.getByText("Refused by Admin")).toBeVisible();

  await admin.goto(`/requests/${runbooks.id}`);
  await admin.getByLabel("Allow on a condition").check();
  await admin.getByLabel("Note").fill("Only what is marked.");
  await admin.getByRole("button", { name: "Allow on a condition" }).click();
  await expect(admin.getByRole("main").getByRole("alert")).toContainText("needs a marker");
  await admin.getByLabel("Marker").fill("external_ok");
  await admin.getByRole("button", { name: "Allow on a condition" }).click();
  await expect(admin.getByText("Approved by Admin")).toBeVisible();

  await admin.goto("/sources");
  await expect(admin.getByRole("row", { name: /faq/ }).getByRole("button")).toHaveCount(3);
  await admin.getByRole("link", { name: "Requested" }).click();
  await expect(admin).toHaveURL(`/requests/${faq.id}`);
  await admin.getByLabel("Marker", { exact: true }).fill("external_ok");
  await admin.getByRole("button", { name: "Allow on a condition" }).click();
  await expect(admin.getByText("Approved by Admin")).toBeVisible();
  expect((await call(admin, "getPolicy")).sources.faq.condition).toEqual({ ...condition, marker: "external_ok" });

  await requester.goto("/");
  await expect(requester.getByRole("row", { name: /slack\/support.*no consent.*Refused/ })).toBeVisible();
  await expect(
    requester.getByRole("row", { name: /runbooks.*Only what is marked.*Allowed on a condition/ }),
  ).toBeVisible();
  await requester.goto("/sources");
  await expect(requester.getByRole("row", { name: /runbooks/ })).toContainText("marked external_ok");
  await expect(requester.getByRole("button", { name: "Request slack/support" })).toBeVisible();
});

test("sources that a run has met are decided on their page, or several at once", async ({ admin, check }) => {
  await check([record("a")]);
  await admin.goto("/runs");
  await admin.getByRole("link", { name: "Run 1" }).click();
  await admin.getByRole("link", { name: "Source not reviewed" }).last().click();
  await expect(admin.getByRole("region", { name: "Decision" })).toContainText("Nothing enters");
  await admin.getByRole("button", { name: "Decide", exact: true }).click();
  await admin.getByRole("textbox", { name: "Owner" }).fill("docs@example.com");
  await proposeAndApprove(admin);
  const channels = Array.from({ length: 60 }, (_, n) => record("a", { source_space: `slack/channel-${n}` }));
  expect((await check([record("a"), ...channels])).stdout).toContain("admitted 1 of 61");

  await open(admin, "/sources?q=slack");
  await admin.getByRole("button", { name: "Select all 60 sources" }).click();
  await expect(admin.getByRole("button", { name: "Decide 60 sources" })).toBeVisible();
  await admin.getByRole("checkbox", { name: "Select slack/channel-0" }).uncheck();
  await admin.getByRole("link", { name: "Next page" }).click();
  await expect(admin.getByText("51 to 60 of 60 sources")).toBeVisible();
  await admin.getByRole("button", { name: "Decide 59 sources" }).click();
  await admin.getByRole("textbox", { name: "Owner" }).fill("chat@example.com");
  await proposeAndApprove(admin);
  expect((await check([record("a"), ...channels])).stdout).toContain("admitted 60 of 61");

  await admin.goto("/sources?q=channel-59");
  await admin.getByRole("link", { name: "Self-approved by Admin" }).click();
  await expect(admin.getByRole("heading", { name: "Allow 59 sources" })).toBeVisible();
});

test("a policy is imported and exported, and the second of two editors gets a conflict", async ({
  admin,
  signedInAs,
}) => {
  await admin.goto("/revisions");
  await admin.getByRole("button", { name: "Import a policy" }).click();
  await admin.getByLabel("YAML or JSON").fill(POLICY.replace("owner", "ownr"));
  await admin.getByRole("button", { name: "Propose change" }).click();
  await expect(admin.getByRole("dialog").getByRole("alert")).toContainText(
    '3: sources.wiki.ownr: unknown key; did you mean "owner"?',
  );
  await admin.getByLabel("YAML or JSON").fill(POLICY);
  await proposeAndApprove(admin);

  const maintainer = await signedInAs("maintainer");
  for (const [page, owner] of [
    [maintainer, "late@example.com"],
    [admin, "first@example.com"],
  ]) {
    await page.goto("/sources");
    await page.getByRole("button", { name: "Edit wiki" }).click();
    await page.getByRole("textbox", { name: "Owner" }).fill(owner);
  }
  await tighten(admin);
  await maintainer.getByRole("button", { name: "Propose change" }).click();
  await expect(maintainer.getByRole("dialog").getByRole("alert")).toContainText("changed by someone else");
  await expect(maintainer.getByRole("textbox", { name: "Owner" })).toHaveValue("late@example.com");

  await admin.goto("/revisions");
  const downloading = admin.waitForEvent("download");
  await admin.getByRole("link", { name: "Revision 1 as YAML" }).click();
  const download = await downloading;
  expect(download.suggestedFilename()).toBe("corpus-policy.yaml");
  const exported = readFileSync(await download.path(), "utf8");
  expect(exported).toContain('owner: "docs@example.com"');
  expect(await call(maintainer, "exportPolicy", { revision: 1 })).toBe(exported);
});

test("the roster and the denylist are imported, searched and edited", async ({ admin }) => {
  await admin.goto("/roster");
  await admin.getByRole("button", { name: "Add people" }).click();
  const buffer = Buffer.from("\ufeffLogin;ID;Tier\r\ndana;1007;Owner\r\nkim;4021;\r\n");
  await admin.getByLabel("Or a CSV file").setInputFiles({ name: "team.csv", mimeType: "text/csv", buffer });
  await expect(admin.getByLabel("Logins")).toBeHidden();
  await admin.getByRole("button", { name: "Review" }).click();
  await proposeAndApprove(admin);

  // The search is typed before the page's scripts arrive.
  let typed;
  const typing = new Promise((resolve) => (typed = resolve));
  await admin.route("**/_next/static/**/*.js", (route) => typing.then(() => route.continue()));
  await admin.goto("/roster", { waitUntil: "commit" });
  await admin.getByRole("searchbox").fill("dana");
  typed();
  await expect(admin.getByRole("cell", { name: /^@/ })).toHaveText(["@dana"]);
  await admin.getByRole("searchbox").fill("4021");
  await expect(admin.getByRole("cell", { name: /^@/ })).toHaveText(["@kim"]);
  await admin.getByRole("button", { name: "Edit @kim" }).click();
  await admin.getByLabel("Tier").selectOption("system");
  await proposeAndApprove(admin);

  await admin.goto("/denylist");
  await admin.getByRole("button", { name: "Add names" }).click();
  await admin.getByLabel("Names", { exact: true }).fill("Competitors\n- Vendorix\n- <b>Bold</b>\n- Oops");
  await admin.getByRole("button", { name: "Review" }).click();
  await expect(admin.getByRole("group", { name: "Skipped" })).toContainText("Line 1: Heading");
  await admin.getByRole("checkbox", { name: "Oops" }).uncheck();
  await tighten(admin);
  await admin.goto("/denylist");
  await admin.getByRole("button", { name: "Remove Vendorix" }).click();
  await proposeAndApprove(admin, "Propose removal");

  expect(await call(admin, "getPolicy")).toMatchObject({
    roster: [
      { login: "dana", id: 1007, tier: "owner" },
      { login: "kim", id: 4021, tier: "system" },
    ],
    denylist: ["<b>Bold</b>"],
  });
});

test("what lets more in takes a second person, who approves only what they saw", async ({ admin, signedInAs }) => {
  const second = await signedInAs("security");
  const propose = async (page, list, button, text, into) => {
    await page.goto(list);
    await page.getByRole("button", { name: button }).click();
    await page.getByRole("dialog").getByRole("textbox").first().fill(text);
    await page.getByRole("button", { name: "Review" }).click();
    if (into) await page.getByLabel("Propose it").selectOption(into);
    await page.getByRole("button", { name: "Propose change" }).click();
    await expect(page.getByText("Waiting for a security engineer other than you")).toBeVisible();
  };

  await propose(admin, "/roster", "Add people", "dana 1007");
  await expect(admin.getByRole("button", { name: "Approve" })).toHaveCount(0);
  expect((await send(admin, "approveChange", { id: 1, version: 1 })).status()).toBe(403);

  await second.goto("/changes/1");
  await expect(second.getByText("@dana: trusts an author")).toBeVisible();
  await propose(admin, "/denylist", "Add links", "https://lure.example.net/", "#1");
  await second.getByRole("button", { name: "Approve" }).click();
  await expect(second.getByRole("main").getByRole("alert")).toContainText("Someone else has changed this change");

  await second.reload();
  await second.getByLabel("Add a comment").fill("Not that link, please.");
  await second.getByRole("button", { name: "Comment" }).click();
  await expect(second.getByLabel("Add a comment")).toBeEmpty();
  await admin.reload();
  await expect(admin.getByText("Not that link, please.")).toBeVisible();
  await admin.getByRole("button", { name: "Take out the edit of https://lure.example.net/" }).click();
  await expect(admin.getByText("Took out the edit")).toBeVisible();

  await second.reload();
  await second.getByRole("button", { name: "Approve" }).click();
  await expect(second.getByText("Approved by Security")).toBeVisible();
  expect(await call(admin, "getPolicy")).toMatchObject({ revision: 1, roster: [{ login: "dana" }], allowed_links: [] });
});

test("a second edit of a row starts from the change that it joins, so it can correct the first", async ({
  admin,
  signedInAs,
}) => {
  await allow(admin, "faq");
  const page = await signedInAs("maintainer");
  const form = page.getByRole("dialog");
  const owner = form.getByRole("textbox", { name: "Owner" });
  async function openForm() {
    await page.goto("/sources");
    await page.getByRole("button", { name: /^Edit/ }).click();
  }
  async function propose() {
    await form.getByRole("button", { name: "Propose change" }).click();
    await expect(page).toHaveURL(/changes\/\d+/);
  }
  await openForm();
  await owner.fill("oops@example.com");
  await propose();

  await openForm();
  await form.getByLabel("Review by").fill("2099-06-01");
  await form.getByLabel("Propose it").selectOption({ index: 1 });
  await expect(owner).toHaveValue("oops@example.com");
  await owner.fill("docs@example.com");
  await propose();
  const { edits } = await call(page, "getChange", { id: Number(/changes\/(\d+)/.exec(page.url())[1]) });
  expect(edits).toMatchObject([{ after: { row: { owner: "docs@example.com", review_by: "2099-06-01" } } }]);
});
