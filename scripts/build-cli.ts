// The last step of `npm run build:gate`.
import { bundleCli } from "./bundle-cli.ts";

await bundleCli("dist");
