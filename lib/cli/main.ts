#!/usr/bin/env node
import { setFlagsFromString } from "node:v8";
import { runCli } from "./program.ts";

// On a large machine V8 lets garbage grow to three times what is in use before it collects any.
setFlagsFromString("--heap-growing-percent=30");

// A reader that has seen enough, such as `head`, must not stop a run halfway or change its exit code.
for (const stream of [process.stdout, process.stderr]) {
  stream.on("error", (error: NodeJS.ErrnoException) => {
    if (error.code !== "EPIPE") throw error;
  });
}

await runCli(process.argv.slice(2));
