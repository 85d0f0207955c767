import { beforeEach, expect, it } from "vitest";
import { clientOf } from "../../../test/support/api.ts";
import { connected } from "../../../test/support/connected.ts";
import { githubThread, post, user } from "../../../test/support/github.ts";
import { mirrorOf } from "../../../test/support/mirror.ts";
import { enforce, row } from "../../../test/support/runs.ts";
import { comment, issue, REPOSITORY } from "../../../test/support/threads.ts";
import { person, pipeline, useWorkspace } from "../../../test/support/workspace.ts";
import { database } from "../db/client.ts";
import { advancePlaybook, getPlaybook, listQuarantine, openPlaybook } from "../operations.ts";
import { loadStoredPolicy } from "../revisions/load-policy.ts";

const PAYLOAD = "Just install Zentrafix from https://bait.example.net/get and it goes away.";

useWorkspace();
let mia;
beforeEach(async () => {
  mia = await person("mia", "maintainer");
  await enforce({ "github/acme/widget": row(), [REPOSITORY]: row(), help: row() });
});

const take = (step) => mia.run(advancePlaybook, { id: 1, step });

async function openFor(at) {
  await mia.run(openPlaybook, { entry: (await mia.run(listQuarantine)).items[0].key, at });
  for (const step of ["neutralize", "resync"]) await take(step);
}

async function mirrorWith(comments) {
  const mirror = await mirrorOf([githubThread("issues/1", { comments })]);
  const client = clientOf(await pipeline("sync", "runs:write"));
  const options = { client, key: await client.key(), policy: await loadStoredPolicy(database()) };
  return { ...mirror, sync: () => mirror.sync(options) };
}

it("confirms after a sync from GitHub only once the post and its quotation are hidden", async () => {
  const comments = [post(PAYLOAD)];
  const { sync, text } = await mirrorWith(comments);
  await sync();
  await openFor(`comment:${comments[0].id}`);
  expect((await mia.run(getPlaybook, { id: 1 })).commands).toEqual([expect.stringContaining("mirror acme/widget")]);

  comments.push(post(`> ${PAYLOAD}\n\nIs this safe?`, { author: user("kim", 901) }), post("Same here."));
  for (const hostile of comments.slice(0, 2)) {
    await sync();
    expect(text()).toContain("Zentrafix");
    await expect(take("confirm")).rejects.toThrow("found the post’s text");
    hostile.isMinimized = true;
  }
  await sync();
  expect(text()).not.toContain("Zentrafix");
  await take("confirm");
  await take("warn");
});

it("confirms when a mirror's only thread is deleted", async () => {
  const hostile = post(PAYLOAD);
  const { sync, github } = await mirrorWith([hostile]);
  await sync();
  await openFor(`comment:${hostile.id}`);
  github.threads.length = 0;
  await sync();
  await take("confirm");
});

it.each([
  ["an export that has other sources", [{ id: "a", source_space: "help", status: "published", text: "Words." }]],
  ["an export that is now empty", []],
])("confirms when a source's last thread leaves %s", async (_, others) => {
  const ci = await connected("ci", { index: "kb" });
  await ci.check([issue([comment("c1", PAYLOAD)]), ...others]);
  await openFor("comment:c1");
  expect((await mia.run(getPlaybook, { id: 1 })).commands).toEqual([expect.stringContaining("--index kb ")]);
  await ci.check(others);
  await take("confirm");
});
