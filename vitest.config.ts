import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";
import { projects } from "./test/support/projects.ts";

export default defineConfig({
  test: {
    projects: projects(["{lib,components,scripts,test}/**/*.test.ts"]),
    globalSetup: ["test/support/global-setup.ts"],
    maxWorkers: availableParallelism(),
  },
});
