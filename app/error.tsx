"use client";

import { TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { CardPage } from "@/components/shell/card-page.tsx";
import { DeadEnd } from "@/components/shell/dead-end.tsx";

export default function Fault(): ReactNode {
  return (
    <CardPage>
      <DeadEnd icon={TriangleAlert} title="This page could not be shown">
        Reload to try again. If it keeps happening, the server’s log says where.
      </DeadEnd>
    </CardPage>
  );
}
