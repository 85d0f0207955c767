import type { Plugin } from "vitest/config";

export function builtFileOf(file: string): string | undefined;
export const importBuiltGate: Plugin;
