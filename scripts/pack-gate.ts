// Makes corpusgate-gate-VERSION.tgz, the package without the console, in the current folder or in --destination.
// --unpacked DIR writes its files there instead, without the types and the bundled OCR, which need a full install.
import { execSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { bundleCli } from "./bundle-cli.ts";
import { BUNDLED, bundleOcr } from "./gate-package/bundle-ocr.ts";
import { compileGate, isOfConsole } from "./gate-package/compile-gate.ts";
import { gateManifest, type Lock, type Manifest } from "./gate-package/gate-manifest.ts";

const ROOT = resolve(import.meta.dirname, "..");
const COPIED = ["LICENSE", "README.md", "CHANGELOG.md", "docs", "examples"];

async function writePackage(folder: string, { forTarball }: { forTarball: boolean }): Promise<void> {
  const files = compileGate(ROOT, { types: forTarball });
  const full = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8")) as Manifest;
  const lock = JSON.parse(readFileSync(join(ROOT, "package-lock.json"), "utf8")) as Lock;
  const manifest = gateManifest(full, lock, files);
  if (forTarball) {
    manifest.bundleDependencies = BUNDLED;
    bundleOcr(ROOT, folder);
  }
  files.set("package.json", `${JSON.stringify(manifest, null, 2)}\n`);
  for (const [file, text] of files) {
    mkdirSync(dirname(join(folder, file)), { recursive: true });
    writeFileSync(join(folder, file), text);
  }
  await bundleCli(join(folder, "dist"), (file) => isOfConsole(ROOT, file));
  for (const name of COPIED) cpSync(join(ROOT, name), join(folder, name), { recursive: true });
}

async function pack(destination: string): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), "corpusgate-gate-"));
  try {
    await writePackage(folder, { forTarball: true });
    const env = { ...process.env, npm_config_pack_destination: resolve(destination) };
    execSync("npm pack --loglevel=warn", { cwd: folder, env, stdio: "inherit" });
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

const { values } = parseArgs({ options: { destination: { type: "string" }, unpacked: { type: "string" } } });
if (values.unpacked) await writePackage(values.unpacked, { forTarball: false });
else await pack(values.destination ?? ".");
