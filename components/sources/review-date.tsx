import type { ReactNode } from "react";
import { type Day, daysBetween } from "@/lib/core/dates.ts";
import { plural } from "@/lib/core/plural.ts";
import { REVIEW_WARNING_DAYS } from "@/lib/core/run/run-rules.ts";
import { Badge } from "../ui/badge.tsx";

export function ReviewDate({ day, today }: { day: Day; today: Day }): ReactNode {
  const left = daysBetween(today, day);
  return (
    <span className="inline-flex flex-wrap items-center gap-x-2">
      <span className="whitespace-nowrap">{day}</span>
      {left < 0 && <Badge tone="bad">Overdue</Badge>}
      {left >= 0 && left <= REVIEW_WARNING_DAYS && (
        <Badge tone="warn">{left === 0 ? "Today" : `In ${plural(left, "day")}`}</Badge>
      )}
    </span>
  );
}
