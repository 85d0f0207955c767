import { test as base, call, expect, navigate, PASSWORD, send, signIn } from "./support/fixtures.ts";
import { startIdentityProvider } from "./support/identity-provider.ts";

const test = base.extend({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern
  async provider({}, use) {
    const provider = await startIdentityProvider();
    await use(provider);
    provider.stop();
  },
  async server({ server, provider }, use) {
    await server.setEnv({
      ...provider.env,
      CORPUSGATE_OIDC_NAME: "Example ID",
      CORPUSGATE_OIDC_ADMIN_GROUPS: "it",
      CORPUSGATE_OIDC_SECURITY_GROUPS: "appsec, red team",
      CORPUSGATE_PASSWORD_SIGN_IN: "off",
    });
    await use(server);
  },
});

const rolesOf = async (page) => (await call(page, "getAccount")).roles;

test("with passwords off, the provider decides who comes in and the shell is the way back", async ({
  page,
  admin,
  newPage,
  provider,
  server,
  cli,
}) => {
  test.slow();
  provider.register(server.url);
  const [nia, rui, visitor] = [await newPage(), await newPage(), await newPage()];
  async function arrive(page, subject, claims = {}) {
    provider.accounts[subject] = { name: subject, email: `${subject}@example.com`, email_verified: true, ...claims };
    await page.context().clearCookies();
    await page.goto("/sign-in");
    await page.getByRole("button", { name: "Continue with Example ID" }).click();
    await page.getByLabel("Login").fill(subject);
    await page.keyboard.press("Enter");
    await page.waitForURL(`${server.url}/**`);
  }

  await page.goto("/sign-in");
  await expect(page.getByLabel("Password")).toBeHidden();
  await arrive(nia, "nia");
  await expect(nia.getByRole("heading")).toHaveText("You have no role yet");
  expect((await send(nia, "getPolicy")).status()).toBe(403);
  expect(provider.requests[0]).toMatchObject({
    code_challenge_method: "S256",
    state: expect.any(String),
    nonce: expect.any(String),
  });
  await page.goto("/api/auth/callback/oidc?code=made-up&state=made-up");
  await expect(page.getByText("Signing in did not work.")).toBeVisible();

  const { link } = await call(admin, "invitePerson", { email: "rui@example.com", roles: ["auditor"] });
  const data = { token: link.split("/").at(-1), name: "Rui", email: "rui@example.com", password: PASSWORD };
  expect((await page.request.post("/api/auth/join", { data })).status()).toBe(403);
  for (const email of ["admin@example.com", "rui@example.com"]) {
    await arrive(visitor, "eve", { email, email_verified: false });
    await expect(visitor.getByText("has not verified your email address")).toBeVisible();
    expect((await send(visitor, "getAccount")).status()).toBe(401);
  }
  await arrive(rui, "rui", { groups: ["red team"] });
  expect(await rolesOf(rui)).toEqual(["security", "auditor"]);

  await arrive(visitor, "nia", { groups: ["appsec"] });
  expect((await send(nia, "approveChange")).status()).toBe(403);
  await call(rui, "decideGrant", { id: (await call(rui, "listGrants"))[0].id, confirm: true });
  expect(await rolesOf(nia)).toEqual(["security"]);

  await arrive(visitor, "admin");
  expect(await rolesOf(visitor), "the last admin, in no group").toEqual(["admin"]);
  expect((await send(admin, "getAccount")).status()).toBe(401);
  expect(await signIn(page, "admin@example.com")).toBe(false);

  const { stdout } = await cli(["recover", "Admin@example.com", "--data", server.dataFolder, "--url", server.url]);
  await page.goto(/http\S+/.exec(stdout)[0]);
  await page.getByLabel("New password").fill(PASSWORD);
  await page.getByRole("button", { name: "Set password" }).click();
  await navigate(page, "Audit");
  await expect(page.getByText("Set their password through a link from server shell")).toBeVisible();
  expect(server.written()).not.toContain(provider.env.CORPUSGATE_OIDC_CLIENT_SECRET);
});
