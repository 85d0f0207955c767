import { SearchX } from "lucide-react";
import type { ReactNode } from "react";
import { DeadEnd } from "@/components/shell/dead-end.tsx";

export default function NotFound(): ReactNode {
  return (
    <DeadEnd icon={SearchX} title="There is nothing at this address">
      It may have been removed. Check the link, or start again from the overview.
    </DeadEnd>
  );
}
