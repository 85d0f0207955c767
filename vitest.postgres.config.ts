import { defineConfig } from "vitest/config";
import { projects } from "./test/support/projects.ts";
import base from "./vitest.config.ts";

export default defineConfig({
  test: {
    ...base.test,
    projects: projects(["lib/{server,queue,sync/shared}/**/*.test.ts", "test/{model/*,worked-release}.test.ts"]),
    globalSetup: ["test/support/global-setup.ts", "test/support/postgres-setup.ts"],
  },
});
