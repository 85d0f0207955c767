import { setTimeout as sleep } from "node:timers/promises";
import { type Ask, connectToGitHub, GitHubError, MAX_RATE_LIMIT_WAITS, RateLimitError } from "../../../github/api.ts";
import { SyncError } from "../../sync-error.ts";
import type { ConnectionContext } from "../connection.ts";
import type { GitHubSettings } from "./settings.ts";

/** A client for one request at a time. It waits out rate limits itself, since Octokit's wait cannot be aborted. */
export function createAsk({ api_url, token_env }: GitHubSettings, context: ConnectionContext): Ask {
  const { signal, secondMs = 1000 } = context;
  const asked: number[] = [];
  const ask = connectToGitHub({
    url: api_url,
    token: context.credential(token_env),
    signal,
    secondMs,
    onWait(seconds) {
      asked.push(seconds);
      return false;
    },
  });
  return async (query, variables) => {
    for (let waits = 0; ; waits++) {
      signal.throwIfAborted();
      try {
        return await ask(query, variables);
      } catch (error) {
        signal.throwIfAborted();
        const seconds = asked.pop();
        if (!(error instanceof RateLimitError) || seconds === undefined || waits >= MAX_RATE_LIMIT_WAITS) throw error;
        context.onWait(seconds);
        await sleep(seconds * secondMs, undefined, { signal });
      }
    }
  };
}

/**
 * The GitHub client's errors name the options of `corpusgate mirror`. This replaces them with the connection's
 * settings.
 */
export function inOwnTerms(message: string, { token_env }: GitHubSettings): string {
  return message
    .replace("GITHUB_TOKEN", token_env)
    .replace("--api-url", "api_url")
    .replace("review and mirror", "review and sync");
}

export function asSyncError(error: unknown, settings: GitHubSettings): unknown {
  return error instanceof GitHubError ? new SyncError(inOwnTerms(error.message, settings)) : error;
}
