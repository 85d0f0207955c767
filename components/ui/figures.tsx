import type { ReactNode } from "react";

export type Figure = [label: string, value: ReactNode];

/** A row of headline numbers. */
export function Figures({ figures }: { figures: Figure[] }): ReactNode {
  return (
    <dl className="grid grid-cols-[repeat(auto-fit,minmax(6.5rem,1fr))] gap-3">
      {figures.map(([label, value]) => (
        <div key={label} className="flex flex-col justify-between">
          <dt className="text-xs text-muted">{label}</dt>
          <dd className="text-xl font-medium tracking-tight">
            {typeof value === "number" ? value.toLocaleString("en") : value}
          </dd>
        </div>
      ))}
    </dl>
  );
}
