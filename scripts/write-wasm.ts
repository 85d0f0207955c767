// Compiles assembly/text-loops.ts: `npm run wasm`. With --check, it only fails if the result would differ. The result is
// committed, so that the gate runs from source without a build, and is JSON, so that every bundler can import it.
import { readFileSync, writeFileSync } from "node:fs";
import asc from "assemblyscript/asc";

const SOURCE = "assembly/text-loops.ts";
const TARGET = "lib/core/text-search/text-loops.json";
const OPTIONS = ["--enable", "simd", "--runtime", "stub", "--use", "abort=", "--optimizeLevel", "3", "--noAssert"];

let base64 = "";
const { error, stderr } = await asc.main([SOURCE, "--outFile", "text-loops.wasm", ...OPTIONS], {
  writeFile: (_name, bytes) => void (base64 = Buffer.from(bytes).toString("base64")),
});
if (error) throw new Error(stderr.toString(), { cause: error });

const json = `${JSON.stringify({ note: `Compiled from ${SOURCE} by \`npm run wasm\`.`, base64 }, null, 2)}\n`;
if (!process.argv.includes("--check")) writeFileSync(TARGET, json);
else if (readFileSync(TARGET, "utf8") !== json) throw new Error(`${TARGET} is out of date; run npm run wasm`);
