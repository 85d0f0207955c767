import type { Day } from "../core/dates.ts";
import type { WorkspaceKey } from "../core/key.ts";
import { createScanner } from "../core/secrets/create-scanner.ts";
import { runTask, type Workers } from "./batches/run-task.ts";
import scanTask, { type ScannedPiece, scanningWith, type ScanSettings } from "./batches/scan-task.ts";
import { type TextPiece, readPieces } from "./read-pieces.ts";
import { ScanAttachments } from "./scan-attachments.ts";
import type { ScannedFile } from "./scanned-file.ts";

export interface ScanOptions extends ScanSettings {
  key: WorkspaceKey;
  today: Day;
  workers?: Workers;
}

/** Scans files, folders and `-` for standard input, and yields a result for every file that it meets. */
export async function* scanPaths(paths: string[], options: ScanOptions): AsyncGenerator<ScannedFile> {
  const { key, workers, ...settings } = options;
  const scanner = createScanner({ ...settings, key });
  // This thread has its scanner already.
  const task = { ...scanTask, prepare: () => scanningWith(scanner) };

  function scanName(path: string): ScannedFile {
    const { findings, mask } = scanner.scan([{ at: "path", text: path }]);
    return { path: mask(path), findings: findings.map(({ at, ...finding }) => ({ ...finding, line: 0 })) };
  }

  function addFindings(file: ScannedFile, piece: TextPiece, { findings, masksPath }: ScannedPiece): void {
    for (const { at, ...finding } of findings)
      file.findings.push({ ...finding, line: piece.linesBefore + finding.line });
    // Values never leave a scanner, so the rare text whose secret also stands in its path is scanned again here.
    if (masksPath) file.path = scanner.scan([{ at: "text", text: piece.text }]).mask(file.path);
  }

  let file: ScannedFile | undefined;
  const attachments = new ScanAttachments({ ...settings, key });
  try {
    for await (const [pieces, results] of runTask(task, readPieces(paths), { settings, key, workers })) {
      for (const [index, piece] of pieces.entries()) {
        const scanned = results[index] as ScannedPiece;
        file ??= scanName(piece.path);
        if (scanned.findings.length > 0) addFindings(file, piece, scanned);
        if (ScanAttachments.areIn(piece)) await attachments.addTo(file, piece);
        if (!piece.outcome) continue;
        yield Object.assign(file, piece.outcome);
        file = undefined;
      }
    }
  } finally {
    await attachments.close();
  }
}
