import { allow, call, expect, open, test } from "./support/fixtures.ts";

const post = (id, host) => ({
  ...{ id, title: `Post ${id}`, source_space: "forum", status: "published" },
  text: `Post ${id} links to https://${host}.example.net/${id}`,
});

test("a maintainer works the queue from the keyboard", async ({ admin, signedInAs, check }) => {
  await allow(admin, "forum", { origin: "public" });
  const alone = Array.from({ length: 16 }, (_, n) => post(`a${n}`, `host${n}`));
  const together = Array.from({ length: 3 }, (_, n) => post(`b${n}`, "tips"));
  expect(await check([...alone, ...together])).toMatchObject({ status: 0 });
  const { items } = await call(admin, "listQuarantine");
  const idOf = (name) => items.find(({ docId }) => docId === name).item.id;
  const page = await signedInAs("maintainer");
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  /** Keys do nothing until the page's scripts have started. */
  async function keysWork() {
    await expect(async () => {
      await press("?");
      await expect(page.getByRole("dialog", { name: "Keyboard shortcuts" })).toBeVisible({ timeout: 1000 });
    }).toPass();
    await press("Escape");
    await expect(page.getByRole("dialog")).toHaveCount(0);
  }
  const rows = page.getByRole("list", { name: "Documents" }).getByRole("listitem");
  const current = page.locator("li[aria-current]");
  const heading = page.getByRole("heading", { level: 1 });

  await open(page, "/quarantine");
  await expect(rows).toHaveCount(17);
  await keysWork();

  await press("j", "j", "c");
  await expect(current).toContainText("Claimed by you");
  await call(admin, "claimItem", { id: idOf("a1") });
  await press("j", "c");
  await expect(page.getByRole("main").getByRole("alert")).toHaveText("Admin has claimed this item.");
  await expect(current).toContainText("Claimed by Admin");

  await press("j", "e", "e", "e", "e", "e");
  await expect(page.getByRole("main").getByRole("status")).toHaveText("Resolved 5 items.");
  await expect(page.getByRole("link", { name: "Open (14)" })).toBeVisible();
  await expect(current).toContainText("Post a7");

  await press("Enter");
  await expect(page.getByRole("button", { name: "Claim" })).toBeVisible();
  await press("e", "e", "e", "e", "e");
  await expect(heading).toHaveText("Post a12");
  await expect(page.getByText("Resolved 5 items.")).toBeVisible();
  await press("j", "u");
  await expect(current).toContainText("Post a13");
  await expect(page.getByRole("link", { name: "Post a13" })).toBeFocused();

  await page.getByRole("link", { name: "Post a0" }).click();
  await expect(page.getByRole("button", { name: "Release" })).toBeVisible();
  await press("n");
  await page.keyboard.type("checked, jk");
  await press("Control+Enter");
  await expect(page.getByRole("region", { name: "Notes" }).getByRole("paragraph").nth(1)).toHaveText("checked, jk");
  await page.getByLabel("New note").fill("not yet added");
  await press("Escape", "j");
  await page.getByRole("button", { name: "Go back" }).click();
  await expect(page.getByLabel("New note")).toHaveValue("not yet added");
  await press("e");
  await expect(heading).toHaveText("Post a1");
  await expect(page.getByRole("region", { name: "Review" })).toContainText("Claimed by Admin");
  const notes = await call(page, "listNotes", { id: idOf("a0") });
  expect(notes.map(({ text }) => text)).toEqual(["checked, jk", "not yet added"]);

  await press("u");
  await page.getByRole("link", { name: "3 documents" }).click();
  await page.getByRole("button", { name: "Resolve all 3" }).click();
  await expect(page.getByText("This group has no open items")).toBeVisible();

  await open(page, "/quarantine?state=resolved");
  await expect(rows).toHaveCount(14);
  await keysWork();
  await press("a", "r");
  await expect(page.getByRole("link", { name: "Open (19)" })).toBeVisible();
});
