// Scans the files that documents in memory embed. A child process does it, since `gateBatch` cannot await, and the
// console's bundle can load neither the OCR engine nor the converter. None is started unless there is a file to open.
import { execFile, execFileSync } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { embeddedFiles } from "../core/attachments/embedded-files.ts";
import type { Document } from "../core/document.ts";
import type { GateOptions } from "../core/gate/create-gate.ts";
import { createMembership } from "../core/gate/membership.ts";
import { moduleBeside } from "../sources/module-beside.ts";
import type { OpenRequest } from "./open-files-child.ts";

const CHILD = "open-files-child";
const PROCESS_OPTIONS = { encoding: "utf8", maxBuffer: Infinity } as const;

interface Job {
  args: string[];
  input: string;
  /** All the documents, with those that the child scanned in their places. */
  merge(output: string): Document[];
}

/** The documents, with their `attachments` filled in. */
export function openFilesSync(documents: Document[], options: GateOptions): Document[] {
  const job = jobFor(documents, options);
  if (!job) return documents;
  try {
    return job.merge(execFileSync(process.execPath, job.args, { ...PROCESS_OPTIONS, input: job.input, stdio: "pipe" }));
  } catch {
    throw failure();
  }
}

let previous: Promise<unknown> = Promise.resolve();

/** A child can take a gigabyte of memory, so one runs at a time. */
export async function openFiles(documents: Document[], options: GateOptions): Promise<Document[]> {
  const job = jobFor(documents, options);
  if (!job) return documents;
  const turn = previous.then(async () => {
    const running = promisify(execFile)(process.execPath, job.args, PROCESS_OPTIONS);
    // If the input cannot be sent, the process has ended, which `running` reports.
    running.child.stdin?.on("error", () => undefined).end(job.input);
    return job.merge((await running).stdout);
  });
  previous = turn.catch(() => undefined);
  return turn.catch(() => Promise.reject(failure()));
}

/** The error has no `cause`, since the child's output can quote a file. */
function failure(): Error {
  return new Error("the process that scans embedded files did not finish, so no document was decided");
}

function jobFor(documents: Document[], { policy, today, key }: GateOptions): Job | undefined {
  const membership = createMembership(policy, today);
  const unopened = documents.filter((document) => !membership(document) && embeddedFiles(document).length > 0);
  if (unopened.length === 0) return undefined;
  const request: OpenRequest = { documents: unopened, secret: key.reveal(), rules: policy.secret_rules, today };
  return {
    args: childArguments(),
    input: JSON.stringify(request),
    merge(output) {
      const scanned = JSON.parse(output.slice(output.lastIndexOf("\n"))) as Document[];
      const replacements = new Map(unopened.map((document, index) => [document, scanned[index]]));
      return documents.map((document) => replacements.get(document) ?? document);
    },
  };
}

function childArguments(): string[] {
  // In the built console, `import.meta.url` is where this source file was on the machine that built it.
  const isBundled = process.env.NEXT_RUNTIME && process.env.NODE_ENV === "production";
  const root = process.env.CORPUSGATE_PACKAGE;
  if (isBundled && root) return [join(root, "dist", "attachments", `${CHILD}.js`)];
  const { file, execArgv } = moduleBeside(import.meta.url, CHILD);
  return [...execArgv, file];
}
