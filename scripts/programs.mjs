import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

/** The path of a program on PATH. */
export function findProgram(name) {
  const file = process.platform === "win32" ? `${name}.exe` : name;
  const folders = (process.env.PATH ?? "").split(delimiter).filter(Boolean);
  return folders.map((folder) => join(folder, file)).find(existsSync);
}

/** The browser that CHROMIUM_PATH names, or else one on PATH. The headless shell comes first, since it is lighter. */
export function findChromium() {
  const names = ["chromium-headless-shell", "chromium", "google-chrome", "chromium-browser"];
  return process.env.CHROMIUM_PATH || names.map(findProgram).find(Boolean);
}

/** The path of a Python that has PyYAML. Debian's package serves the system's, which need not be first on PATH. */
export function findPython() {
  for (const name of ["python3", "/usr/bin/python3", "python"]) {
    const { status, stdout } = spawnSync(name, ["-c", "import sys, yaml; print(sys.executable)"], { encoding: "utf8" });
    if (status === 0) return stdout.trim();
  }
  return undefined;
}
