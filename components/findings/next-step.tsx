import type { ReactNode } from "react";
import type { Result } from "../api.ts";
import { Callout } from "../ui/callout.tsx";
import { TextLink } from "../ui/text-link.tsx";

export function NextStep({ incident }: Pick<Result<"getFinding">, "incident">): ReactNode {
  const link = incident && <TextLink href={`/incidents/${incident.id}`}>Incident {incident.id}</TextLink>;
  return (
    <Callout title="If it is a real secret, rotate it first">
      {incident?.state === "open" ? (
        <>{link} leads through the steps.</>
      ) : (
        <>
          Then take it out of each document.
          {link && (
            <>
              {" "}
              {link} is {incident.state}.
            </>
          )}
        </>
      )}{" "}
      If it is a false alarm, waive it.
    </Callout>
  );
}
