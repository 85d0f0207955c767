import type { ReactNode } from "react";
import { TextLink } from "../ui/text-link.tsx";
import { InertText } from "./inert-text.tsx";

/** A document's id above its source. With `entry`, it leads to the document's page. */
export function DocumentName({ id, source, entry }: { id: string; source: string; entry?: string }): ReactNode {
  const name = <InertText text={id} />;
  return (
    <div className="min-w-0">
      {entry ? (
        <TextLink plain href={`/quarantine/${entry}`}>
          {name}
        </TextLink>
      ) : (
        name
      )}
      <p className="text-xs text-muted">
        <InertText text={source} />
      </p>
    </div>
  );
}
