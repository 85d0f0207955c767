"use client";

import type { ReactNode } from "react";
import { Button } from "./button.tsx";
import { Callout } from "./callout.tsx";
import { Copyable } from "./copyable.tsx";
import { useCloseDialog } from "./dialog.tsx";

/** Takes the place of a dialog's form, with the link or token that it made. */
export function ShownOnce({
  title,
  secret,
  children,
}: {
  title: string;
  secret: string;
  children: ReactNode;
}): ReactNode {
  const close = useCloseDialog();
  return (
    <div className="flex flex-col gap-3">
      <Callout tone="warn" title={title}>
        Only its hash is kept, so it cannot be shown again.
      </Callout>
      <Copyable text={secret} autoFocus />
      {children}
      <Button variant="primary" className="self-end" onClick={close}>
        Done
      </Button>
    </div>
  );
}
