export const quoted = (text: string): string => `> ${text.replaceAll("\n", "\n> ")}`;

/** The first row is the header. */
export function tableRows([header = [], ...rows]: string[][]): string {
  const line = (cells: string[]): string =>
    `| ${cells.map((cell) => cell.trim().replaceAll("|", "\\|").replace(/\n+/g, "<br>")).join(" | ")} |`;
  return [header, header.map(() => "---"), ...rows].map(line).join("\n");
}
