import { readFileSync } from "node:fs";
import axe from "axe-core";
import { OPEN_PAGES, PAGES } from "./support/access-table.ts";
import { join } from "./support/api.ts";
import { call, expect, open, test as base } from "./support/fixtures.ts";
import { fillWorkspace } from "./support/full-workspace.ts";
import { lookOfEachText } from "./support/text-looks.ts";

const [PHONE, DESKTOP] = [390, 1280];
/** Each width in each theme. Audits walk it forwards and backwards in turn, so each step changes one thing. */
const views = [
  [DESKTOP, "light"],
  [PHONE, "light"],
  [PHONE, "dark"],
  [DESKTOP, "dark"],
];
/** Tabs that show something else than their page opens with. */
const TABS = ["/hygiene?show=duplicates", "/hygiene?show=boilerplate", "/hygiene?show=coverage"];
const AXE = readFileSync(new URL(import.meta.resolve("axe-core/axe.min.js")), "utf8");
/** Each rule has a fixed impact, and only serious and critical violations count. */
const LESSER_RULES = axe._audit.rules.filter(({ impact }) => impact === "minor" || impact === "moderate");
const RULES = {
  all: { rules: Object.fromEntries(LESSER_RULES.map(({ id }) => [id, { enabled: false }])) },
  colours: { runOnly: ["color-contrast", "link-in-text-block"] },
};
/**
 * The page behind a dialog has had its audit. Hidden, it is not laid out and measured again for each view. That leaves the
 * body no height, so axe would take the dialog for clipped, and measure no contrast, if the body still hid its overflow.
 */
const ONLY_THE_DIALOG = `
  body > :not(:has([role=dialog]), [role=dialog]) { display: none }
  :root > body[data-scroll-locked] { overflow: visible !important }`;

const test = base.extend({
  // As an init script, axe is compiled once and not again at each address.
  async newPage({ newPage }, use) {
    const helpers = [lookOfEachText, shapeOf, findFaults].map((helper) => `window.${helper.name} = ${helper};`);
    const scripts = [];
    await use(async () => {
      const page = await newPage();
      scripts.push(await page.addInitScript([AXE, ...helpers].join("\n")));
      return page;
    });
    for (const script of scripts) await script.dispose();
  },
});

/** The looks of the texts whose contrast has passed in this worker. */
const goodLooks = [];

/** Runs in the page. Gives all that axe's rules read, apart from colours: the markup, what is shown, and what scrolls. */
function shapeOf(part) {
  const states = [part, ...part.querySelectorAll("*")].map((element) => {
    const { display, visibility, opacity, clipPath, overflow } = getComputedStyle(element);
    const scrolls = /auto|scroll/.test(overflow);
    const beyond = scrolls && [element.scrollWidth - element.clientWidth, element.scrollHeight - element.clientHeight];
    return [display, visibility, opacity, clipPath, beyond];
  });
  return part.outerHTML + states.join();
}

/**
 * Runs in the page. Gives axe's serious violations, and whatever can be scrolled sideways and should not. Axe is slow, so
 * a text that looks the same as one that has passed is not measured again, and a shape that it has seen in this document
 * gets only the rules about colours, if it has a text to measure or a link within a text.
 */
async function findFaults(rules, goodLooks) {
  const dialog = document.querySelector("[role=dialog]");
  const root = dialog ?? document.documentElement;
  const good = new Set(goodLooks.split("\n"));
  const looks = window.lookOfEachText();
  const unmeasured = [...looks.keys()].filter((element) => !good.has(looks.get(element)));
  const parts = [root, ...root.querySelectorAll("header:has(nav[aria-label=Main]), main")];
  const shapes = new Map(parts.map((part) => [part, window.shapeOf(part)]));
  const seen = (window.seenShapes ??= new Map());
  const done = parts.filter(
    (part) => seen.get(shapes.get(part))?.hasLinkInText === false && !unmeasured.some((text) => part.contains(text)),
  );

  let [violations, passes, incomplete] = [[], [], []];
  if (!done.includes(root)) {
    for (const element of unmeasured) element.toggleAttribute("data-unmeasured");
    window.axe.configure({ rules: [{ id: "color-contrast", selector: "[data-unmeasured]" }] });
    const options = { ...rules[seen.has(shapes.get(root)) ? "colours" : "all"], selectors: false, elementRef: true };
    ({ violations, passes, incomplete } = await window.axe.run({ include: [root], exclude: done }, options));
    for (const element of unmeasured) element.toggleAttribute("data-unmeasured");
  }
  const elementsIn = (results, rule) =>
    results.filter(({ id }) => id === rule).flatMap(({ nodes }) => nodes.map(({ element }) => element));
  const newLooks = elementsIn(passes, "color-contrast").flatMap((element) => looks.get(element) ?? []);
  const links = elementsIn([...violations, ...passes, ...incomplete], "link-in-text-block");
  for (const [part, shape] of shapes) seen.set(shape, { hasLinkInText: links.some((link) => part.contains(link)) });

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

async function faultsIn(page) {
  const { faults, newLooks } = await page.evaluate((args) => window.findFaults(...args), [RULES, goodLooks.join("\n")]);
  goodLooks.push(...newLooks);
  return faults;
}

const workDone = (page) => expect(page.getByText(/^(Working out|Reading the|Comparing|Projecting).*…$/)).toHaveCount(0);

/** Checks what the page shows now, or its open dialog, at each width and in each theme. */
async function audit(page, name) {
  await workDone(page);
  for (const [width, colorScheme] of views) {
    await page.setViewportSize({ width, height: 720 });
    await page.emulateMedia({ colorScheme });
    expect.soft(await faultsIn(page), `${name}, ${width} wide, ${colorScheme}`).toEqual([]);
  }
  views.reverse();
}

async function visit(page, address) {
  await open(page, address);
  await audit(page, address);
}

/**
 * Opens each kind of dialog on the page. Buttons that differ only in the row that they name open the same one, as does a
 * button of the sidebar on every page. A dialog whose markup is in `audited` is not given to axe again.
 */
async function auditDialogs(page, address, audited) {
  const [triggers, dialog] = [page.locator("[aria-haspopup=dialog]:enabled:visible"), page.locator("[role=dialog]")];
  const buttons = await triggers.evaluateAll((all) =>
    all.map((button) => [
      button.textContent || button.ariaLabel.split(" ")[0],
      !!button.closest("header:has(nav[aria-label=Main])"),
    ]),
  );
  for (const [index, [kind, isInSidebar]] of buttons.entries()) {
    const name = `${isInSidebar ? "the sidebar" : address}, "${kind}"`;
    if (audited.has(name)) continue;
    audited.add(name);
    const trigger = triggers.nth(index);
    await trigger.press("Enter");
    await expect(dialog).toBeVisible();
    await workDone(page);
    // React's generated ids differ from page to page.
    const markup = (await dialog.evaluate(({ outerHTML }) => outerHTML)).replace(/_r_\w+_/gi, "");
    if (!audited.has(markup)) {
      const style = await page.addStyleTag({ content: ONLY_THE_DIALOG });
      await audit(page, name);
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
    await page.setContent(`<html lang="en"><title>Texts</title><div style="background: white">${html}</div>`);
    return faultsIn(page);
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
  await page.setContent(text().replace("Some", `<i style="position: absolute; inset: 0; background: #eee"></i>Some`));
  expect(await page.evaluate(() => [...window.lookOfEachText().values()])).toEqual([undefined]);
});

test("a fault that only one width or theme shows is found, though the markup has passed", async ({ page }) => {
  const html = `<main><button><b>Save</b></button><div>Some words</div><p>More words, and <a href="/">a link</a></p></main>`;
  const [phone, dark] = [`(max-width: ${PHONE}px)`, "(prefers-color-scheme: dark)"];
  for (const [rule, media, style] of [
    ["button-name", phone, "b { display: none }"],
    ["scrollable-region-focusable", phone, "div { height: 2px; overflow: auto }"],
    ["color-contrast", dark, "div { color: #aaa }"],
    ["link-in-text-block", dark, "a { color: #333; text-decoration: none }"],
  ]) {
    await page.setViewportSize({ width: DESKTOP, height: 720 });
    await page.emulateMedia({ colorScheme: "light" });
    await page.setContent(`<html lang="en"><title>Views</title><style>@media ${media} { ${style} }</style>${html}`);
    expect(await faultsIn(page)).toEqual([]);
    await page.setViewportSize({ width: PHONE, height: 720 });
    await page.emulateMedia({ colorScheme: "dark" });
    expect(await faultsIn(page)).toEqual([expect.stringMatching(`^${rule}:`)]);
  }
});

test("faint text is found in a dialog whose page is hidden", async ({ admin }) => {
  await open(admin, "/account");
  await admin.getByRole("button", { name: "Search" }).click();
  await admin.addStyleTag({ content: `${ONLY_THE_DIALOG} [role=dialog] h2 { color: #aaa }` });
  expect(await faultsIn(admin)).toEqual([expect.stringMatching(/^color-contrast: <h2/)]);
});

test("every page of an empty console is accessible, as is each dead end", async ({ admin, signedInAs, page }) => {
  for (const route of Object.keys(PAGES).filter((route) => !route.includes("["))) {
    await test.step(route, () => visit(admin, route));
  }
  await visit(admin, "/changes/1");
  for (const address of ["/nowhere", "/join/spent", "/sign-in?error=disabled"]) await visit(page, address);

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
