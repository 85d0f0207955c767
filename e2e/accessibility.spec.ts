import { readFileSync } from "node:fs";
import axe from "axe-core";
import { OPEN_PAGES, PAGES } from "./support/access-table.ts";
import { join } from "./support/api.ts";
import { call, expect, open, test as base } from "./support/fixtures.ts";
import { fillWorkspace } from "./support/full-workspace.ts";
import { lookOfEachText } from "./support/text-looks.ts";

const [PHONE, DESKTOP] = [390, 1280];
/** Each width in each theme, in an order that changes one thing at a time. */
const VIEWS = [
  [PHONE, "light"],
  [PHONE, "dark"],
  [DESKTOP, "dark"],
  [DESKTOP, "light"],
];
/** Tabs that show something else than their page opens with. */
const TABS = ["/hygiene?show=duplicates", "/hygiene?show=boilerplate", "/hygiene?show=coverage"];
const AXE = readFileSync(new URL(import.meta.resolve("axe-core/axe.min.js")), "utf8");
/** Each rule has a fixed impact, and only serious and critical violations count. */
const LESSER_RULES = axe._audit.rules.filter(({ impact }) => impact === "minor" || impact === "moderate");
/** A theme changes only colours, so the dark one needs only the rules about those. */
const THEMES = {
  light: { rules: Object.fromEntries(LESSER_RULES.map(({ id }) => [id, { enabled: false }])) },
  dark: { runOnly: ["color-contrast", "link-in-text-block"] },
};
/** The page behind a dialog has had its audit. Hidden, it is not laid out and measured again for each view. */
const ONLY_THE_DIALOG = "body > :not(:has([role=dialog]), [role=dialog]) { display: none }";

const test = base.extend({
  // As an init script, axe is compiled once and not again at each address.
  async newPage({ newPage }, use) {
    const scripts = [];
    await use(async () => {
      const page = await newPage();
      scripts.push(await page.addInitScript(`${AXE}\nwindow.lookOfEachText = ${lookOfEachText}`));
      return page;
    });
    for (const script of scripts) await script.dispose();
  },
});

/** The looks of the texts whose contrast has passed in this worker. */
const goodLooks = [];

/**
 * Runs in the page. Gives axe's serious violations, and whatever can be scrolled sideways and should not. Contrast takes
 * over half of axe's time, so it is not measured again for a text that looks the same as one that has passed.
 */
async function findFaults([options, goodLooks]) {
  const dialog = document.querySelector("[role=dialog]");
  const good = new Set(goodLooks.split("\n"));
  const looks = window.lookOfEachText();
  const unmeasured = [...looks.keys()].filter((element) => !good.has(looks.get(element)));
  for (const element of unmeasured) element.toggleAttribute("data-unmeasured");
  window.axe.configure({ rules: [{ id: "color-contrast", selector: "[data-unmeasured]" }] });
  const report = { resultTypes: ["violations", "passes"], selectors: false, elementRef: true };
  const { violations, passes } = await window.axe.run(dialog ?? document, { ...options, ...report });
  for (const element of unmeasured) element.toggleAttribute("data-unmeasured");
  const passed = passes.find(({ id }) => id === "color-contrast")?.nodes ?? [];
  const newLooks = passed.flatMap(({ element }) => looks.get(element) ?? []);

  const tableFrames = [...document.querySelectorAll("table")].map((table) => table.parentElement);
  const faults = [
    ...violations
      .filter(({ impact }) => impact === "serious" || impact === "critical")
      .flatMap(({ id, nodes }) => nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`)),
    ...(dialog ? [dialog, dialog.parentElement] : [document.documentElement, ...tableFrames])
      .filter((element) => element.scrollWidth > element.clientWidth)
      .map((element) => `scrolls sideways: ${element.ariaLabel ?? element.tagName}`),
  ];
  return { faults, newLooks: [...new Set(newLooks)] };
}

async function faultsIn(page, theme) {
  const { faults, newLooks } = await page.evaluate(findFaults, [THEMES[theme], goodLooks.join("\n")]);
  goodLooks.push(...newLooks);
  return faults;
}

const workDone = (page) => expect(page.getByText(/^(Working out|Reading the|Comparing|Projecting).*…$/)).toHaveCount(0);

/** Checks what the page shows now, or its open dialog, at each width and in each theme. */
async function audit(page, name) {
  await workDone(page);
  for (const [width, colorScheme] of VIEWS) {
    await page.setViewportSize({ width, height: 720 });
    await page.emulateMedia({ colorScheme });
    expect.soft(await faultsIn(page, colorScheme), `${name}, ${width} wide, ${colorScheme}`).toEqual([]);
  }
}

async function visit(page, address) {
  await open(page, address);
  await audit(page, address);
}

/**
 * Opens each kind of dialog on the page. Buttons that differ only in the row that they name open the same one. A dialog
 * whose markup is in `audited`, such as the search that every page has, is not given to axe again.
 */
async function auditDialogs(page, address, audited) {
  const seen = new Set();
  for (const trigger of await page.locator("[aria-haspopup=dialog]:enabled:visible").all()) {
    const kind = (await trigger.textContent()) || (await trigger.getAttribute("aria-label")).split(" ")[0];
    if (seen.has(kind)) continue;
    seen.add(kind);
    await trigger.press("Enter");
    await expect(page.getByRole("dialog")).toBeVisible();
    await workDone(page);
    // React's generated ids differ from page to page.
    const markup = (await page.getByRole("dialog").evaluate(({ outerHTML }) => outerHTML)).replace(/_r_\w+_/gi, "");
    if (!audited.has(markup)) {
      const style = await page.addStyleTag({ content: ONLY_THE_DIALOG });
      await audit(page, `${address}, "${kind}"`);
      await style.evaluate((element) => element.remove());
    }
    audited.add(markup);
    await page.keyboard.press("Escape");
    await expect(trigger).toBeFocused();
  }
}

test.describe.configure({ timeout: 600_000 });

test("a text that has passed is measured again when it or what lies behind it changes", async ({ page }) => {
  async function faultsOf(html) {
    await page.setContent(`<div style="background: white">${html}</div>`);
    return faultsIn(page, "dark");
  }
  const text = (style = "") => `<p style="position: relative; color: #767676; ${style}">Some words</p>`;
  await page.goto("about:blank");
  expect(await faultsOf(text())).toEqual([]);
  for (const html of [
    text("color: #777"),
    text("opacity: 0.9"),
    `<div style="background: #eee">${text()}</div>`,
    `<div style="position: absolute; inset: 0; background: #eee"></div>${text()}`,
  ]) {
    expect(await faultsOf(html), html).toEqual([expect.stringMatching(/^color-contrast/)]);
  }
});

test("every page of an empty console is accessible, as is each dead end", async ({ admin, signedInAs, page }) => {
  for (const route of Object.keys(PAGES).filter((route) => !route.includes("["))) await visit(admin, route);
  for (const address of ["/nowhere", "/join/spent", "/sign-in?error=disabled"]) await visit(page, address);
  await visit(admin, "/changes/1");

  const requester = await signedInAs("requester");
  for (const address of ["/", "/people"]) await visit(requester, address);
  await requester.setViewportSize({ width: PHONE, height: 720 });
  await requester.getByRole("button", { name: "Menu" }).click();
  await audit(requester, "the menu");

  await requester.route("**/countUnread", (route) => route.fulfill({ json: { unread: {} } }));
  await requester.goto("/");
  await expect(requester.getByRole("heading", { name: "This page could not be shown" })).toBeVisible();
  await audit(requester, "the error page");
});

test("every page and dialog of a full console is accessible", async ({
  admin,
  loadExample,
  signedInAs,
  token,
  gate,
  check,
  page,
}) => {
  const addresses = await fillWorkspace({ admin, loadExample, signedInAs, token, gate, check });
  // A third security engineer has no role until confirmed, which /welcome and /people show.
  await signedInAs("security");
  const { link, email } = await call(admin, "invitePerson", { email: "rui@example.com", roles: ["security"] });
  await join(page, link, "Rui", email);

  const audited = new Set();
  for (const route of [...Object.keys(PAGES), ...TABS, ...OPEN_PAGES]) {
    const [viewer, address] = [OPEN_PAGES.includes(route) ? page : admin, addresses[route] ?? route];
    expect(address, "fillWorkspace must give an address for this route").not.toContain("[");
    // Outside a step, each of Playwright's calls searches all the calls before it.
    await test.step(route, async () => {
      await visit(viewer, address);
      await expect(viewer).toHaveURL(address);
      await auditDialogs(viewer, address, audited);
    });
  }

  await open(admin, "/playground");
  await admin.getByRole("button", { name: "Record with a password" }).click();
  await expect(admin.getByRole("region", { name: "Decision" })).toBeVisible();
  await audit(admin, "the playground's decision");
});
