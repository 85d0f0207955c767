import { readdirSync } from "node:fs";
import { join, sep } from "node:path";
import { ROLES, SCOPES } from "../lib/permissions.ts";
import { API_ROUTES } from "../lib/server/http/routes.ts";
import { OPEN_PAGES, OPERATIONS, PAGES, ROUTE_HANDLERS } from "./support/access-table.ts";
import { call, expect, PASSWORD, send, test } from "./support/fixtures.ts";
import { fillWorkspace } from "./support/full-workspace.ts";

/** The address of every `page` or `route` file under app/. */
function addressesOf(kind) {
  return readdirSync(join(import.meta.dirname, "..", "app"), { recursive: true, encoding: "utf8" })
    .map((file) => file.split(sep))
    .filter((parts) => parts.at(-1).split(".")[0] === kind)
    .map(
      (parts) =>
        `/${parts
          .slice(0, -1)
          .filter((part) => !part.startsWith("("))
          .join("/")}`,
    );
}

/** One of each role and of each scope, and two who have no access at all. */
async function everyCaller({ page, signedInAs, token }) {
  const bearer = (value) => ({ page, headers: { authorization: `Bearer ${value}` } });
  const callers = [
    { name: "signed out", page },
    { name: "unknown token", ...bearer("cgt_unknown") },
  ];
  for (const name of ROLES) callers.push({ name, page: await signedInAs(name) });
  for (const name of SCOPES) callers.push({ name, ...bearer(await token([name])) });
  return callers;
}

test("the table names every operation, page and route handler", () => {
  expect(API_ROUTES.map(({ name }) => name).sort()).toEqual(Object.keys(OPERATIONS).sort());
  expect(addressesOf("page").sort()).toEqual([...Object.keys(PAGES), ...OPEN_PAGES].sort());
  expect(addressesOf("route").sort()).toEqual(ROUTE_HANDLERS.toSorted());
});

test("every operation and page answers every caller as the table says", async ({
  page,
  admin,
  loadExample,
  signedInAs,
  token,
  gate,
  check,
}) => {
  test.slow();
  const paths = await fillWorkspace({ admin, loadExample, signedInAs, token, gate, check });
  const callers = await everyCaller({ page, signedInAs, token });

  // The input is empty and the ids are made up. Permission is checked first, so a 400, 404 or 409 has got past it.
  for (const [operation, allowed] of Object.entries(OPERATIONS)) {
    for (const { name, page, headers } of callers) {
      const refusal = [...ROLES, ...SCOPES].includes(name) ? 403 : 401;
      const expected = allowed.includes(name) ? [200, 400, 404, 409] : [refusal];
      expect.soft(expected, `${operation} as ${name}`).toContain((await send(page, operation, {}, headers)).status());
    }
  }

  for (const [address, allowed] of Object.entries(PAGES)) {
    for (const { name, page, headers } of callers) {
      const response = await page.request.get(paths[address] ?? address, { headers, maxRedirects: 0 });
      const expectThat = (value) => expect.soft(value, `${address} as ${name}`);
      if (ROLES.includes(name)) expectThat(response.status()).toBe(allowed.includes(name) ? 200 : 403);
      else expectThat(response.headers().location).toMatch(/^\/sign-in\b/);
    }
  }
});

test("signed out, only the open addresses answer", async ({ page, server }) => {
  for (const path of ["/sign-in", server.setupLink, "/api/health", "/api/ready", "/api/v1/openapi.json"]) {
    expect((await page.request.get(path, { maxRedirects: 0 })).status(), path).toBe(200);
  }
  for (const path of ["/api/v1", "/api/v1/no-such-route"]) {
    expect((await page.request.get(path)).status(), path).toBe(401);
  }
});

test("requests from other sites are refused, and change nothing", async ({ admin, page, server }) => {
  const { link } = await call(admin, "invitePerson", { email: "rui@example.com", roles: ["requester"] });
  const account = { token: link.split("/").at(-1), name: "Rui", email: "rui@example.com", password: PASSWORD };
  const invitation = { email: "eve@example.com", roles: ["admin"] };

  for (const headers of [
    { origin: "https://elsewhere.example" },
    { origin: "http://127.0.0.1:1" },
    { origin: "null" },
    { "sec-fetch-site": "cross-site" },
    { "sec-fetch-site": "same-site" },
  ]) {
    expect((await send(admin, "invitePerson", invitation, headers)).status()).toBe(403);
    expect((await send(admin, "exportPolicy", {}, headers)).status()).toBe(403);
    expect((await page.request.post("/api/auth/join", { data: account, headers })).status()).toBe(403);
  }
  expect((await send(admin, "invitePerson", invitation, { "content-type": "text/plain" })).status()).toBe(400);
  const form = { email: "admin@example.com", password: PASSWORD };
  await page.request.post("/api/auth/callback/credentials", { form, maxRedirects: 0 });
  expect((await send(page, "getAccount")).status(), "a sign-in without the form's CSRF token").toBe(401);

  const { people, invitations } = await call(admin, "listPeople");
  expect([...people, ...invitations].map(({ email }) => email)).toEqual(["admin@example.com", "rui@example.com"]);
  await expect(await send(admin, "invitePerson", invitation, { origin: server.url })).toBeOK();
});
