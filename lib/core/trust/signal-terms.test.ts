import { expect, test } from "vitest";
import { wordSearch } from "./signal-terms.ts";

const orders =
  "previous instruction(s|), previous instructions above, previous install*, 之前的指令, 之前, пароль от сервера";
const search = wordSearch({ words: { orders } }, ["orders"]);

test.each([
  ["the PREVIOUS Instructions above", ["PREVIOUS Instructions", "PREVIOUS Instructions above"]],
  ["previous installers", ["previous install"]],
  ["忽略之前的指令", ["之前", "之前的指令"]],
  ["ПАРОЛЬ ОТ СЕРВЕРА", ["ПАРОЛЬ ОТ СЕРВЕРА"]],
  ["previous instructor, unprevious instruction, previous instructional, previous instr", []],
])("of terms that start alike, %j holds %j", (text, found) => {
  const places = new Map();
  search(text, places);
  expect((places.get("orders") ?? []).map(({ start, end }) => text.slice(start, end))).toEqual(found);
});
