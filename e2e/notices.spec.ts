import { writeFileSync } from "node:fs";
import { join as joinPath } from "node:path";
import { linkIn, SMTP_PASSWORD, startMailServer, startReceiver, WEBHOOK_PATH } from "../test/support/receivers.ts";
import { join } from "./support/api.ts";
import { allow, call, expect, test as base } from "./support/fixtures.ts";
import { startServer } from "./support/processes.ts";

const test = base.extend({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern
  async outside({}, use) {
    const [smtp, receiver] = [await startMailServer(), await startReceiver()];
    await use({ smtp, receiver });
    await Promise.all([smtp.stop(), receiver.stop()]);
  },
});

test("notices reach the console, email and the webhook, and a failure shows in the settings", async ({
  admin,
  page: requester,
  server,
  outside: { smtp, receiver },
}) => {
  await server.setEnv({ ...smtp.env, ...receiver.env });
  const { email } = await call(admin, "invitePerson", { email: "requester@example.com", roles: ["requester"] });
  await join(requester, linkIn(smtp.mails.pop()), "Requester", email);
  const { id } = await call(requester, "requestSource", { source: "handbook", reason: "For onboarding." });
  await call(requester, "requestSource", { source: "recipes", reason: "For lunch." });
  await expect.poll(() => [smtp.mails.length, receiver.posts.length]).toEqual([2, 2]);
  expect(JSON.parse(receiver.posts[0].body).text).toBe(
    `Request ${id} for handbook waits for a decision: ${server.url}/requests/${id}`,
  );

  await admin.goto("/");
  await admin.getByRole("link", { name: "Notices 2 unread" }).click();
  await admin.getByRole("link", { name: "handbook waits for a decision" }).click();
  await expect(admin).toHaveURL(`/requests/${id}`);
  await admin.getByRole("link", { name: "Notices 1 unread" }).click();
  await expect(admin.getByText("New", { exact: true })).toHaveCount(1);
  await admin.getByRole("button", { name: "Mark all as read" }).click();
  await expect(admin.getByRole("link", { name: "Notices", exact: true })).toBeVisible();

  await call(admin, "refuseChange", { id, version: 1, reason: "Not yet." });
  await requester.goto("/notices");
  await expect(requester.getByRole("list", { name: "Notices" }).getByRole("link")).toHaveText([/handbook was refused/]);
  await expect.poll(() => [smtp.mails[2]?.to, receiver.posts.length]).toEqual(["requester@example.com", 3]);

  receiver.answer = (response) => response.writeHead(503).end();
  await admin.goto("/settings");
  await admin.getByRole("button", { name: "Send a test" }).click();
  await expect(admin.getByRole("group", { name: "Failed deliveries" })).toContainText("answered 503", {
    timeout: 15_000,
  });
  await expect.poll(() => smtp.mails[3]?.raw).toContain("This is a test");
  for (const secret of [SMTP_PASSWORD, WEBHOOK_PATH])
    expect((await admin.content()) + server.written()).not.toContain(secret);

  receiver.answer = (response) => response.end();
  await admin.getByRole("button", { name: "Send a test" }).click();
  await expect(admin.getByRole("group", { name: "Failed deliveries" })).toBeHidden({ timeout: 15_000 });
});

const firstDay = Date.now();
const day = (later) => new Date(firstDay + later * 86_400_000).toISOString().slice(0, 10);

const withClock = test.extend({
  async server({ home, outside: { smtp, receiver } }, use) {
    const TEST_CLOCK = joinPath(home, "clock");
    const setClock = (time) => writeFileSync(TEST_CLOCK, time);
    setClock(`${day(0)}T23:40:00Z`);
    const NODE_OPTIONS = `--import ${new URL("../test/support/moving-clock.mjs", import.meta.url)}`;
    const server = await startServer(home, { ...smtp.env, ...receiver.env, TEST_CLOCK, NODE_OPTIONS });
    await use({ ...server, setClock });
    await server.stop();
  },
});

withClock("a running server reminds of a review after midnight, and only once", async ({ admin, server, outside }) => {
  const owner = "docs@example.com";
  const subjects = () =>
    outside.smtp.mails.filter(({ to }) => to === owner).map(({ raw }) => /The review of \S+ \w+ due/.exec(raw)[0]);
  await allow(admin, "wiki", { owner, review_by: day(0) });
  await allow(admin, "blog", { owner, review_by: day(31) });

  server.setClock(`${day(0)}T23:59:00Z`);
  await expect.poll(subjects, { timeout: 20_000 }).toEqual(["The review of wiki is due"]);

  server.setClock(`${day(1)}T00:30:00Z`);
  const all = ["The review of blog is due", "The review of wiki is due", "The review of wiki was due"];
  await expect.poll(() => subjects().sort(), { timeout: 20_000 }).toEqual(all);

  // A later round sends what is new, and none of those again.
  await allow(admin, "faq", { owner, review_by: day(20) });
  server.setClock(`${day(1)}T00:45:00Z`);
  await expect.poll(() => subjects().slice(3), { timeout: 20_000 }).toEqual(["The review of faq is due"]);
  await admin.goto("/notices");
  await expect(admin.getByRole("link", { name: "The review of" })).toHaveCount(4);
});
