// The last step of `npm run build:gate`.
import { chmodSync } from "node:fs";
import { bundleCli } from "./bundle-cli.ts";

await bundleCli("dist");
chmodSync("dist/cli/main.js", 0o755);
