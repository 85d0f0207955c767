"use client";

import clsx from "clsx";
import { Bell } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { useServerQuery } from "../api.ts";
import { ICON_BUTTON } from "../ui/button.tsx";

const REFRESH_MS = 60_000;
const MAX_SHOWN = 99;

export function NoticesLink({ current }: { current: boolean }): ReactNode {
  const unread = useServerQuery("countUnread", {}, REFRESH_MS).data?.unread;
  return (
    <Link
      href="/notices"
      prefetch={false}
      title="Notices"
      aria-current={current ? "page" : undefined}
      className={clsx(ICON_BUTTON, "gap-0.5 px-1 aria-[current]:bg-accent-tint aria-[current]:text-accent")}
    >
      <Bell aria-hidden className="size-4" />
      <span className="sr-only">Notices </span>
      {!!unread && (
        <span className="min-w-4 rounded-full bg-accent px-1 text-center text-[0.6875rem]/4 font-semibold text-on-accent">
          {unread > MAX_SHOWN ? `${MAX_SHOWN}+` : unread}
          <span className="sr-only"> unread</span>
        </span>
      )}
    </Link>
  );
}
