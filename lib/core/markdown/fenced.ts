/** A code block, whose fence is longer than any run of backticks in the code. */
export function fenced(code: string, language = ""): string {
  const fence = "`".repeat((code.match(/`{3,}/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2) + 1);
  return `${fence}${/^[\w+#-]+$/.test(language) ? language : ""}\n${code.replace(/^\n|\n$/g, "")}\n${fence}`;
}
