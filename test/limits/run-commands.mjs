// Runs one command of the built CLI for each message, and answers with the status at the moment when Node would exit.
import { runCli } from "../../dist/cli/program.js";

process.on("message", async ({ cwd, args }) => {
  process.chdir(cwd);
  process.argv.splice(2, Infinity, ...args);
  process.channel.unref();
  await runCli(args);
  process.once("beforeExit", () => {
    process.channel.ref();
    process.send(process.exitCode ?? 0);
    process.exitCode = undefined;
  });
});
