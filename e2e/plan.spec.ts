import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { addDays, dayOf } from "../lib/core/dates.ts";
import { policyText, record } from "../test/support/check.ts";
import { call, expect, test } from "./support/fixtures.ts";

test("an approver sees what a request and a renewal would do, and the run does that", async ({
  admin,
  signedInAs,
  check,
  warmCli,
  server,
  folder,
}) => {
  const [input, out] = [join(folder, "in.jsonl"), join(folder, "out")];

  const marked = (id, more = {}) => record(id, { markers: ["external_ok"], ...more });
  const pages = [marked("a"), marked("b"), record("c"), record("d"), record("e"), record("f", { status: "draft" })];
  const impact = admin.getByRole("region", { name: "Impact" });

  const { id } = await call(await signedInAs("requester"), "requestSource", { source: "help", reason: "For support." });
  await admin.goto(`/requests/${id}`);
  await expect(impact).toContainText("No run or survey has read help");
  await expect(impact).toContainText(`corpusgate survey INPUT --console ${server.url}`);

  await check(pages);
  await admin.reload();
  await expect(impact).toContainText("5 documents enter, 1 stays out");
  await expect(impact.getByText("Estimate")).toBeVisible();
  await admin.getByLabel("Allow on a condition").check();
  await admin.getByLabel("Marker").fill("external_ok");
  await expect(impact).toContainText("2 documents enter, 3 stay out because they are not marked external_ok");
  await admin.getByLabel("Review by").fill(addDays(dayOf(new Date()), 10));
  await admin.getByRole("button", { name: "Allow on a condition" }).click();
  await expect(admin.getByText(/Approved by/).first()).toBeVisible();
  await expect(impact).toBeHidden();
  expect((await check(pages)).stdout).toContain("admitted 2 of 6");

  await check([marked("a", { text: "Rewritten." }), marked("g"), ...pages.slice(2)]);
  const explain = async (document) => (await warmCli(["explain", document, "--out", out])).stdout;
  expect(await explain("a")).toMatch(/^help: In\.[^]*row help of revision 1/);
  expect(await explain("b")).toContain("To be purged: gone from its source");
  expect(await explain("c")).toContain("Out: this page is not marked external_ok");

  const [before, after] = [join(folder, "old.json"), join(folder, "new.json")];
  writeFileSync(before, policyText({ help: {} }));
  writeFileSync(after, policyText({ help: { exclude: ["c"] } }));
  expect((await warmCli(["plan", before, after, input])).stdout).toContain("1 document is purged, 4 stay in unchanged");

  await admin.goto("/sources");
  await expect(admin.getByRole("button", { name: "Renew help" })).toBeVisible();
  await admin.goto("/");
  await admin.getByRole("button", { name: "Renew help" }).click();
  await admin.getByRole("button", { name: "Propose renewal" }).click();
  const since = admin.getByRole("region", { name: "Since the last review" });
  await expect(since).toContainText("help: 1 document is new, 1 has changed, 1 is gone");
  await since.getByText("1 gone").click();
  await expect(since.getByRole("listitem")).toHaveText("b");

  const drafts = await call(admin, "requestSource", {
    source: "help",
    reason: "All of it.",
    statuses: ["draft", "unknown"],
  });
  await admin.goto(`/requests/${drafts.id}`);
  await expect(admin.getByLabel("Allow on a condition")).toBeChecked();
  await admin.getByLabel("Allow", { exact: true }).check();
  await impact.getByText("List the 4 affected documents").click();
  await expect(impact.getByRole("link").filter({ hasNotText: "help" })).toHaveText(["c", "d", "e", "f"]);
});
