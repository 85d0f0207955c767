import { call, expect, open, test } from "./support/fixtures.ts";

const MAX_STOPS = 60;

/** Runs in the page. Says what keeps the focused element's outline from being seen, if anything does. */
function focusFault() {
  const element = document.activeElement;
  // Tab has left the page, and comes back at its top.
  if (element === document.body) return undefined;
  const [{ left, top, width, height }] = element.getClientRects();
  const onTop = document.elementFromPoint(left + width / 2, top + Math.min(height / 2, 10));
  // A date's focus moves on to its picker's button, whose outline is the browser's own.
  if (getComputedStyle(element).outlineStyle === "none" && element.type !== "date")
    return `no outline: ${element.outerHTML}`;
  return element.contains(onTop) ? undefined : `covered or out of view: ${element.outerHTML}`;
}

/** Someone without a mouse. Each stop on their way to a control must show where the focus is. */
function keyboardOf(page) {
  const { keyboard } = page;
  async function tabTo(role, name) {
    const target = page.getByRole(role, { name, exact: true }).first();
    await expect(target).toBeVisible();
    // A search by role at each stop is slow, so it is repeated only if the page has replaced the element.
    let found = await target.elementHandle();
    async function isReached() {
      const reached = await found.evaluate((element) =>
        element.isConnected ? element === document.activeElement : null,
      );
      if (reached !== null) return reached;
      found = await target.elementHandle();
      return isReached();
    }
    for (let stops = 0; !(await isReached()); stops++) {
      expect(stops, `Tab reaches the ${role} "${name}"`).toBeLessThan(MAX_STOPS);
      await keyboard.press("Tab");
      expect(await page.evaluate(focusFault)).toBeUndefined();
    }
    return target;
  }
  return {
    tabTo,
    async start(address) {
      await open(page, address);
      await keyboard.press("Tab");
      await expect(page.getByRole("link", { name: "Skip to content" })).toBeFocused();
      await keyboard.press("Enter");
      await expect(page.getByRole("main")).toBeFocused();
    },
    async press(role, name, key = "Enter") {
      await tabTo(role, name);
      await keyboard.press(key);
    },
    async type(name, text, role = "textbox") {
      await tabTo(role, name);
      await keyboard.type(text);
    },
  };
}

test("a source is requested and approved, a document reviewed and a finding waived by keyboard", async ({
  admin,
  signedInAs,
  loadExample,
}) => {
  test.slow();
  await loadExample();
  const [requester, maintainer] = [await signedInAs("requester"), await signedInAs("maintainer")];

  const asking = keyboardOf(requester);
  await asking.start("/");
  await asking.press("button", "Request a source");
  await asking.press("button", "Cancel");
  await expect(requester.getByRole("button", { name: "Request a source" })).toBeFocused();
  await asking.press("button", "Request a source");
  await asking.type("Source", "design-notes", "combobox");
  await asking.type("Why does the assistant need it?", "Support asks why things are as they are.");
  await asking.press("button", "Send request");
  await expect(requester.getByText("Waiting for a security engineer")).toBeVisible();

  const deciding = keyboardOf(admin);
  await deciding.start("/");
  await deciding.press("link", "Request for design-notes (support)");
  await deciding.tabTo("group", "Impact by source");
  await deciding.press("radio", "Allow", "ArrowDown");
  await deciding.type("Marker", "external_ok");
  await deciding.press("button", "Allow on a condition");
  await expect(admin.getByText("Approved by Admin")).toBeVisible();

  const reviewing = keyboardOf(maintainer);
  await reviewing.start("/quarantine");
  await reviewing.press("link", "Agent stops sampling after a broker restart");
  await reviewing.press("button", "Claim");
  await reviewing.press("button", "Allow a link");
  await reviewing.press("group", "Changed posts", "Escape");
  await expect(maintainer.getByRole("button", { name: "Allow a link" }).first()).toBeFocused();
  await reviewing.type("New note", "The link is an advertisement.");
  await reviewing.press("button", "Add note");
  await expect(maintainer.getByRole("textbox", { name: "New note" })).toBeEmpty();
  // The note appears a moment later, and moves the form down.
  await expect(maintainer.getByText("The link is an advertisement.")).toBeVisible();
  await reviewing.press("button", "Resolve");
  await expect.poll(async () => (await call(admin, "listQuarantine")).counts.resolved).toBe(1);

  await reviewing.start("/quarantine?reason=secret_detected");
  await reviewing.press("link", "Fail over the samples database");
  await reviewing.press("link", "Rotate or waive");
  await expect(maintainer.getByRole("link", { name: "Incident 1" })).toBeVisible();
  await reviewing.press("button", "Waive in database-failover.md");
  await reviewing.type("Why is it not a secret?", "It is made up.");
  await reviewing.press("button", "Propose waiver");
  await expect(maintainer.getByRole("heading", { level: 1 })).toContainText("Waive a url-password finding");
});

test("an admin invites a person and creates a token by keyboard, on a phone's menu too", async ({ admin }) => {
  const keys = keyboardOf(admin);
  const dialog = admin.getByRole("dialog");
  await keys.start("/");
  await keys.press("link", "Invite your team");
  await keys.press("button", "Invite a person");
  await keys.type("Email", "rui@example.com");
  await keys.press("checkbox", "Maintainer", "Space");
  await keys.press("button", "Create link");
  await expect(dialog.getByRole("button", { name: "Copy" })).toBeFocused();
  await keys.press("button", "Done");
  await expect(admin.getByRole("button", { name: "Invite a person" })).toBeFocused();
  await expect(admin.getByRole("row", { name: "rui@example.com" })).toContainText("Maintainer, Requester");

  await admin.setViewportSize({ width: 390, height: 720 });
  await keys.press("button", "Menu");
  await keys.press("link", "Tokens");
  await keys.press("button", "Create a token");
  await keys.type("Name", "Nightly\n");
  await expect(dialog.locator("code").first()).toHaveText(/^cgt_/);
  await admin.keyboard.press("Escape");
  await expect(admin.getByRole("button", { name: "Create a token" })).toBeFocused();

  await keys.start("/");
  await expect(admin.getByRole("region", { name: "Get started" }).getByText(", done")).toHaveCount(2);
});
