/** The flags were measured only on Node 20, and a later Node does not start with one that its V8 has dropped. */
export const onNode20 = (flags: string[]): string[] => (process.versions.node.startsWith("20.") ? flags : []);
