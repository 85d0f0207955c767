import { join, relative, resolve, sep } from "node:path";
import ts from "typescript";

const CONSOLE_FOLDERS = ["lib/server", "lib/cli/serve"];

export function isOfConsole(root: string, file: string): boolean {
  return CONSOLE_FOLDERS.some((name) => resolve(file).startsWith(join(root, name) + sep));
}

/** Compiles what `build:gate` does, except the console and its built-in runner. Gives each file's text by its path from `root`. */
export function compileGate(root: string, { types }: { types: boolean }): Map<string, string> {
  const { config } = ts.readConfigFile(join(root, "tsconfig.build.json"), ts.sys.readFile);
  const { options, fileNames } = ts.parseJsonConfigFileContent(config, ts.sys, root, { declaration: types });
  const isOfGate = (file: string): boolean => !isOfConsole(root, file);
  const host = ts.createCompilerHost(options);
  host.fileExists = (file) => isOfGate(file) && ts.sys.fileExists(file);

  const files = new Map<string, string>();
  const program = ts.createProgram(fileNames.filter(isOfGate), options, host);
  const emitted = program.emit(undefined, (file, text) => files.set(relative(root, file), text));
  const faults = [...program.getSyntacticDiagnostics(), ...emitted.diagnostics];
  if (faults.length > 0) throw new Error(ts.formatDiagnostics(faults, host));
  return files;
}
