import { expect, test } from "vitest";
import { detectDelimiter } from "./detect-delimiter.ts";

test.each([
  ["Größe;Preis\nS;1,50\nM;2,50\n", ";"],
  ["Prices, 2027\n\nSize;Price\nS;1\nM;2\n", ";"],
  ["sep=;\r\nSize;Price\r\nS;1\r\n", ";"],
  ["Term\tMeaning\nSLA\tA promise, in writing, to users\n", "\t"],
  ['Term,Meaning\nSLA,"One; two;\nthree; four"\n', ","],
  ["Size;Price\nS;1\nM;2\nPrices include tax\n", ";"],
  ["Size\tPrice\nShirts\nS\t1\nCoats\nM\t2\nEnd\n", "\t"],
  ["Size\nS\nM\n", ","],
])("the delimiter of %j is %j", (text, delimiter) => expect(detectDelimiter(text)).toBe(delimiter));
