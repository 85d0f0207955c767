import type { JsonObject } from "../core/document.ts";
import { InputError } from "../core/errors.ts";
import { DELIMITERS, MAX_ROWS_ABOVE_HEADER } from "../core/lists/read-table.ts";
import { streamRows } from "./files/csv-rows.ts";
import { readJsonRecords } from "./json-records.ts";
import { STDIN, streamText } from "./read-text.ts";

/** Streams a log in JSON Lines or CSV. A CSV's header is the first row with a cell that `isKeyColumn` accepts. */
export async function* readLogRecords(
  path: string,
  isKeyColumn: (name: string) => boolean,
): AsyncGenerator<JsonObject> {
  const head = path === STDIN ? "{" : ((await headOf(path)) ?? "{");
  if (/^\s*[[{]/.test(head)) {
    for await (const { value } of readJsonRecords(path)) yield value;
    return;
  }
  const lines = head.split(/\r\n|\r|\n/, MAX_ROWS_ABOVE_HEADER);
  const headers = lines.flatMap((line, index) =>
    DELIMITERS.filter((delimiter) => line.split(delimiter).some(isKeyColumn)).map((delimiter) => ({
      delimiter,
      line: index + 1,
    })),
  );
  const [header] = headers;
  if (!header)
    throw new InputError(
      { file: path },
      "has no header with a column for the recipient; name it with --recipient-field",
    );
  yield* readCsv(path, header);
}

async function headOf(path: string): Promise<string | undefined> {
  for await (const text of streamText(path)) return text;
  return undefined;
}

async function* readCsv(path: string, header: { delimiter: string; line: number }): AsyncGenerator<JsonObject> {
  let names: string[] | undefined;
  for await (const { cells } of streamRows(path, header)) {
    if (names) {
      // Every cell is searched, also one past the header's end or under a repeated name.
      const unnamed = cells.slice(new Set(names).size < names.length ? 0 : names.length);
      yield { ...Object.fromEntries(names.map((name, column) => [name, cells[column] ?? ""])), "": unnamed };
    }
    names ??= cells;
  }
}
