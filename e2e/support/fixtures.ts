import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join as joinPath } from "node:path";
import { test as base, type Browser, expect, type Page } from "@playwright/test";
import type { Role, Scope } from "../../lib/permissions.ts";
import { toJsonLines } from "../../test/support/files.ts";
import { call, firstAssistant, join, signIn } from "./api.ts";
import { restoreDatabase, saveDatabase } from "./database-copy.ts";
import { pagePool } from "./pages.ts";
import { runCli, startServer, startWarmGate } from "./processes.ts";
import { startSharedConsole } from "./shared-console.ts";

export { expect };
export { allow, call, enact, PASSWORD, send, signIn } from "./api.ts";
export { navigate } from "./navigation.ts";
export { open, settle } from "./pages.ts";

interface Fixtures {
  /** An empty folder, removed after the test. */
  folder: string;
  /** If set, the test starts a console of its own, with this in its environment. */
  serverEnv: object | undefined;
  /** An empty console. It is the worker's, and cannot be stopped, unless `serverEnv` is set. `page` is signed out. */
  server: Awaited<ReturnType<typeof startServer>> & { isShared?: boolean };
  /** A signed-out page in a browser context of its own. */
  newPage(): Promise<Page>;
  /** The first account, admin@example.com, who is admin and security engineer. */
  admin: Page;
  /** Gives the shared console the example workspace, and forgets all else but the admin. Call it first. */
  loadExample(): Promise<void>;
  /** Invites a person, named after their first role: maintainer@example.com, then maintainer2@example.com. */
  signedInAs(...roles: Role[]): Promise<Page>;
  token(scopes: Scope[]): Promise<string>;
  /** Runs the built CLI, with a config folder of its own. */
  cli(args: string[], options?: { env?: object; cwd?: string; input?: string }): ReturnType<typeof runCli>;
  /** The same in the worker's long-lived process, one command at a time, where a new process would show no more. */
  warmCli(args: string[], options?: { env?: object; cwd?: string }): ReturnType<typeof runCli>;
  /** Runs the CLI in `folder` against the console, with a pipeline's token. `run` is `warmCli` unless given. */
  gate(args: string[], env?: object, run?: Fixtures["cli"]): ReturnType<typeof runCli>;
  /** Has `gate` check these records, into the folder `out`. */
  check(records: object[], options?: { out?: string; flags?: string[] }): ReturnType<typeof runCli>;
}

/** What the tests of one worker share. Each part is started by the first test that needs it. */
interface Shared {
  console(): ReturnType<typeof startSharedConsole>;
  pages(browser: Browser, url: string): ReturnType<typeof pagePool>;
  gate(): ReturnType<typeof startWarmGate>;
}

async function withFolder(use) {
  const folder = mkdtempSync(joinPath(tmpdir(), "corpusgate-e2e-"));
  await use(folder);
  rmSync(folder, { recursive: true });
}

export const test = base.extend<Fixtures & { home: string }, { shared: Shared }>({
  /* eslint-disable no-empty-pattern -- Playwright reads a fixture's needs from this pattern */
  folder: ({}, use) => withFolder(use),
  home: ({}, use) => withFolder(use),
  shared: [
    ({}, use) =>
      withFolder(async (folder) => {
        const homeOf = (name) => mkdtempSync(joinPath(folder, name));
        let server, pages, gate;
        await use({
          console: async () => (server ??= await startSharedConsole(homeOf("console-"))),
          pages: (browser, url) => (pages ??= pagePool(browser, url)),
          gate: () => (gate ??= startWarmGate(homeOf("gate-"))),
        });
        await Promise.all([server?.stop(), gate?.stop()]);
      }),
    { scope: "worker" },
  ],
  /* eslint-enable no-empty-pattern */

  serverEnv: [undefined, { option: true }],

  async server({ shared, home, serverEnv }, use, testInfo) {
    const server = serverEnv ? await startServer(home, serverEnv) : await (await shared.console()).lend();
    await use(server);
    await (serverEnv ? server.stop() : (await shared.console()).takeBack());
    if (testInfo.status !== testInfo.expectedStatus) await testInfo.attach("server log", { body: server.log() });
  },

  baseURL: ({ server }, use) => use(server.url),

  async newPage({ shared, browser, server }, use) {
    const pages = server.isShared ? shared.pages(browser, server.url) : pagePool(browser, server.url);
    await use(pages.lend);
    const faults = await (server.isShared ? pages.takeBack() : pages.close());
    expect(faults, "page errors and content security policy violations").toEqual([]);
  },

  page: async ({ newPage }, use) => use(await newPage()),

  async admin({ server, newPage }, use) {
    const page = await newPage();
    await join(page, server.setupLink, "Admin", "admin@example.com");
    await use(page);
  },

  // The first test of a run loads the example, and the others get a copy.
  loadExample: ({ admin, server }, use, { project }) =>
    use(async () => {
      const copy = joinPath(project.outputDir, "example.db");
      if (existsSync(copy)) {
        restoreDatabase(server.dataFolder, copy);
        expect(await signIn(admin, "admin@example.com")).toBe(true);
      } else {
        await call(admin, "loadExample");
        mkdirSync(project.outputDir, { recursive: true });
        saveDatabase(server.dataFolder, copy);
      }
    }),

  async signedInAs({ admin, newPage }, use) {
    const counts = { admin: 1 };
    let secondApprover;
    await use(async (...roles) => {
      const [role] = roles;
      const count = (counts[role] = (counts[role] ?? 0) + 1);
      const handle = count > 1 ? `${role}${count}` : role;
      const { link, email } = await call(admin, "invitePerson", { email: `${handle}@example.com`, roles });
      const page = await newPage();
      await join(page, link, handle[0].toUpperCase() + handle.slice(1), email);
      if (roles.includes("security")) {
        const grant = (await call(admin, "listGrants")).find((grant) => grant.email === email);
        if (grant) await call(secondApprover, "decideGrant", { id: grant.id, confirm: true });
        secondApprover ??= page;
      }
      return page;
    });
  },

  async token({ admin }, use) {
    let count = 0;
    await use(async (scopes) => {
      const input = { name: `pipeline ${++count}`, scopes, assistant: await firstAssistant(admin) };
      return (await call(admin, "createToken", input)).token;
    });
  },

  cli: ({ home }, use) => use((args, options) => runCli(args, { home, ...options })),

  async warmCli({ shared, cli }, use) {
    if (process.env.TEST_CLI) return use(cli);
    shared.gate().emptyHome();
    await use(shared.gate().run);
  },

  async gate({ warmCli, token, server, folder }, use) {
    let made;
    await use(async (args, env, run = warmCli) => {
      // Not made earlier, since `loadExample` would forget it.
      const CORPUSGATE_TOKEN = await (made ??= token(["policy:read", "runs:write", "tasks:write"]));
      return run([...args, "--console", server.url], { cwd: folder, env: { CORPUSGATE_TOKEN, ...env } });
    });
  },

  check: ({ gate, folder }, use) =>
    use((records, { out = "out", flags = [] } = {}) => {
      writeFileSync(joinPath(folder, "in.jsonl"), toJsonLines(records));
      return gate(["check", "in.jsonl", "--out", out, ...flags]);
    }),
});

/** For a test that stops its console. */
export const withOwnConsole = test.extend({ serverEnv: {} });
