import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { createServer } from "node:https";
import { createServer as createSocketServer } from "node:net";
import { join as joinPath } from "node:path";
import { makeCertificate } from "../test/support/certificates.ts";
import { toJsonLines } from "../test/support/files.ts";
import { linkIn, SMTP_PASSWORD, startMailServer } from "../test/support/receivers.ts";
import { join } from "./support/api.ts";
import { allow, call, expect, navigate, PASSWORD, send, settle, signIn, test } from "./support/fixtures.ts";
import { startIdentityProvider } from "./support/identity-provider.ts";
import { startServer, trusting } from "./support/processes.ts";
import { relayTo } from "./support/relay.ts";

const press = (scope, name) => scope.getByRole("button", { name, exact: true }).click();

async function listen(server) {
  await once(server.listen(0, "127.0.0.1"), "listening");
  return server.address().port;
}

const withMail = test.extend({
  tls: ["starttls", { option: true }],
  certificate: ["valid", { option: true }],
  async smtp({ tls, certificate, server }, use) {
    const smtp = await startMailServer({
      ...server.certificates[certificate],
      secure: tls === "tls",
      disabledCommands: [],
      allowInsecureAuth: false,
    });
    await server.setEnv({ ...smtp.env, CORPUSGATE_SMTP_TLS: tls });
    await use(smtp);
    await smtp.stop();
  },
});

for (const tls of ["starttls", "tls"]) {
  withMail.describe(tls, () => {
    withMail.use({ tls });
    withMail("links and notices are mailed over TLS with a password", async ({ admin, page, smtp, server }) => {
      await admin.goto("/people");
      await press(admin, "Invite a person");
      await admin.getByRole("dialog").getByLabel("Email").fill("rui@example.com");
      await press(admin, "Send link");
      await expect(admin.getByText("The link was sent to rui@example.com")).toBeVisible();
      const link = linkIn(smtp.mails[0]);
      await join(page, link, "Rui", "rui@example.com");

      await call(admin, "sendTestNotice");
      await expect
        .poll(() => smtp.mails)
        .toMatchObject(["rui", "admin"].map((name) => ({ to: `${name}@example.com`, secure: true, user: "console" })));
      for (const secret of [SMTP_PASSWORD, link.split("/").at(-1)])
        expect((await admin.content()) + server.written()).not.toContain(secret);
    });
  });
}

for (const [certificate, cause] of [
  ["ofAnotherHost", "is for another host"],
  ["expired", "has expired"],
]) {
  withMail.describe(() => {
    withMail.use({ certificate });
    withMail(`nothing is mailed through a server whose certificate ${cause}`, async ({ admin, smtp }) => {
      const response = await send(admin, "invitePerson", { email: "rui@example.com", roles: ["auditor"] });
      expect((await response.json()).error.message).toContain(cause);
      expect(smtp.mails).toEqual([]);
    });
  });
}

const proxied = test.extend({
  /** A proxy that ends TLS and, as nginx does by default, replaces the Host header. */
  async server({ home }, use) {
    const spare = createSocketServer();
    const port = await listen(spare);
    const certificate = await makeCertificate();
    const headers = { host: `127.0.0.1:${port}`, "x-forwarded-proto": "https", "x-forwarded-for": "192.0.2.7" };
    const proxy = createServer(certificate, relayTo(`http://127.0.0.1:${port}`, headers));
    const url = `https://127.0.0.1:${await listen(proxy)}`;
    const provider = await startIdentityProvider();
    provider.register(url);
    await once(spare.close(), "close");
    const server = await startServer(home, { ...provider.env, CORPUSGATE_URL: url, CORPUSGATE_PROXIES: "1" }, port);
    await use({ ...server, provider, trusting: trusting(home, certificate) });
    await server.stop();
    provider.stop();
    proxy.close().closeAllConnections();
  },
  ignoreHTTPSErrors: true,
});

proxied(
  "behind a TLS proxy, people and pipelines use its address only",
  async ({ page, admin, server, gate, cli, folder }) => {
    proxied.slow();
    expect(server.setupLink).toMatch(/^https:/);
    await page.goto("/audit?assistant=none");
    await page.getByLabel("Email").fill("admin@example.com");
    await page.getByLabel("Password").fill(PASSWORD);
    expect(await signIn(page, "admin@example.com", "a guess")).toBe(false);
    await press(page, "Sign in");
    await expect(page).toHaveURL(`${server.url}/audit`);
    await expect(page.getByText("from 192.0.2.7")).toBeVisible();
    expect((await page.context().cookies()).filter(({ secure }) => !secure)).toEqual([]);

    await allow(admin, "handbook");
    writeFileSync(
      joinPath(folder, "in.jsonl"),
      toJsonLines([{ source_space: "handbook", id: "a", text: "How to ask for leave." }]),
    );
    const check = (env) => gate(["check", "in.jsonl", "--out", "out"], env, cli);
    expect(await check()).toMatchObject({ status: 2, stderr: expect.stringMatching(/cert/i) });
    const trusted = await check(server.trusting);
    expect(trusted.status, trusted.stderr).toBe(0);
    expect(trusted.stdout + trusted.stderr).toContain(`${server.url}/runs/`);

    await navigate(page, "People");
    await press(page, "Invite a person");
    await page.getByRole("dialog").getByLabel("Email").fill("rui@example.com");
    await press(page, "Create link");
    const link = await page.getByRole("dialog").locator("code").textContent();
    await press(page, "Done");
    await press(page, "Sign out");
    await expect(page).toHaveURL(`${server.url}/sign-in`);

    server.provider.accounts.rui = { name: "Rui", email: "rui@example.com" };
    await page.goto(link);
    await press(page, "Continue with single sign-on");
    await page.getByLabel("Login").fill("rui");
    await page.keyboard.press("Enter");
    await expect(page.getByRole("link", { name: "Rui Requester" })).toBeVisible();

    // The name shows before the page's scripts have loaded, and they must have before the server stops.
    await settle(page);
    await server.stop();
    await press(page, "Sign out");
    await expect(page.getByText("Signing out failed")).toBeVisible();
  },
);
