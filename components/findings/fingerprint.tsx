import type { ReactNode } from "react";

const CHARACTERS_SHOWN = 12;

export function Fingerprint({ value }: { value: string }): ReactNode {
  return <code title={value}>{value.slice(0, CHARACTERS_SHOWN)}</code>;
}
