import clsx from "clsx";
import { Check } from "lucide-react";
import type { ReactNode } from "react";

interface StepCardProps {
  number: number;
  title: string;
  done: boolean;
  current: boolean;
  /** Shown beside the title. */
  aside?: ReactNode;
  children: ReactNode;
}

export function StepNumber({ number, done, current }: Pick<StepCardProps, "number" | "done" | "current">): ReactNode {
  return (
    <span
      aria-hidden
      className={clsx(
        "flex size-6 shrink-0 items-center justify-center rounded-full text-xs font-semibold",
        done ? "bg-good-tint text-good" : current ? "bg-accent text-on-accent" : "bg-subtle text-muted",
      )}
    >
      {done ? <Check className="size-3.5" /> : number}
    </span>
  );
}

/** An item of an ordered list of steps. */
export function StepCard({ number, title, done, current, aside, children }: StepCardProps): ReactNode {
  return (
    <li
      aria-current={current ? "step" : undefined}
      className="flex gap-3 rounded-lg border p-4 aria-[current]:border-accent"
    >
      <StepNumber {...{ number, done, current }} />
      <div className="flex min-w-0 flex-1 flex-col gap-2 wrap-anywhere">
        <div className="flex flex-wrap items-baseline justify-between gap-x-4 text-muted">
          <h2 className="leading-6 font-semibold text-ink">{title}</h2>
          {aside}
        </div>
        {children}
      </div>
    </li>
  );
}
