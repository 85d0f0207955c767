import { githubToken } from "../test/support/credentials.ts";
import { databaseBytes } from "../test/support/database-bytes.ts";
import { expect, test } from "./support/fixtures.ts";

test("each sample shows the policy at work", async ({ signedInAs, loadExample }) => {
  await loadExample();
  const page = await signedInAs("requester");
  await page.goto("/playground");
  const decision = page.getByRole("region", { name: "Decision" });
  for (const [sample, shown] of [
    ["Thread with strangers", "[external product name redacted]"],
    ["Draft page", "Held: this page is a draft"],
    ["Ticket with personal data", "Hi [PERSONAL: name], we have refunded"],
    ["Record with a password", "A build with this document would fail"],
  ]) {
    await page.getByRole("button", { name: sample }).click();
    await expect(decision).toContainText(shown);
  }
});

test("pasted text stays inert, masked and unstored, and survives an error", async ({
  admin: page,
  server,
  loadExample,
}) => {
  await loadExample();
  await page.goto("/playground");
  const requested = [];
  page.on("request", (request) => requested.push(request.url()));
  const text = `<img src="${server.url}/bait"> quokka\n\nMy token is ${githubToken()}`;
  await page.getByLabel("Document", { exact: true }).fill(text);
  await page.getByRole("button", { name: "Check" }).click();
  await expect(page.getByText("Pick a source")).toBeVisible();

  await page.getByLabel("Source", { exact: true }).selectOption("github/larkspur/tidewatch");
  const answer = page.waitForResponse("**/tryDocument");
  await page.getByRole("button", { name: "Check" }).click();
  expect(await (await answer).text()).not.toContain(githubToken());
  const decision = page.getByRole("region", { name: "Decision" });
  await expect(decision).toContainText("1 passage withheld");
  await expect(decision).toContainText(`<img src="${server.url}/bait">`);
  expect(requested.filter((url) => url.includes("bait"))).toEqual([]);
  expect(databaseBytes(server.dataFolder) + server.log()).not.toMatch(new RegExp(`quokka|${githubToken()}`));
});
