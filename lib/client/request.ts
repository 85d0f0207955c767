import pRetry from "p-retry";
import type { z } from "zod";
import { apiErrorSchema } from "../core/run/upload.ts";
import { errorCode } from "../sources/file-errors.ts";

const REQUEST_TIMEOUT_MS = 120_000;
const REQUEST_RETRIES = 3;
const TRANSIENT_STATUSES = [408, 429, 500, 502, 503, 504];

export class ConsoleError extends Error {
  override readonly name = "ConsoleError";

  constructor(
    message: string,
    /** Whether the same request may succeed a moment later. */
    readonly isPassing = false,
  ) {
    super(message);
  }
}

export interface ConsoleEndpoint {
  /** The console's address, ending in a slash. */
  base: URL;
  token: string;
}

/** A console's API, whose answers are parsed. */
export interface Api {
  base: URL;
  ask<T>(schema: z.ZodType<T>, method: string, path: string, body?: string): Promise<T>;
}

export function consoleEndpoint(url: string, token: string | undefined): ConsoleEndpoint {
  const base = URL.canParse(url) ? new URL(url) : undefined;
  if (!base || !/^https?:$/.test(base.protocol) || base.username || base.password || base.search) {
    throw new ConsoleError("--console must be an address like https://corpusgate.example.com, with no user or query");
  }
  if (!/^[\x21-\x7e]+$/.test(token?.trim() ?? "")) {
    throw new ConsoleError("--console needs a pipeline token from the console in CORPUSGATE_TOKEN");
  }
  base.pathname = base.pathname.replace(/\/*$/, "/");
  return { base, token: token?.trim() ?? "" };
}

/** Calls the console's API and returns the body of its answer. Every call of the protocol is safe to repeat. */
export function request(connection: ConsoleEndpoint, method: string, path: string, body?: string): Promise<string> {
  return pRetry(() => requestOnce(connection, method, path, body), {
    retries: REQUEST_RETRIES,
    minTimeout: 500,
    shouldRetry: ({ error }) => error instanceof ConsoleError && error.isPassing,
  });
}

export async function requestOnce(
  { base, token }: ConsoleEndpoint,
  method: string,
  path: string,
  body?: string,
  timeoutMs = REQUEST_TIMEOUT_MS,
): Promise<string> {
  let response: Response;
  let text: string;
  try {
    response = await fetch(new URL(`api/v1/${path}`, base), {
      method,
      body,
      headers: { authorization: `Bearer ${token}`, ...(body !== undefined && { "content-type": "application/json" }) },
      // Following a redirect would send the run to an address that nobody named.
      redirect: "manual",
      signal: AbortSignal.timeout(timeoutMs),
    });
    text = await response.text();
  } catch (error) {
    const { name, cause } = error as Error;
    const why = name === "TimeoutError" ? "it timed out" : (errorCode(cause) ?? "the connection failed");
    throw new ConsoleError(`${base}: the console cannot be reached (${why})`, true);
  }
  if (response.ok) return text;
  const said = parseAnswer(text, apiErrorSchema)?.error.message.replaceAll(token, "[token]").slice(0, 500);
  const message = [`${base}: the console answered ${response.status}`, said].filter(Boolean).join(": ");
  throw new ConsoleError(message + adviceFor(response.status, said), TRANSIENT_STATUSES.includes(response.status));
}

function adviceFor(status: number, said: string | undefined): string {
  if (status === 401 || status === 403) return " (check CORPUSGATE_TOKEN and its scopes)";
  return said === undefined && status < 500 ? " (check that --console is the console's own address)" : "";
}

export function parseAnswer<T>(text: string, schema: z.ZodType<T>): T | undefined {
  try {
    return schema.parse(JSON.parse(text));
  } catch {
    return undefined;
  }
}
