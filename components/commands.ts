// Commands that more than one page offers to copy.

export function checkCommand(consoleUrl: string): string {
  return `corpusgate check ./docs --out ./corpus --console ${consoleUrl}`;
}

export function mineCommand(consoleUrl: string): string {
  return `corpusgate mine export.zip --questions questions.csv --console ${consoleUrl}`;
}
