import { Unscannable } from "../../attachments/attachment.ts";
import { filledCells, MAX_ROWS_ABOVE_HEADER, parseRows, type TableRow } from "../../core/lists/read-table.ts";
import { refuseJiraTable } from "../tickets/jira-table.ts";
import { refuseZendeskTable } from "../tickets/refused-exports.ts";
import type { Converted } from "./converted.ts";
import { OPEN_QUOTE } from "./csv-rows.ts";
import { detectDelimiter } from "./detect-delimiter.ts";
import { markdownTable, toCell } from "./markdown-table.ts";

function allRows(csv: string): TableRow[] {
  try {
    return parseRows(csv, { delimiter: detectDelimiter(csv) });
  } catch {
    throw new Unscannable("unreadable", OPEN_QUOTE);
  }
}

export function convertCsv(csv: string): Converted {
  const rows = allRows(csv);
  const header = rows.slice(0, MAX_ROWS_ABOVE_HEADER).findIndex((row) => filledCells(row) > 1);
  const start = Math.max(0, header);
  const titles = rows.slice(0, start).map(({ cells }) => cells.join(""));
  const table = rows.slice(start).map(({ cells }) => cells);
  refuseJiraTable(table);
  refuseZendeskTable(table);
  const reworded = table.flat().filter((cell) => toCell(cell) !== cell);
  return {
    text: table.length > 0 ? [...titles, markdownTable(table)].join("\n\n") : "",
    unseen: [{ at: "cells", text: reworded.join("\n") }],
  };
}
