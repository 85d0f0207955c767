import { Readable } from "node:stream";
import { CsvError, type Options, parse as parseStream } from "csv-parse";
import { parse } from "csv-parse/sync";
import { isRecord } from "../../core/documents/record-to-document.ts";
import { InputError } from "../../core/errors.ts";
import { DELIMITERS, MAX_ROWS_ABOVE_HEADER, type TableRow } from "../../core/lists/read-table.ts";
import { MAX_RECORD_CHARACTERS } from "../json-records.ts";
import { streamText } from "../read-text.ts";

const MAX_COLUMNS = 16_384;
/** As much of a table as is looked at for its header and its delimiter. */
export const HEAD_CHARACTERS = 65_536;
export const OPEN_QUOTE = "is cut short, or has a quotation mark that is never closed";

const EXCEL_HINT = /^"?sep=."?(?=[\r\n])/i;
const LENIENT: Options = { record_delimiter: ["\r\n", "\n", "\r"], relax_quotes: true, relax_column_count: true };

function toRow(cells: string[], line: number): TableRow | undefined {
  const trimmed = cells.map((cell) => cell.trim());
  return trimmed.some(Boolean) ? { line, cells: trimmed } : undefined;
}

/** Without the empty rows. Throws a CsvError. */
export function parseRows(text: string, options: Options): TableRow[] {
  const rows: TableRow[] = [];
  parse(text.replace(EXCEL_HINT, ""), {
    ...LENIENT,
    ...options,
    on_record(cells: string[], { lines }) {
      const row = toRow(cells, lines);
      if (row) rows.push(row);
      return null;
    },
  });
  return rows;
}

export const filledCells = ({ cells }: TableRow): number => cells.filter(Boolean).length;

/** Whether a row names the fields of the native record. */
export function namesFields({ cells }: TableRow): boolean {
  return cells.length > 1 && isRecord(Object.fromEntries(cells.map((name) => [name, ""])));
}

/** The first rows, by the delimiter that divides most of them into as many cells as the first that it divides. */
export function firstRows(text: string): { delimiter: string; rows: TableRow[] } {
  const candidates = DELIMITERS.map((delimiter) => {
    const options = { delimiter, to_line: 2 * MAX_ROWS_ABOVE_HEADER, skip_records_with_error: true };
    const rows = parseRows(text.slice(0, HEAD_CHARACTERS), options);
    const width = rows.find((row) => filledCells(row) > 1)?.cells.length ?? 0;
    const fitting = rows.filter(({ cells }) => cells.length === width).length;
    return { delimiter, rows, score: rows.some(namesFields) ? Infinity : fitting + width / (width + 1) };
  });
  return candidates.reduce((best, next) => (next.score > best.score ? next : best));
}

/** Streams the rows of a table of any size that are not empty, from a line on. */
export async function* streamRows(
  file: string,
  from: { delimiter: string; line: number },
  onBytes?: (count: number) => void,
): AsyncGenerator<TableRow> {
  const parser = parseStream({ ...LENIENT, delimiter: from.delimiter, from_line: from.line, info: true });
  const fail = (problem: string): never => {
    throw new InputError({ file, line: parser.info.lines }, problem);
  };

  // The parser's own limit on a row does not count its delimiters.
  async function* boundedText(): AsyncGenerator<string> {
    let [rows, rowLength] = [0, 0];
    for await (const text of streamText(file, onBytes)) {
      [rows, rowLength] = [parser.info.records, (rows === parser.info.records ? rowLength : 0) + text.length];
      if (rowLength > MAX_RECORD_CHARACTERS) {
        fail(`this row is not closed within the limit of ${MAX_RECORD_CHARACTERS} characters`);
      }
      yield text;
    }
  }

  try {
    for await (const { record, info } of Readable.from(boundedText()).compose(parser)) {
      if (record.length > MAX_COLUMNS) fail(`has more than the limit of ${MAX_COLUMNS} columns`);
      const row = toRow(record, info.lines);
      if (row) yield row;
    }
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    fail(OPEN_QUOTE);
  }
}
