import { type Command, Option } from "commander";
import { unneededAssistantOption, workersOption } from "./options.ts";
import type { ScanFlags } from "./scan/action.ts";

const EXAMPLES = `
Examples:
  corpusgate scan docs/ export.jsonl --json
  corpusgate scan docs/ --sarif > secrets.sarif

Exits 1 if a secret is found, and otherwise 2 if a file could not be scanned.
In a folder, links and media other than pictures are only named.`;

export function addScan(program: Command): void {
  program
    .command("scan")
    .description("look for secrets in files and folders")
    .argument("<path...>", "files, folders, or - for standard input")
    .option("--policy <file>", "also use this policy's own secret rules")
    .addOption(unneededAssistantOption())
    .option("--json", "print each place of a secret on a line, as JSON")
    .addOption(new Option("--sarif", "print a SARIF 2.1.0 log").conflicts("json"))
    .addOption(workersOption())
    .addHelpText("after", EXAMPLES)
    .action(async (paths: string[], flags: ScanFlags) => {
      const { scan } = await import("./scan/action.ts");
      process.exitCode = await scan(paths, flags);
    });
}
