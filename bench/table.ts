import type { ResultRow } from "./suite.ts";

const HEADER = ["Measure", "Figure", "Peer", "Ratio", "Target"];
const number = new Intl.NumberFormat("en", {
  maximumSignificantDigits: 3,
  maximumFractionDigits: 0,
  roundingPriority: "morePrecision",
});

export function isMissed({ figure, peer, target }: ResultRow): boolean {
  if (!target) return false;
  const ratio = figure / peer.figure;
  return !("atLeast" in target ? ratio >= target.atLeast : ratio <= target.atMost);
}

export function formatTable(rows: ResultRow[]): string {
  const lines = [HEADER, ...rows.map(cellsOf)];
  const width = (column: number): number => Math.max(...lines.map((cells) => cells[column]?.length ?? 0));
  const align = (cells: string[]): string => cells.map((cell, column) => cell.padEnd(width(column))).join("  ");
  return lines.map((cells) => align(cells).trimEnd()).join("\n");
}

function cellsOf(row: ResultRow): string[] {
  const { name, unit, figure, peer, target } = row;
  const bound = target && ("atLeast" in target ? `at least ${target.atLeast}` : `at most ${target.atMost}`);
  return [
    name,
    `${number.format(figure)} ${unit}`,
    `${number.format(peer.figure)} ${unit} (${peer.name})`,
    number.format(figure / peer.figure),
    bound ? `${bound}: ${isMissed(row) ? "MISSED" : "met"}` : "",
  ];
}
