import { type Command, InvalidArgumentError, Option } from "commander";
import type { CheckFlags } from "./check/action.ts";
import {
  addInputOptions,
  assistantOption,
  collect,
  consoleOption,
  indexOption,
  publicKeyOption,
  todayOption,
  workersOption,
} from "./options.ts";
import { tuneForShortRun } from "./tune-v8.ts";

const QUEUE_WAIT_SECONDS = 30;

const EXAMPLES = `
Examples:
  corpusgate check docs/ tickets.jsonl --policy corpus-policy.yaml --out corpus/
  CORPUSGATE_TOKEN=... corpusgate check docs/ --console https://corpusgate.example.com --out corpus/

Exits 0 if the build passed, 1 if the policy failed it, and 2 if it could not run, with DIR as it was.`;

function wholeNumber(typed: string): number {
  if (!/^\d{1,9}$/.test(typed)) throw new InvalidArgumentError("It must be a whole number.");
  return Number(typed);
}

export function addCheck(program: Command): void {
  const command = program
    .command("check")
    .description("gate documents by a policy, and write what may enter the index and what must leave it")
    .argument("<input...>", "folders of pages, exports, JSON Lines or GitHub conversations; - is standard input")
    .requiredOption("--out <dir>", "the output folder; keep it between runs, as it holds the history behind purges")
    .option("--policy <file>", "the policy, as YAML or JSON")
    .addOption(assistantOption())
    .addOption(consoleOption("take the policy from this console and upload the run"))
    .addOption(publicKeyOption())
    .addOption(
      new Option("--revision <n>", "with --console, use this revision and not the latest")
        .argParser(wholeNumber)
        .conflicts("policy"),
    )
    .addOption(todayOption())
    .option("--partial", "the input is not a full snapshot, so do not purge what it lacks")
    .option(
      "--confirm-vanished <source>",
      "what the input lacks of this source is really gone, so purge it; may be repeated",
      collect,
    )
    .option(
      "--accept-shrink <source>",
      "this source is meant to shrink by more than the policy's limit (max_shrink); may be repeated",
      collect,
    )
    .option("--expect-history", "stop if there is no history of earlier runs")
    .option("--no-reuse", "decide every page again, and store no results for the next run")
    .addOption(indexOption())
    .addOption(workersOption())
    .addOption(
      new Option("--queue", "have corpusgate worker decide the documents (needs DATABASE_URL)").conflicts("workers"),
    )
    .option("--queue-wait <seconds>", "with --queue, how long to wait for a worker", wholeNumber, QUEUE_WAIT_SECONDS)
    .addHelpText("after", EXAMPLES)
    .action(async (inputs: string[], flags: CheckFlags) => {
      tuneForShortRun();
      const { check } = await import("./check/action.ts");
      process.exitCode = await check(inputs, flags);
    });
  addInputOptions(command);
}
