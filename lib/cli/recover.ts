import { type Command, Option } from "commander";
import { print } from "./output.ts";
import { dataOption, parseOrigin } from "./serve.ts";

/** The ways back into a console, for whoever has the shell of its server. */
export function addRecover(program: Command): void {
  program
    .command("recover")
    .description("print a one-time link that sets a person's password, and enables a disabled admin")
    .argument("<email>", "address of the account")
    .addOption(dataOption())
    .addOption(new Option("--url <url>", "address of the console").env("CORPUSGATE_URL").argParser(parseOrigin))
    .addHelpText("after", "\nExample:\n  corpusgate recover ada@example.com --data /var/lib/corpusgate")
    .action(recover);
  program
    .command("confirm-approver")
    .description("confirm a waiting security engineer, where nobody in the console can")
    .argument("<email>", "address of the account")
    .addOption(dataOption())
    .addHelpText("after", "\nExample:\n  corpusgate confirm-approver rui@example.com --data /var/lib/corpusgate")
    .action(confirm);
}

async function recover(email: string, { data, url }: { data?: string; url?: string }): Promise<void> {
  if (data) process.env.CORPUSGATE_DATA = data;
  if (url) process.env.CORPUSGATE_URL = url;
  const { recoverAccount } = await import("../server/people/from-shell.ts");
  print(`Open this one-time link to set a password and sign in: ${await recoverAccount(email)}`);
  if (!url) print("If the console is at another address, keep the link's path and change the rest.");
}

async function confirm(email: string, { data }: { data?: string }): Promise<void> {
  if (data) process.env.CORPUSGATE_DATA = data;
  const { confirmApprover } = await import("../server/people/from-shell.ts");
  await confirmApprover(email);
  print("They are a security engineer now. The audit log says that the server's shell confirmed it.");
}
