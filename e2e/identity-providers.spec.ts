import { join } from "./support/api.ts";
import { test as base, call, expect, PASSWORD, send } from "./support/fixtures.ts";
import { startIdentityProvider } from "./support/identity-provider.ts";

// Each test has the local provider send the claims that a real one documents.

const test = base.extend({
  settings: [{}, { option: true }],
  issuerName: [undefined, { option: true }],
  async provider({ issuerName }, use) {
    const provider = await startIdentityProvider(issuerName);
    await use(provider);
    provider.stop();
  },
  async server({ server, provider, settings }, use) {
    await server.setEnv({ ...provider.env, CORPUSGATE_OIDC_MAINTAINER_GROUPS: "docs,/teams/docs", ...settings });
    await use(server);
  },

  /** Signs in without a browser. Gives the account, or the error that the sign-in page is sent. */
  async arrive({ provider, server, playwright }, use) {
    provider.register(server.url);
    await use(async (subject, idToken, userInfo = idToken) => {
      provider.accounts[subject] = { idToken, userInfo };
      const request = await playwright.request.newContext({ baseURL: server.url });
      const { csrfToken } = await (await request.get("/api/auth/csrf")).json();
      const started = await request.post("/api/auth/signin/oidc", { form: { csrfToken, json: "true" } });
      let url = new URL((await started.json()).url);
      while (url.origin !== server.url || url.pathname.startsWith("/api/")) {
        expect(url.hostname).toBe("127.0.0.1");
        if (url.pathname.startsWith("/interaction/")) url.searchParams.set("login", subject);
        url = new URL((await request.get(url.href, { maxRedirects: 0 })).headers().location, url);
      }
      const outcome = url.searchParams.get("error") ?? (await (await send({ request }, "getAccount")).json());
      await request.dispose();
      return outcome;
    });
  },
});

const invite = async (admin, name, roles = ["auditor"]) =>
  (await call(admin, "invitePerson", { email: `${name}@example.com`, roles })).link;
const press = (scope, name) => scope.getByRole("button", { name, exact: true }).click();

test("Entra ID: xms_edov verifies an address, and too many groups take no role", async ({ admin, arrive }) => {
  await invite(admin, "rui");
  const profile = { name: "Rui", email: "Rui@example.com" };
  const rui = (claims) => arrive("rui", { ...profile, preferred_username: "rui@example.com", ...claims }, profile);
  expect(await rui({})).toBe("unverified");
  expect(await rui({ xms_edov: false })).toBe("unverified");
  expect((await rui({ xms_edov: true, groups: ["docs"] })).roles).toEqual(["maintainer", "auditor"]);

  const overage = { _claim_names: { groups: "src1" }, _claim_sources: { src1: { endpoint: "/getMemberObjects" } } };
  for (const claims of [overage, { hasgroups: true }]) expect((await rui(claims)).roles).toContain("maintainer");
  expect((await rui({})).roles).toEqual(["auditor"]);
  expect((await rui(overage)).roles).toEqual(["auditor"]);
  await admin.goto("/audit");
  await expect(admin.getByText("Did not list the groups of rui@example.com")).toHaveCount(3);
});

test("Entra ID without xms_edov: a password connects its account, and an admin replaces a placeholder", async ({
  page,
  admin,
  newPage,
  provider,
  arrive,
}) => {
  await join(await newPage(), await invite(admin, "rui"), "Rui", "rui@example.com");
  provider.accounts.rui = { idToken: { name: "Rui", preferred_username: "rui@example.com" }, userInfo: {} };
  await page.goto("/sign-in");
  await press(page, "Continue with single sign-on");
  await page.getByLabel("Login").fill("rui");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("heading")).toHaveText("Connect your account");
  await page.getByLabel("Email").fill("rui@example.com");
  await page.getByLabel("Password").fill("a guess");
  await press(page, "Connect to single sign-on");
  await expect(page.getByText("do not match an account")).toBeVisible();
  await page.getByLabel("Password").fill(PASSWORD);
  await press(page, "Connect to single sign-on");
  await expect(page.getByRole("link", { name: "Rui Auditor" })).toBeVisible();
  expect(await arrive("eve", { email: "rui@example.com" })).toBe("unverified");

  const nia = () => arrive("nia", { name: "Nia", email: "nia@example.com", groups: ["docs"] });
  expect((await nia()).email).toMatch(/@unverified.invalid$/);
  await admin.goto("/people");
  await press(admin, "Set address");
  await admin.getByRole("dialog").getByLabel("Email").fill("nia@example.com");
  await press(admin.getByRole("dialog"), "Set address");
  await expect(admin.getByRole("row", { name: "nia@example.com" })).toBeVisible();
  expect((await nia()).email).toBe("nia@example.com");

  await press(admin, "Invite a person");
  await expect(admin.getByRole("dialog").getByLabel("Maintainer")).toHaveAccessibleDescription(/only members of docs/);
});

test("Okta: the verification and the groups come from UserInfo, for the same address only", async ({
  admin,
  arrive,
}) => {
  await invite(admin, "rui");
  const thin = { name: "Rui", email: "rui@example.com", preferred_username: "rui@example.com" };
  const full = { ...thin, email_verified: true, groups: ["Everyone", "docs"] };
  expect(await arrive("rui", thin, { ...full, email: "eve@example.com" })).toBe("unverified");
  expect((await arrive("rui", thin, full)).roles).toEqual(["maintainer", "auditor"]);
});

test("Keycloak: groups are paths, and no claim means no group", async ({ admin, arrive }) => {
  await invite(admin, "rui");
  const rui = { name: "Rui", email: "rui@example.com", preferred_username: "rui", email_verified: true };
  expect(await arrive("rui", { ...rui, email_verified: false })).toBe("unverified");
  expect((await arrive("rui", { ...rui, groups: ["/teams/docs"] })).roles).toEqual(["maintainer", "auditor"]);
  expect((await arrive("rui", { ...rui, groups: ["/guests/docs"] })).roles).toEqual(["auditor"]);
  await arrive("rui", { ...rui, groups: ["/teams/docs"] });
  expect((await arrive("rui", rui)).roles).toEqual(["auditor"]);
});

test.describe(() => {
  test.use({ issuerName: "https://accounts.google.com" });
  test("Google: it vouches for Workspace and Gmail only, and knows no groups", async ({ admin, arrive }) => {
    await invite(admin, "rui", ["maintainer"]);
    const rui = { name: "Rui", email: "rui@example.com", email_verified: true };
    expect(await arrive("1", rui)).toBe("unverified");
    expect((await arrive("2", { ...rui, hd: "example.com" })).roles).toEqual(["maintainer"]);
    await call(admin, "invitePerson", { email: "made-up@gmail.com", roles: ["auditor"] });
    expect((await arrive("3", { ...rui, email: "made-up@gmail.com" })).roles).toEqual(["auditor"]);
  });
});

test.describe(() => {
  test.use({ settings: { CORPUSGATE_OIDC_CLIENT_SECRET: "mistyped" } });
  test("a wrong client secret is logged as the cause, without its value", async ({ arrive, server }) => {
    expect(await arrive("rui", {})).toBe("OAuthCallback");
    await expect.poll(server.log).toMatch(/"cause":"the provider refused this client.*CORPUSGATE_OIDC_CLIENT_SECRET/);
    expect(server.written()).not.toContain("mistyped");
  });
});
