import { type ConsoleClient, createConsoleClient } from "../../client/console-client.ts";
import type { RunnerClient } from "../../client/runner-client.ts";
import type { Policy } from "../../core/policy/schema.ts";
import type { SyncConfig } from "../config.ts";
import { credential } from "../credential.ts";
import { publicKeyOf, tokenVariable } from "../target.ts";

/** The console, as one destination's token reaches it. */
export interface ConsoleLink {
  destination: string;
  client: ConsoleClient;
  runner: RunnerClient;
  /** The policy in force, verified. */
  policy(): Promise<Policy>;
}

/**
 * One link for each destination. There are none without a console, and none for a destination whose token is missing,
 * which each run reports.
 */
export function openLinks(config: SyncConfig): ConsoleLink[] {
  const address = config.console;
  if (address === undefined) return [];
  return Object.entries(config.destinations).flatMap(([destination, settings]): ConsoleLink[] => {
    try {
      const client = createConsoleClient(address, credential(tokenVariable(settings)));
      async function policy(): Promise<Policy> {
        // Once the client knows its assistant, it checks the policy against that assistant's earlier ones.
        await client.assistant();
        return client.policy({ publicKey: publicKeyOf(config), assistant: settings.assistant });
      }
      return [{ destination, client, runner: client.runner(destination), policy }];
    } catch {
      return [];
    }
  });
}
