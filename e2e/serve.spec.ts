import { once } from "node:events";
import { request } from "node:http";
import { connect } from "node:net";
import { join } from "node:path";
import Database from "libsql";
import { call, expect, open, test } from "./support/fixtures.ts";

test("a port in use is one line that says what to do", async ({ server, cli, folder }) => {
  const { port } = new URL(server.url);
  expect(await cli(["serve", "--port", port, "--data", folder])).toEqual({
    status: 2,
    stdout: "",
    stderr: `corpusgate: port ${port} is in use on 127.0.0.1; stop what uses it, or choose another with --port or PORT\n`,
  });
});

test.describe("in operation", () => {
  test.use({ serverEnv: { CORPUSGATE_DRAIN_SECONDS: "2", TEST_FULL_SCRYPT: "1" } });

  test("it logs, reports, keeps runs as long as told, and stops cleanly", async ({ server, admin, token }) => {
    const get = (path, headers = {}) => fetch(server.url + path, { headers });
    expect((await get("/api/ready")).status).toBe(200);
    await get("/reset/wombat?next=wombat");
    await get("/wombat");

    await call(admin, "loadExample");
    await open(admin, "/settings");
    for (const [label, typed, saved] of [
      ["Days to keep runs", "45", { runDays: 45 }],
      ["Days to keep runs", "", { runDays: null }],
      ["Days to keep raw text", "30", { rawTextDays: 30 }],
    ]) {
      await admin.getByLabel(label).fill(typed);
      await admin.getByLabel(label).press("Enter");
      await expect.poll(() => call(admin, "getSettings")).toMatchObject(saved);
      await expect(admin.locator("[aria-busy=true]")).toHaveCount(0);
    }
    await expect(admin.getByText("Raw text: saved")).toBeVisible();

    const authorization = `Bearer ${await token(["metrics:read", "gate:use"])}`;
    expect(await (await get("/api/v1/metrics")).json()).toHaveProperty("error");
    const metrics = await (await get("/api/v1/metrics", { authorization })).text();
    expect(metrics).toMatch(/^corpusgate_runs [1-9]/m);
    expect(metrics).toMatch(/^corpusgate_open_queue_items [1-9]/m);
    expect(metrics).toContain('corpusgate_http_requests_total{method="GET",route="/api/v1/metrics",status="401"} 1');
    expect(metrics).toContain('corpusgate_http_request_duration_seconds_count{route="/reset/[token]"} 1');

    const { hostname, port } = new URL(server.url);
    const idle = connect(Number(port), hostname);
    const headers = { authorization, "content-type": "application/json", expect: "100-continue" };
    const slow = request(`${server.url}/api/v1/gate`, { method: "POST", headers });
    await Promise.all([once(idle, "connect"), once(slow, "continue")]);
    const exit = server.terminate();
    const readiness = () =>
      get("/api/ready").then(
        ({ status }) => status,
        () => "refused",
      );
    await expect.poll(readiness).toBe(503);
    await expect.poll(readiness).toBe("refused");
    slow.end(JSON.stringify({ documents: [{ source_space: "wiki", id: "a", status: "published", text: "wombat" }] }));
    const [answer] = await once(slow, "response");
    expect(answer.resume().statusCode).toBe(200);
    expect(await exit).toBe(0);

    const [start, logged] = server.log().split(`${server.setupLink}\n`);
    expect(start).toMatch(/Corpusgate is at .*\nOpen this one-time link to create the admin: $/);
    const rest = logged.trim().split("\n");
    const lines = rest.map((line) => JSON.parse(line));
    expect(lines).toContainEqual({
      ...{ time: expect.any(String), level: "info", event: "request" },
      ...{ method: "GET", route: "/reset/[token]", status: 200, ms: expect.any(Number) },
    });
    expect(lines.filter(({ event }) => event !== "request").map(({ event }) => event)).toEqual(["stopping", "stopped"]);
    expect(lines.filter(({ route, status }) => route === "/api/ready" && status === 200)).toEqual([]);
    for (const hidden of ["wombat", server.setupLink.split("/").at(-1), authorization.slice("Bearer ".length)]) {
      expect(rest.join() + metrics).not.toContain(hidden);
    }
  });
});

test("a page's fault is logged as JSON, without its message", async ({ server, admin }) => {
  const db = new Database(join(server.dataFolder, "corpusgate.db"));
  db.exec(`INSERT INTO "Revision" ("number", "json", "yaml") VALUES (1, 'wombat', '')`);
  db.close();
  await admin.request.get("/sources");
  await expect.poll(server.log).toContain('"event":"page failed","name":"SyntaxError"');
  expect(server.log()).not.toContain("wombat");
  const printed = server.log().trim().split("\n");
  expect(printed.filter((line) => !line.startsWith('{"time"'))).toHaveLength(2);
});
