import type { Command } from "commander";
import { print } from "./output.ts";
import { dataOption } from "./serve.ts";

export function addBackup(program: Command): void {
  program
    .command("backup")
    .description("write the whole workspace, keys included, to one file; the console may keep running")
    .argument("<file>", "the file to create")
    .addOption(dataOption())
    .addHelpText("after", "\nExample:\n  corpusgate backup monday.backup --data /var/lib/corpusgate")
    .action(backup);
  program
    .command("restore")
    .description("restore a backup into a new data folder, or into the empty database of DATABASE_URL")
    .argument("<file>", "a file of corpusgate backup")
    .addOption(dataOption())
    .addHelpText("after", "\nExample:\n  corpusgate restore monday.backup --data /var/lib/corpusgate-new")
    .action(restoreBackup);
}

async function backup(file: string, { data }: { data?: string }): Promise<void> {
  if (data) process.env.CORPUSGATE_DATA = data;
  const { backUp } = await import("../server/backup/back-up.ts");
  const rows = await backUp(file);
  print(`Backed up ${rows} rows to ${file}. It holds the workspace's keys and is not encrypted: keep it private.`);
}

async function restoreBackup(file: string, { data }: { data?: string }): Promise<void> {
  if (data) process.env.CORPUSGATE_DATA = data;
  const { restore } = await import("../server/backup/restore.ts");
  print(`Restored ${await restore(file)} rows. Start the console with corpusgate serve.`);
}
