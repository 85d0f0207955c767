import { randomUUID } from "node:crypto";
import { runSurvey } from "../../build/run-survey.ts";
import type { Day } from "../../core/dates.ts";
import type { GateOptions } from "../../core/gate/create-gate.ts";
import { workspaceKey } from "../../core/key.ts";
import { EMPTY_POLICY } from "../../core/policy/schema.ts";
import type { Surveyor } from "../../core/survey/surveyor.ts";
import type { InputFlags } from "../options.ts";
import { print } from "../output.ts";
import { withProgress } from "../progress.ts";
import { chooseConsole, chooseDay, choosePolicy, inputSettings } from "../settings.ts";
import { surveyLines } from "./table.ts";

export interface SurveyFlags extends InputFlags {
  json?: boolean;
  policy?: string;
  assistant?: string;
  console?: string;
  today?: string;
}

/** A survey without a console keeps no fingerprint, so it uses a random key and not the workspace's. */
export function localSettings(today: Day): GateOptions {
  return { today, policy: EMPTY_POLICY, key: workspaceKey(randomUUID()) };
}

export function surveyInputs(inputs: string[], flags: InputFlags, settings: GateOptions): Promise<Surveyor> {
  const options = { inputs, ...inputSettings(flags), ...settings };
  return withProgress(inputs, undefined, (onBytes) => runSurvey({ ...options, onBytes }));
}

export async function survey(inputs: string[], flags: SurveyFlags): Promise<void> {
  const today = chooseDay(flags);
  const client = chooseConsole(flags);
  const settings = localSettings(today);
  if (client) settings.key = await client.key();
  settings.policy = (await choosePolicy(flags, client)) ?? settings.policy;

  const surveyor = await surveyInputs(inputs, flags, settings);
  const sources = surveyor.sources();
  const lines = flags.json ? JSON.stringify({ format: 1, today, sources }, null, 2).split("\n") : surveyLines(sources);
  for (const line of lines) print(line);
  if (!client || sources.length === 0) return;
  await client.sendSurvey(surveyor.upload());
  if (!flags.json) print(`Sent the counts, and nothing else, to ${new URL("sources", client.address).href}`);
}
