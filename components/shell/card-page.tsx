import type { ReactNode } from "react";
import { Logo } from "./logo.tsx";

/** A page without the sidebar. */
export function CardPage({ children }: { children: ReactNode }): ReactNode {
  return (
    <main className="flex min-h-dvh flex-col items-center gap-6 bg-canvas px-4 pt-[14vh] pb-8">
      <Logo />
      <div className="flex w-full max-w-sm flex-col gap-5 rounded-xl border bg-surface p-6 shadow-xs">{children}</div>
    </main>
  );
}
