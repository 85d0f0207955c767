import { CsvError, parse } from "csv-parse/sync";
import { InputError } from "../errors.ts";

export const MAX_TABLE_ROWS = 20_000;
export const DELIMITERS = [",", ";", "\t", "|"];
export const MAX_ROWS_ABOVE_HEADER = 10;

export interface TableRow {
  line: number;
  cells: string[];
}

export interface Table<Column extends string> {
  /** Each known column's position. Undefined if the text has no header row. */
  header?: Partial<Record<Column, number>>;
  /** Without empty rows, and without the header and whatever stands above it. */
  rows: TableRow[];
}

/**
 * Reads a list as people paste it or a spreadsheet saves it. The header is the first row that names `key`, in any
 * of the spellings that `columns` gives in lower case, without spaces or punctuation.
 */
export function readTable<Column extends string>(
  text: string,
  file: string,
  columns: Record<Column, string[]>,
  key: NoInfer<Column>,
): Table<Column> {
  const rows = parseRows(text, file, DELIMITERS);
  const headerRow = rows
    .slice(0, MAX_ROWS_ABOVE_HEADER)
    .find(({ cells }) => cells.some((cell) => columns[key].includes(plain(cell))));
  if (!headerRow) return { rows };

  // Under a header, only the header's own delimiter separates: the others may stand inside a cell.
  const headerText = text.split(/\r\n|\r|\n/, headerRow.line).at(-1) ?? "";
  const delimiter = DELIMITERS.reduce((best, next) =>
    headerText.split(next).length > headerText.split(best).length ? next : best,
  );
  const [head, ...body] = parseRows(text, file, [headerRow.cells.length > 1 ? delimiter : "\t"]).filter(
    ({ line }) => line >= headerRow.line,
  );
  const names = head?.cells.map(plain) ?? [];
  const positions = Object.entries<string[]>(columns).map(([column, spellings]) => [
    column,
    spellings.map((spelling) => names.indexOf(spelling)).find((position) => position >= 0),
  ]);
  const isHeaderAgain = ({ cells }: TableRow): boolean => cells.map(plain).join() === names.join();
  return { header: Object.fromEntries(positions), rows: body.filter((row) => !isHeaderAgain(row)) };
}

function plain(cell: string): string {
  return cell.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
}

function parseRows(text: string, file: string, delimiter: string[]): TableRow[] {
  const rows: TableRow[] = [];
  try {
    parse(text, {
      delimiter,
      record_delimiter: ["\r\n", "\n", "\r"],
      bom: true,
      trim: true,
      relax_quotes: true,
      relax_column_count: true,
      on_record(cells: string[], { lines: line }) {
        // A row without a letter or digit is empty, or the rule under a Markdown table's header.
        if (plain(cells.join(""))) rows.push({ line, cells });
        // A list may also stand on one line.
        if (cells.length > MAX_TABLE_ROWS)
          throw new InputError({ file, line }, `has more than ${MAX_TABLE_ROWS} cells in a row`);
        if (rows.length > MAX_TABLE_ROWS) throw new InputError({ file }, `has more than ${MAX_TABLE_ROWS} rows`);
        return null;
      },
    });
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    throw new InputError(
      { file, line: (rows.at(-1)?.line ?? 0) + 1 },
      "has a quotation mark that is out of place or never closed",
    );
  }
  return rows;
}
