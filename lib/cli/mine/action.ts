import { randomUUID } from "node:crypto";
import { accessSync, constants } from "node:fs";
import { dirname, resolve } from "node:path";
import { loadKey } from "../../build/load-key.ts";
import { dayOf } from "../../core/dates.ts";
import { workspaceKey } from "../../core/key.ts";
import { createPersonalScanner } from "../../core/personal/create-personal-scanner.ts";
import { plural } from "../../core/plural.ts";
import { EMPTY_POLICY } from "../../core/policy/schema.ts";
import { createPolicyScanner } from "../../core/secrets/create-scanner.ts";
import { mineArchive } from "../../mine/mine-archive.ts";
import { parseQuestions } from "../../mine/questions.ts";
import { summarize, writeReport } from "../../mine/report.ts";
import { fileError } from "../../sources/file-errors.ts";
import { readText } from "../../sources/read-text.ts";
import type { InputFlags } from "../options.ts";
import { print } from "../output.ts";
import { withProgress } from "../progress.ts";
import { chooseAnyPolicy, chooseConsole, inputSettings } from "../settings.ts";

export interface MineFlags extends InputFlags {
  questions: string;
  out: string;
  policy?: string;
  assistant?: string;
  console?: string;
}

export async function mine(archive: string, flags: MineFlags): Promise<void> {
  // Exiting, unlike dying of the signal, runs the handlers that remove temporary folders.
  for (const [signal, code] of Object.entries({ SIGHUP: 129, SIGINT: 130, SIGTERM: 143 }))
    process.once(signal, () => process.exit(code));
  checkReportPath(flags.out, [archive, flags.questions]);
  const client = chooseConsole(flags);
  const policy = (await chooseAnyPolicy(flags, client)) ?? EMPTY_POLICY;
  // No hash is kept, so any key will do unless erasures must be found.
  const key = policy.erasures?.length ? ((await client?.key()) ?? loadKey()) : workspaceKey(randomUUID());
  const today = dayOf(new Date());
  const scanner = createPolicyScanner({ policy, key, today });
  const scanners = { scanner, personalScanner: createPersonalScanner(policy, key) };
  const { questions: asked, skipped } = parseQuestions(readText(flags.questions), flags.questions, scanners);
  for (const line of [`Read ${plural(asked.length, "question")}.`, ...skipped]) print(line);
  const options = { today, ...inputSettings(flags) };
  const mined = await withProgress([archive], flags.out, (onBytes) =>
    mineArchive(archive, asked, scanners, { ...options, ignore: flags.out, onBytes }),
  );
  writeReport(flags.out, mined);
  for (const line of [...summarize(mined), `Report: ${flags.out}`]) print(line);
  if (!client) return;
  const questions = mined.questions.map(({ text, leads }) => ({ text, leads }));
  const { added, url } = await client.addQuestions({ sources: mined.sources, questions });
  print(`${plural(added, "new writing task")}: ${url}`);
}

/** Checks the report's path before the search, which can take long. */
function checkReportPath(out: string, inputs: string[]): void {
  if (!/\.html?$/i.test(out) || inputs.some((input) => resolve(input) === resolve(out))) {
    throw new Error("--out must name an .html file that is not an input");
  }
  try {
    accessSync(dirname(out), constants.W_OK);
  } catch (error) {
    throw fileError(dirname(out), error, "written");
  }
}
