const [QUOTE, BACKSLASH, COMMA, BRACKET, BRACE] = Array.from('"\\,[{', (char) => char.charCodeAt(0));

/**
 * Whether JSON text holds more than about `limit` values. Ask before parsing: `{},` takes twenty times its length as an
 * object, so a limit on length alone is no limit on memory.
 */
export function holdsMoreValues(json: string, limit: number): boolean {
  if (json.length <= limit) return false;
  let [values, inString] = [0, false];
  for (let position = 0; position < json.length; position++) {
    const code = json.charCodeAt(position);
    if (code === QUOTE) inString = !inString;
    else if (code === BACKSLASH) position++;
    else if (!inString && (code === COMMA || code === BRACKET || code === BRACE) && ++values > limit) return true;
  }
  return false;
}
