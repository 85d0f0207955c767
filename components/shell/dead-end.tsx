import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { ButtonLink } from "../ui/button.tsx";

export function DeadEnd({
  icon: Icon,
  title,
  children,
}: {
  icon: LucideIcon;
  title: string;
  children: ReactNode;
}): ReactNode {
  return (
    <div className="my-6 flex flex-col items-center gap-2 text-center text-balance">
      <Icon aria-hidden className="mb-1 size-10 rounded-lg bg-subtle p-2.5 text-muted" />
      <h1 className="text-lg font-semibold">{title}</h1>
      <p className="mb-2 text-muted">{children}</p>
      <ButtonLink href="/">Go to the overview</ButtonLink>
    </div>
  );
}
