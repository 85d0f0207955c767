import { expect } from "@playwright/test";
import { API_ROUTES } from "../../lib/server/http/routes.ts";

/** Everyone's, in these tests. */
export const PASSWORD = "a long walk by the river";

/** An operation's method and path. */
export function routeOf(name, input = {}) {
  const route = API_ROUTES.find((route) => route.name === name);
  if (!route) throw new Error(`There is no operation named ${name}.`);
  const path = route.path.replace(/\{(\w+)\}/g, (_, part) => encodeURIComponent(input[part] ?? "0"));
  return { method: route.method, path: `/api/v1${path}` };
}

/** Sends an operation to its route with a page's cookies, and returns the response whatever its status. */
export function send(page, name, input = {}, headers = {}) {
  const { method, path } = routeOf(name, input);
  const payload = method === "GET" ? { params: input } : { data: input };
  // The example is fifteen runs in one request, which on a busy machine takes longer than an action may.
  const timeout = name === "loadExample" ? 90_000 : undefined;
  return page.request.fetch(path, { method, headers, timeout, ...payload });
}

/** Runs an operation that must succeed, and returns its result: text for a file, otherwise parsed JSON. */
export async function call(page, name, input = {}) {
  const response = await send(page, name, input);
  expect(response.status(), `${name}: ${response.ok() ? "" : await response.text()}`).toBe(200);
  return response.headers()["content-disposition"] ? response.text() : response.json();
}

/** The name of the oldest assistant, if the policy names any. */
export async function firstAssistant(page) {
  return (await call(page, "listAssistants"))[0]?.name;
}

/** Has a workspace's only approver put a new change in force. One that only tightens is so already. */
export async function enact(page, { id, revision }) {
  return { id, revision: revision ?? (await call(page, "approveChange", { id, version: 1 })).revision };
}

/** The same for a source's row, which `fields` may also turn into a refusal. */
export async function allow(page, name, fields = {}) {
  const row = { decision: "allow", owner: "docs@example.com", review_by: "2099-01-01", ...fields };
  const edits = [{ section: "sources", before: null, after: { name, row }, assistant: await firstAssistant(page) }];
  return enact(page, await call(page, "proposeChange", { edits }));
}

/** Does what the sign-in form does. Returns whether it worked. */
export async function signIn(page, email, password = PASSWORD) {
  const { csrfToken } = await (await page.request.get("/api/auth/csrf")).json();
  const form = { csrfToken, email, password, json: "true" };
  return (await page.request.post("/api/auth/callback/credentials", { form })).ok();
}

/** Does what the form behind an invitation's link does. */
export async function join(page, link, name, email) {
  const data = { token: link.split("/").at(-1), name, email, password: PASSWORD };
  await expect(await page.request.post("/api/auth/join", { data })).toBeOK();
  expect(await signIn(page, email)).toBe(true);
}
