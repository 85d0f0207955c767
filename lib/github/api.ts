import { Octokit } from "@octokit/core";
import { retry } from "@octokit/plugin-retry";
import { throttling } from "@octokit/plugin-throttling";
import Bottleneck from "bottleneck";
import { z } from "zod";
import type { JsonObject } from "../core/document.ts";
import { isPrivateInTransit } from "../core/private-transit.ts";
import { errorCode } from "../sources/file-errors.ts";

const GITHUB_TIMEOUT_MS = 60_000;
const GITHUB_RETRIES = 2;
export const MAX_RATE_LIMIT_WAITS = 5;
/** GitHub's rate limit resets every hour. */
const MAX_RATE_LIMIT_SECONDS = 65 * 60;

const ADDRESS_ADVICE = "check --api-url, which for Enterprise Server is https://HOST/api/graphql";

/** The message never repeats GitHub's own, which can quote the request. */
export class GitHubError extends Error {
  override readonly name = "GitHubError";

  constructor(
    message: string,
    /** Whether asking for less at a time may help. */
    readonly isOverload = false,
  ) {
    super(message);
  }
}

export class RateLimitError extends GitHubError {}

const faultSchema = z.object({
  type: z
    .string()
    .regex(/^[A-Z_]{1,40}$/)
    .catch("an error"),
  path: z.array(z.union([z.string(), z.number()])).catch([]),
});
const replySchema = z.object({ data: z.unknown().optional(), errors: z.array(faultSchema).default([]) });

/** A reply can hold data and errors both. */
export type Reply = z.output<typeof replySchema>;
export type Ask = (query: string, variables: JsonObject) => Promise<Reply>;

export interface ApiOptions {
  url: string;
  token: string | undefined;
  /** Told of each wait for a rate limit. If it returns false, the request fails at once with a `RateLimitError`. */
  onWait?: (seconds: number) => unknown;
  /** The length of a second of waiting, in milliseconds. Tests shorten it. */
  secondMs?: number;
  /** Ends a request that is under way. */
  signal?: AbortSignal;
}

export function connectToGitHub({ url, token = "", onWait, secondMs = 1000, signal }: ApiOptions): Ask {
  const baseUrl = baseOf(url);
  if (!/^[\x21-\x7e]+$/.test(token.trim())) throw new GitHubError("GitHub's API needs a token in GITHUB_TOKEN");

  function shouldWait(seconds: number, _request: unknown, _octokit: unknown, waits: number): boolean {
    if (waits >= MAX_RATE_LIMIT_WAITS || seconds > MAX_RATE_LIMIT_SECONDS) return false;
    return onWait?.(seconds) !== false;
  }
  const silent = (): void => undefined;
  const log = { debug: silent, info: silent, warn: silent, error: silent };
  const octokit = new (Octokit.plugin(raiseRateLimits, retry, throttling))({
    baseUrl,
    auth: token.trim(),
    userAgent: "corpusgate",
    log,
    request: { fetch: fetchFromHost, log, signal },
    retry: { retries: GITHUB_RETRIES, retryAfterBaseValue: secondMs },
    throttle: {
      onRateLimit: shouldWait,
      onSecondaryRateLimit: shouldWait,
      retryAfterBaseValue: secondMs,
      // The plugin spaces all of GraphQL a second apart, as GitHub asks for mutations. Queries need only take turns.
      write: new Bottleneck.Group({ maxConcurrent: 1 }),
      // Connections with one id share a limiter, which would stall even a new one after the clock is set back.
      id: crypto.randomUUID(),
    },
  });

  return async (query, variables) => {
    try {
      return { data: await octokit.graphql(query, variables), errors: [] };
    } catch (error) {
      const { name, response } = error as Failure;
      const partial = name === "GraphqlResponseError" ? replySchema.safeParse(response).data : undefined;
      if (partial) return partial;
      throw explain(error as Failure, new URL(baseUrl).host);
    }
  };
}

/** Octokit adds `/graphql` to this. Given `/api/v3`, it would find the address too, but miss rate limits there. */
export function baseOf(typed: string): string {
  const url = URL.canParse(typed) ? new URL(typed) : undefined;
  if (!url || !isPrivateInTransit(url) || url.username || url.password || url.search) {
    throw new GitHubError("--api-url must be an address like https://HOST/api/graphql, with no user or query");
  }
  return url.origin + url.pathname.replace(/(?:\/graphql|\/v3)?\/*$/, "");
}

/** Follows no redirect, so that the token reaches no other address. */
function fetchFromHost(url: string, init: RequestInit): Promise<Response> {
  const timeout = AbortSignal.timeout(GITHUB_TIMEOUT_MS);
  if (!init.signal) return fetch(url, { ...init, redirect: "manual", signal: timeout });
  // Without a listener, a timeout that only `AbortSignal.any` refers to can be collected before it fires.
  timeout.addEventListener("abort", () => undefined);
  return fetch(url, { ...init, redirect: "manual", signal: AbortSignal.any([init.signal, timeout]) });
}

/**
 * In a reply with status 200, the throttling plugin recognizes only the type RATE_LIMITED, and misses secondary limits.
 */
function raiseRateLimits(octokit: Octokit): void {
  octokit.hook.after("request", (response, request) => {
    if (response.status >= 300) throw Object.assign(new Error("redirect"), { status: response.status, request });
    const errors: unknown = response.data?.errors;
    const limit = Array.isArray(errors) && errors.find((error) => /\brate limit/i.test(error?.message));
    if (limit) throw Object.assign(new Error(limit.message), { status: response.status, request, response });
  });
}

type Failure = Error & { status?: number; response?: unknown };

function explain({ status, message, response, cause }: Failure, host: string): GitHubError {
  // GitHub also reports a rate limit with 403 or 200, and marks a secondary one by nothing but these words.
  if (status === 429 || /\brate limit/i.test(message)) {
    return new RateLimitError(`${host}: the token's rate limit is used up; sync again later`);
  }
  if (cause instanceof Error && !response) {
    const timedOut = cause.name === "TimeoutError";
    const why = timedOut ? "it timed out" : (errorCode(cause.cause) ?? "the connection failed");
    return new GitHubError(`${host}: cannot be reached (${why})`, timedOut);
  }
  if (status === undefined) return new GitHubError(`${host}: does not answer as GitHub does; ${ADDRESS_ADVICE}`);
  if (status >= 500) return new GitHubError(`${host}: answered ${status}`, true);
  const advice = status === 401 || status === 403 ? "check GITHUB_TOKEN and its permissions" : ADDRESS_ADVICE;
  return new GitHubError(`${host}: answered ${status}; ${advice}`);
}
