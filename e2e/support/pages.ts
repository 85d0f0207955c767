import type { Browser, Page } from "@playwright/test";

const VIEWPORT = { width: 1280, height: 720 };
const MEDIA = { colorScheme: "light", reducedMotion: "reduce" } as const;

/** Runs in each document. Reports what the content security policy blocks, and notes each request for `open`. */
function watchDocument() {
  document.addEventListener("securitypolicyviolation", (event) =>
    window.reportViolation(`${location.href}: ${event.effectiveDirective} blocked ${event.blockedURI}`),
  );
  const { fetch } = window;
  window.fetched = [];
  window.fetch = async (...request) => {
    const response = fetch(...request);
    window.fetched.push(response.then((answer) => answer.clone().blob()).catch(() => {}));
    return response;
  };
}

/** Runs in the page. Waits until each request is answered and shown, and has led to no other. */
async function comeToRest() {
  for (let seen; seen !== window.fetched.length;) {
    seen = window.fetched.length;
    await Promise.all([...window.fetched, document.fonts.ready]);
    for (const next of [setTimeout, requestAnimationFrame, requestIdleCallback]) await new Promise((go) => next(go));
  }
}

/** Waits until the page's scripts have started, and it shows all that they asked for. */
export async function settle(page: Page) {
  // Next adds this element once React has taken over the page.
  await page.locator("next-route-announcer").waitFor({ state: "attached" });
  await page.evaluate(comeToRest);
}

export async function open(page: Page, address: string) {
  await page.goto(address);
  await settle(page);
}

/**
 * Lends signed-out pages, each in a browser context of its own. A page that has been used before has the console's
 * scripts loaded and compiled, which saves half a second.
 */
export function pagePool(browser: Browser, baseURL: string) {
  const [free, lent]: Page[][] = [[], []];
  const faults: string[] = [];

  async function create() {
    const context = await browser.newContext({ baseURL, viewport: VIEWPORT, ...MEDIA });
    context.on("weberror", (fault) => faults.push(`${fault.page()?.url()}: ${fault.error().message}`));
    await context.exposeFunction("reportViolation", (violation) => faults.push(violation));
    await context.addInitScript(watchDocument);
    return context.newPage();
  }

  return {
    async lend() {
      const page = free.shift() ?? (await create());
      lent.push(page);
      return page;
    },
    /** Takes back every page. Gives their uncaught errors, and whatever the content security policy blocked. */
    async takeBack() {
      await Promise.all(lent.map(reset));
      free.unshift(...lent.splice(0));
      return faults.splice(0);
    },
    /** `takeBack`, for good. */
    async close() {
      await Promise.all([...free, ...lent].map((page) => page.context().close()));
      return faults;
    },
  };
}

/** Undoes what tests do to a page. A test that changes anything else must add it here. */
async function reset(page: Page) {
  const context = page.context();
  page.removeAllListeners("request");
  await page.unrouteAll({ behavior: "ignoreErrors" });
  if (page.url() !== "about:blank") {
    await page.goto("about:blank");
    await page.mouse.move(0, 0);
  }
  await Promise.all([
    page.setViewportSize(VIEWPORT),
    page.emulateMedia(MEDIA),
    context.setOffline(false),
    context.setExtraHTTPHeaders({}),
    context.clearCookies(),
  ]);
}
