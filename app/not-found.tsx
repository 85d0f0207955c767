import type { ReactNode } from "react";
import { CardPage } from "@/components/shell/card-page.tsx";
import NothingHere from "./(console)/not-found.tsx";

export default function NotFound(): ReactNode {
  return (
    <CardPage>
      <NothingHere />
    </CardPage>
  );
}
