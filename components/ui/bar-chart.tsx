import clsx from "clsx";
import type { ReactNode } from "react";
import { Card } from "./section.tsx";

export type Bar = [label: string, count: number | undefined];

interface BarChartProps {
  title: string;
  bars: Bar[];
  /** What a full bar stands for. */
  total: number;
  alarming?: boolean;
  note?: string;
}

/** A table whose rows carry bars, so that a screen reader gets the figures. Empty bars are left out. */
export function BarChart({ title, bars, total, alarming, note }: BarChartProps): ReactNode {
  const rows = bars.flatMap(([label, count]) => (count ? { label, count } : []));
  return (
    <Card>
      <table className="w-full table-fixed">
        <caption className="mb-1.5 text-left font-medium">{title}</caption>
        <tbody>
          {rows.map(({ label, count }, index) => (
            <tr key={index}>
              <th scope="row" className="w-2/5 py-0.5 pr-2 text-left font-normal wrap-anywhere">
                {label}
              </th>
              <td aria-hidden>
                <div className="h-2 rounded-full bg-subtle">
                  <div
                    className={clsx("h-2 min-w-1 rounded-full", alarming ? "bg-bad" : "bg-accent")}
                    style={{ width: `${Math.min(100, (100 * count) / total)}%` }}
                  />
                </div>
              </td>
              <td className="w-20 text-right tabular-nums">{count.toLocaleString("en")}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {note && <p className={clsx("text-muted", rows.length > 0 && "mt-1.5")}>{note}</p>}
    </Card>
  );
}
