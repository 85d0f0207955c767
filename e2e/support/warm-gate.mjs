// A child process that runs one command of the built CLI after another, as `startWarmGate` sends them. It answers at
// the moment when Node would exit.
import { once } from "node:events";
import { runCli } from "../../dist/cli/program.js";

let printed;
for (const name of ["stdout", "stderr"]) process[name].write = (text) => ((printed[name] += text), true);

process.on("message", async ({ args, cwd, env }) => {
  printed = { stdout: "", stderr: "" };
  process.exitCode = 0;
  Object.assign(process.env, env);
  process.chdir(cwd);
  process.argv.splice(2, Infinity, ...args);
  process.channel.unref();
  await runCli(args);
  await once(process, "beforeExit");
  process.channel.ref();
  for (const name of Object.keys(env)) Reflect.deleteProperty(process.env, name);
  process.chdir(import.meta.dirname);
  process.send({ status: process.exitCode, ...printed });
});
