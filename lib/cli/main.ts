#!/usr/bin/env node
import { runCli } from "./program.ts";

// A reader that has seen enough, such as `head`, must not stop a run halfway or change its exit code.
for (const stream of [process.stdout, process.stderr]) {
  stream.on("error", (error: NodeJS.ErrnoException) => {
    if (error.code !== "EPIPE") throw error;
  });
}

await runCli(process.argv.slice(2));
