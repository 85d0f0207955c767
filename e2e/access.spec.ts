import { once } from "node:events";
import { readdirSync } from "node:fs";
import { request } from "node:http";
import { join, sep } from "node:path";
import { finished } from "node:stream/promises";
import { ROLES, SCOPES } from "../lib/permissions.ts";
import { API_ROUTES } from "../lib/server/http/routes.ts";
import { OPEN_PAGES, OPERATIONS, PAGES, ROUTE_HANDLERS } from "./support/access-table.ts";
import { routeOf } from "./support/api.ts";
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
async function everyCaller({ signedInAs, token }) {
  const bearer = (value) => ({ authorization: `Bearer ${value}` });
  const callers = [
    { name: "signed out", headers: {} },
    { name: "unknown token", headers: bearer("cgt_unknown") },
  ];
  for (const name of ROLES) {
    const cookies = await (await signedInAs(name)).context().cookies();
    callers.push({ name, headers: { cookie: cookies.map(({ name, value }) => `${name}=${value}`).join("; ") } });
  }
  for (const name of SCOPES) callers.push({ name, headers: bearer(await token([name])) });
  return callers;
}

/** A request that is no step of Playwright's: over two thousand of those take as long as the console's answers. */
async function ask(url, headers, method = "GET") {
  const hasBody = method !== "GET";
  const sent = request(url, {
    method,
    headers: { ...headers, ...(hasBody && { "content-type": "application/json" }) },
  });
  if (hasBody) sent.setHeader("content-length", 2);
  const [response] = await once(sent.end(hasBody ? "{}" : undefined), "response");
  await finished(response.resume());
  return { status: response.statusCode, location: response.headers.location };
}

test("the table names every operation, page and route handler", () => {
  expect(API_ROUTES.map(({ name }) => name).sort()).toEqual(Object.keys(OPERATIONS).sort());
  expect(addressesOf("page").sort()).toEqual([...Object.keys(PAGES), ...OPEN_PAGES].sort());
  expect(addressesOf("route").sort()).toEqual(ROUTE_HANDLERS.toSorted());
});

test("every operation and page answers every caller as the table says", async ({
  server,
  admin,
  loadExample,
  signedInAs,
  token,
  gate,
  check,
}) => {
  test.slow();
  const paths = await fillWorkspace({ admin, loadExample, signedInAs, token, gate, check });
  const callers = await everyCaller({ signedInAs, token });
  const wrong = [];

  // The input is empty and the ids are made up. Permission is checked first, so a 400, 404 or 409 has got past it.
  for (const [operation, allowed] of Object.entries(OPERATIONS)) {
    const { method, path } = routeOf(operation);
    // Later revisions have waivers, whose documents a requester may not see.
    const query = operation === "exportPolicy" ? "?revision=0" : "";
    for (const { name, headers } of callers) {
      const refusal = [...ROLES, ...SCOPES].includes(name) ? 403 : 401;
      const expected = allowed.includes(name) ? [200, 400, 404, 409] : [refusal];
      const { status } = await ask(server.url + path + query, headers, method);
      if (!expected.includes(status)) wrong.push(`${operation} as ${name}: ${status}`);
    }
  }

  for (const [address, allowed] of Object.entries(PAGES)) {
    for (const { name, headers } of callers) {
      const { status, location = "" } = await ask(server.url + (paths[address] ?? address), headers);
      const isRight = ROLES.includes(name)
        ? status === (allowed.includes(name) ? 200 : 403)
        : /^\/sign-in\b/.test(location);
      if (!isRight) wrong.push(`${address} as ${name}: ${status} ${location}`);
    }
  }
  expect(wrong).toEqual([]);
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
