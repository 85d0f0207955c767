import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import type { GateOptions } from "../../core/gate/create-gate.ts";
import type { Verdict } from "../../core/gate/verdict.ts";
import { LOCATE_QUERY } from "../../github/queries.ts";
import { type Node, PartialReply, partialReply } from "../../github/replies.ts";
import { ToolError } from "./tool-error.ts";
import { requireAllowed } from "./access.ts";
import { parseThreadUrl, type ThreadAddress } from "./addresses.ts";
import type { CallContext } from "./context.ts";
import { addressOf, fetchThreads, locationSchema, parseRepository, repositoryVariables } from "./fetch-threads.ts";
import { describeHold, type GatedThread, gateThreads } from "./gate-threads.ts";
import { pagesOf, postSchema, type PostResult, signalsByPlace } from "./pages.ts";
import { aboutOf, aboutSchema } from "./summaries.ts";

const SNAPSHOT_MINUTES = 5;
const MAX_SNAPSHOTS = 16;

export const readThreadInput = z.object({
  url: z.string().max(2000).describe("Such as https://github.com/acme/widget/issues/12."),
  page: z.int().min(1).default(1),
  version: z.string().max(64).optional().describe("The version that page 1 gave. Pass it with later pages."),
});

export const readThreadOutput = aboutSchema.extend({
  page: z.int(),
  pages: z.int(),
  version: z.string(),
  posts: z.array(postSchema),
  warning: z.string().optional(),
});

/** A thread as it was fetched, and its pages under one policy. */
interface Snapshot {
  thread: Node;
  fetchedAt: number;
  settings: unknown[];
  verdict: Verdict;
  pages: PostResult[][];
  version: string;
}

const NO_THREAD = "This repository has no such thread. It may have been deleted or transferred.";
const locatedSchema = z.object({ issue: locationSchema.nullable(), discussion: locationSchema.nullable() });
const settingsOf = ({ policy, today, key }: GateOptions): unknown[] => [policy, today, key.id];

/** Page 1 always asks GitHub. Later pages come from that same reading, under the policy as it now stands. */
export class ThreadReader {
  /** The recent threads that have several pages, oldest first. `version` is the one last served as page 1. */
  private readonly recent = new Map<string, { snapshot: Snapshot; version: string }>();

  constructor(private readonly host: string) {}

  async read(
    input: z.output<typeof readThreadInput>,
    context: CallContext,
  ): Promise<z.output<typeof readThreadOutput>> {
    const { page } = input;
    const address = parseThreadUrl(input.url);
    if (address?.host !== this.host) {
      throw new ToolError(`url must be that of an issue, a pull request or a discussion on ${this.host}.`);
    }
    requireAllowed(context.options, address.repository);

    const key = `${address.repository.toLowerCase()}/${address.kind}/${address.number}`;
    const earlier = page > 1 ? this.recent.get(key) : undefined;
    const snapshot = await currentSnapshot(address, earlier?.snapshot, context);
    const { verdict, pages, version } = snapshot;
    this.recent.delete(key);
    if (pages.length > 1) this.recent.set(key, { snapshot, version: earlier?.version ?? version });
    if (this.recent.size > MAX_SNAPSHOTS) this.recent.delete(this.recent.keys().next().value as string);

    const warning = await context.queue?.warningFor([verdict]);
    if (!verdict.admitted) {
      throw new ToolError(`The policy holds this thread: ${describeHold(verdict.hold)}. ${warning ?? ""}`.trim());
    }
    if (page > 1 && version !== (input.version ?? earlier?.version ?? version)) {
      throw new ToolError("The thread or the policy has changed since page 1 was read. Start again from page 1.");
    }
    const posts = pages[page - 1];
    if (!posts) throw new ToolError(`This thread ends with page ${pages.length}.`);
    return { ...aboutOf(verdict.admitted), page, pages: pages.length, version, warning, posts };
  }
}

async function currentSnapshot(
  asked: ThreadAddress,
  kept: Snapshot | undefined,
  context: CallContext,
): Promise<Snapshot> {
  const { options, queue } = context;
  const fresh = kept && Date.now() - kept.fetchedAt < SNAPSHOT_MINUTES * 60_000 ? kept : undefined;
  const settings = settingsOf(options);
  if (fresh && isDeepStrictEqual(fresh.settings, settings)) return fresh;

  const thread = fresh?.thread ?? (await fetchThread(asked, context));
  requireAllowed(options, addressOf(thread).repository, asked.repository);
  const [{ verdict, posts }] = (await gateThreads([thread], options, queue)) as [GatedThread];
  const pages = pagesOf(posts, signalsByPlace(verdict.admitted?.contentTrust?.signals));
  const version = options.key.digest("thread-pages", JSON.stringify(pages)).slice(0, 12);
  return { thread, fetchedAt: fresh?.fetchedAt ?? Date.now(), settings, verdict, pages, version };
}

/** Asks where the thread really is before it asks for any text. */
async function fetchThread({ repository, kind, number }: ThreadAddress, { ask, options }: CallContext): Promise<Node> {
  const reply = await ask(LOCATE_QUERY, { ...repositoryVariables(repository), number });
  const { issue, discussion } = parseRepository(locatedSchema, reply);
  const location = kind === "discussions" ? (discussion ?? issue) : (issue ?? discussion);
  if (!location) {
    const field = kind === "discussions" ? "discussion" : "issue";
    const faults = reply.errors.filter(({ type, path }) => type !== "NOT_FOUND" && (path[1] ?? field) === field);
    throw faults.length > 0 ? partialReply(faults) : new ToolError(NO_THREAD);
  }
  const address = addressOf(location);
  requireAllowed(options, address.repository, repository);
  const thread = (await fetchThreads(ask, address, [location.id])).get(location.id);
  if (!thread) throw new ToolError(NO_THREAD);
  if (thread instanceof PartialReply) throw thread;
  return thread;
}
