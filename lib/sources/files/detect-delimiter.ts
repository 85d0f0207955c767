import Papa from "papaparse";
import { DELIMITERS, EXCEL_HINT, HEAD_CHARACTERS, MAX_ROWS_ABOVE_HEADER } from "../../core/lists/read-table.ts";

/**
 * For a table whose columns we do not know. Papa Parse is used for this alone: csv-parse's own detection throws on
 * quoted cells and on letters outside ASCII, and Papa Parse cannot replace csv-parse, as it tells no row's line.
 */
export function detectDelimiter(text: string): string {
  const lines = text
    .slice(0, HEAD_CHARACTERS)
    .replace(EXCEL_HINT, "")
    .trimStart()
    .split(/\r\n|\r|\n/)
    // Papa Parse wants two cells a row on average, which one note under two columns would spoil.
    .filter((line) => [...DELIMITERS, '"'].some((mark) => line.includes(mark)));
  // Titles above a narrow table hide its delimiter.
  for (let titles = 0; titles < MAX_ROWS_ABOVE_HEADER; titles++) {
    const options = { delimitersToGuess: DELIMITERS, skipEmptyLines: true, preview: 1 };
    const { errors, meta } = Papa.parse(lines.slice(titles).join("\n"), options);
    if (!errors.some(({ code }) => code === "UndetectableDelimiter")) return meta.delimiter;
  }
  return ",";
}
