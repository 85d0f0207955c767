import { PROBLEMS } from "../../lib/core/chunks/problems.ts";
import { addDays, dayOf } from "../../lib/core/dates.ts";
import { record } from "../../test/support/check.ts";
import { githubToken } from "../../test/support/credentials.ts";
import { allow, call, enact, expect, send } from "./fixtures.ts";

// Names are long and have nowhere to wrap, and counts are large, since that is what breaks a layout.
const SOURCE = "confluence/PLATFORMENGINEERINGINTERNALKNOWLEDGEBASE";
const ID = "operations/databases/postgresql_failover_and_point_in_time_recovery_for_the_eu_central_cluster.md";
const TITLE = "Failing over the primary database when replication lags and the standby in the other region is cold";
const EMAIL = "maximiliane.wolfeschlegelsteinhausen@platform-engineering.example.com";
const FOOTER = "Did this answer your question? Write to the support desk and let us know.";

const inDays = (days) => addDays(dayOf(new Date()), days);
const added = (section, after) => ({ section, before: null, after });
const prose = (topic, length) => Array.from({ length }, (_, n) => `${topic}${n}`).join(" ");
const article = (id, text, more = {}) => record(id, { source_space: SOURCE, text: `${text}\n\n${FOOTER}`, ...more });

const PAGES = [
  ...Array.from({ length: 8 }, (_, n) => article(`guide-${n}`, prose(`topic${n}x`, 30 + n * 20))),
  article("refunds-eu", `${prose("refund", 250)} within 14 days`),
  article("refunds-us", `${prose("refund", 250)} within 30 days`),
  record("stub", { source_space: SOURCE, text: "Soon." }),
  record("salaries", { source_space: "payroll", markers: ["external_ok"] }),
];

/** Puts something on every page. Returns the address of each page that shows one record, by its route. */
export async function fillWorkspace({ admin, loadExample, signedInAs, token, gate, check }) {
  await loadExample();
  // With one assistant, no page is redirected to an address that names it.
  await enact(admin, await call(admin, "removeAssistant", { name: "staff" }));
  await fillPolicy(admin);
  await sendRuns({ gate, check });
  const [finding, falseAlarm] = (await call(admin, "listFindings")).items;
  const waiver = { fingerprint: falseAlarm.fingerprint, reason: "Made up for a tutorial.", expires: inDays(90) };
  await enact(admin, await call(admin, "waiveFinding", waiver));
  await sendAuditAndQuestions(admin, await token(["runs:write", "tasks:write"]), finding);

  const requester = await signedInAs("requester", "maintainer");
  const request = await call(requester, "requestSource", { source: "payroll", reason: TITLE, owner: EMAIL });
  await call(requester, "commentOnChange", { id: request.id, comment: `See https://wiki.example.com/${ID}` });
  const change = await call(requester, "proposeChange", {
    edits: [added("allowed_links", `https://example.org/${ID}`)],
  });

  const [thread] = (await call(admin, "listQuarantine", { signal: "external-endpoint-offer" })).items;
  await call(admin, "addNote", { id: thread.item.id, text: "Reported to the host." });
  const playbook = await call(admin, "openPlaybook", { entry: thread.key, at: "body" });

  const invitation = await call(admin, "invitePerson", { email: EMAIL, roles: ["maintainer", "auditor"] });
  const { id, version } = (await call(admin, "listPeople")).people.find(({ isViewer }) => !isViewer);
  const reset = await call(admin, "createResetLink", { id, version });

  return {
    "/requests/[id]": `/requests/${request.id}`,
    "/changes/[id]": `/changes/${change.id}`,
    "/sources/view": `/sources/view?name=${encodeURIComponent(SOURCE)}`,
    "/runs/[id]": `/runs/${(await call(admin, "listRuns")).items[0].id}`,
    "/quarantine/[entry]": `/quarantine/${thread.key}`,
    "/quarantine/playbooks/[id]": `/quarantine/playbooks/${playbook.id}`,
    "/documents/[number]": `/documents/${thread.item.id}`,
    "/findings/[fingerprint]": `/findings/${finding.fingerprint}`,
    "/incidents/[id]": `/incidents/${(await call(admin, "listIncidents")).items[0].id}`,
    "/join/[token]": invitation.link,
    "/reset/[token]": reset.link,
  };
}

async function fillPolicy(admin) {
  await allow(admin, SOURCE, { owner: EMAIL, review_by: inDays(9) });
  const edits = [
    added("hygiene", { stage: "quality", settings: { min_words: 5 } }),
    added("hygiene", { stage: "near_duplicates", settings: { floor: 0.9 } }),
    added("secret_rules", { id: "billing-token", prefix: "bill_", pattern: "[A-Za-z0-9]{32}", confidence: "high" }),
  ];
  await enact(admin, await call(admin, "proposeChange", { edits, reason: TITLE }));
}

/** A survey, a build that passes, and one that fails on two secrets and leaves a removal open. */
async function sendRuns({ gate, check }) {
  expect(await check([...PAGES, article(ID, prose("step", 40))])).toMatchObject({ status: 0 });
  expect(await gate(["survey", "in.jsonl"])).toMatchObject({ status: 0 });
  const leaks = [
    article("tutorial.md", `The demo uses ${githubToken(1)} here.`),
    article(ID, `Sign in with ${githubToken()} first.`, { title: TITLE, url: `https://wiki.example.com/${ID}` }),
    article("copy-of-failover.md", `Sign in with ${githubToken()} first.`),
  ];
  expect(await check([...PAGES, ...leaks])).toMatchObject({ status: 1 });
}

async function sendAuditAndQuestions(admin, token, { fingerprint, rule, confidence, shape }) {
  const upload = async (name, input) =>
    expect(await send(admin, name, input, { authorization: `Bearer ${token}` })).toBeOK();
  const problems = Object.fromEntries(PROBLEMS.map((problem, n) => [problem, 7 ** (n + 1)]));
  await upload("putIndexAudit", {
    ...{ name: "default", format: 1, store: "pgvector", started_at: new Date().toISOString() },
    ...{ key_id: "example", policy_revision: 1, had_history: true },
    counts: { chunks: 123_456_789, unidentified: 0, problems },
    findings: [{ fingerprint, rule, confidence, shape, documents: [{ source: SOURCE, doc_id: ID, chunks: 7 }] }],
  });
  const questions = [
    { text: `${TITLE}: how?`, leads: ["slack/support"] },
    { text: "Who approves travel?", leads: [] },
  ];
  await upload("addQuestions", { sources: ["slack/support"], questions });
}
