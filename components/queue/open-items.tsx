import type { ReactNode } from "react";
import type { Result } from "../api.ts";
import { Section } from "../ui/section.tsx";
import { TextLink } from "../ui/text-link.tsx";
import { queueCount } from "./count-words.ts";
import { QueueRow, ROW_LIST } from "./queue-row.tsx";

/** The head of the queue, for the Overview. */
export function OpenItems({
  queue: { items, open, mine },
}: {
  queue: NonNullable<Result<"getOverview">["queue"]>;
}): ReactNode {
  return (
    <Section
      title="Waiting for review"
      actions={
        <>
          {mine > 0 && <TextLink href="/quarantine?state=mine">{queueCount(mine)} claimed by you</TextLink>}
          <TextLink href="/quarantine">
            {queueCount(open)} open {open === 1 ? "item" : "items"} in Quarantine
          </TextLink>
        </>
      }
    >
      <ul aria-label="Open items" className={ROW_LIST}>
        {items.map((row) => (
          <QueueRow key={row.key} row={row} />
        ))}
      </ul>
    </Section>
  );
}
