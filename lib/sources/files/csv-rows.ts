import { Readable } from "node:stream";
import { CsvError, parse as parseStream } from "csv-parse";
import { isRecord } from "../../core/documents/record-to-document.ts";
import { InputError } from "../../core/errors.ts";
import { LENIENT, type TableRow, toRow } from "../../core/lists/read-table.ts";
import { MAX_RECORD_CHARACTERS } from "../json-records.ts";
import { streamText } from "../read-text.ts";

const MAX_COLUMNS = 16_384;
export const OPEN_QUOTE = "is cut short, or has a quotation mark that is never closed";

/** Whether a row names the fields of the native record. */
export function namesFields({ cells }: TableRow): boolean {
  return cells.length > 1 && isRecord(Object.fromEntries(cells.map((name) => [name, ""])));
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

export interface RecordHeader {
  delimiter: string;
  line: number;
  names: string[];
  /** Set if the table's rows are Jira issues. */
  isJira?: true;
}
