import type { ReactNode } from "react";
import { ShownOnce } from "../ui/shown-once.tsx";

export function OneTimeLink({ link, email, within }: { link: string; email: string; within: string }): ReactNode {
  return (
    <ShownOnce title="Copy the link now" secret={link}>
      <p className="wrap-anywhere text-muted">
        Send it privately to {email}. It works once, within {within}.
      </p>
    </ShownOnce>
  );
}
