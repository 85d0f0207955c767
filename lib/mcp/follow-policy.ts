import { isDeepStrictEqual } from "node:util";
import type { GateOptions } from "../core/gate/create-gate.ts";
import { withinTime } from "../within-time.ts";
import { safeMessage } from "./answer.ts";

const POLICY_WAIT_MS = 20_000;

export interface AssistantSettings extends GateOptions {
  /** The assistant that `policy` has been flattened for. Undefined if that assistant has no name. */
  assistantName: string | undefined;
}

/**
 * Loads the settings anew for every call, and never falls back on earlier ones. While nothing has changed it gives the
 * same object, so that what is worked out from it can be kept. `report` is told when answers stop and resume.
 */
export function followPolicy(
  first: AssistantSettings,
  load: () => Promise<AssistantSettings>,
  report: (message: string) => void,
): () => Promise<AssistantSettings> {
  let last = first;
  let fault: string | undefined;
  let loading: Promise<AssistantSettings> | undefined;

  async function reload(): Promise<AssistantSettings> {
    try {
      const next = await inTime(load());
      const [given, seen] = [next.policy.revision, last.policy.revision];
      if (given < seen) {
        throw new Error(`revision ${given} is older than revision ${seen}, which was in use; to go back, restart`);
      }
      if (fault !== undefined) report(`answering again, under revision ${given}`);
      fault = undefined;
      return (last = isDeepStrictEqual(comparable(next), comparable(last)) ? last : next);
    } catch (error) {
      const message = `The policy cannot be verified, so nothing is answered: ${safeMessage(error)}`;
      if (message !== fault) report(message);
      fault = message;
      throw new Error(message, { cause: error });
    }
  }

  // One load runs at a time, so that an earlier revision cannot arrive after a later one.
  const shared = (): Promise<AssistantSettings> => (loading ??= reload().finally(() => (loading = undefined)));
  // A load that is under way may return an outdated revision, so wait for it and load again.
  return () => loading?.then(shared) ?? shared();
}

function comparable({ policy, today, key, assistantName }: AssistantSettings): unknown[] {
  return [policy, today, key.id, assistantName];
}

function inTime<T>(loading: Promise<T>): Promise<T> {
  return withinTime(loading, POLICY_WAIT_MS, () => {
    throw new Error("the console did not answer in time");
  });
}
