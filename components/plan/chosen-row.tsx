"use client";

import { createContext, type ReactNode, use, useState } from "react";
import type { SourceRow } from "@/lib/core/policy/schema.ts";
import { useSettled } from "../ui/use-settled.ts";

type Chosen = [row: SourceRow | undefined, choose: (row: SourceRow | undefined) => void];

/** A plan reads a whole source, so it waits for a pause in typing. */
const PAUSE_MS = 250;

const Context = createContext<Chosen>([undefined, () => undefined]);

/** Carries the row that a request's approver is filling in from their form to the plan. */
export function ChosenRowProvider({ children }: { children: ReactNode }): ReactNode {
  const [typed, choose] = useState<SourceRow>();
  const row = useSettled(typed, PAUSE_MS);
  return <Context value={[row, choose]}>{children}</Context>;
}

export function useChosenRow(): Chosen {
  return use(Context);
}
