import { register } from "node:module";
import { availableParallelism, getPriority, setPriority } from "node:os";
import { defineConfig } from "@playwright/test";
import { findChromium } from "./scripts/programs.mjs";

register("./test/support/built-gate.mjs", import.meta.url);

// Beside the unit tests, these would take more than their share and end early, after which the cores would be part idle.
setPriority(Math.max(getPriority(), 2));

export default defineConfig({
  build: { external: ["**/dist/**"] },
  testDir: "e2e",
  // Each test starts from an empty console.
  fullyParallel: true,
  workers: availableParallelism(),
  globalSetup: "./test/support/global-setup.ts",
  forbidOnly: !!process.env.CI,
  // The report lists a test that passes only on its second try as flaky.
  retries: process.env.CI ? 1 : 0,
  timeout: 120_000,
  expect: { timeout: 15_000 },
  reporter: "list",
  use: {
    actionTimeout: 30_000,
    screenshot: "only-on-failure",
    launchOptions: {
      // Undefined means the browser that Playwright downloads.
      executablePath: findChromium(),
      args: [
        "--disable-gpu",
        "--disable-quic",
        "--no-first-run",
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
        // Fewer processes pass fewer messages.
        "--in-process-gpu",
        "--enable-features=NetworkServiceInProcess2",
        // Pages live for a second or two, which is too short for optimized code to repay its compiling.
        "--js-flags=--no-opt --no-maglev --single-threaded-gc --min-semi-space-size=32 --no-flush-bytecode",
      ],
    },
  },
});
