// How far from a folder a site's settings are looked for and followed.
import { statSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { dirname, join } from "node:path";

/** The home folder, the temporary folder and the root hold many projects. */
export const isSharedFolder = (folder: string): boolean => [homedir(), tmpdir(), dirname(folder)].includes(folder);

/** A submodule, whose `.git` is a file, is part of the repository around it. */
export function isRepository(folder: string): boolean {
  try {
    return statSync(join(folder, ".git")).isDirectory();
  } catch {
    return false;
  }
}

/** The top of the repository that `folder` is in. Without one, the highest folder that is not shared. */
export function repositoryRootOf(folder: string): string {
  const isTop = isRepository(folder) || isSharedFolder(folder) || isSharedFolder(dirname(folder));
  return isTop ? folder : repositoryRootOf(dirname(folder));
}
