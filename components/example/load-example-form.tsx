"use client";

import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { toast } from "sonner";
import { CommandForm } from "../command-form.tsx";

export function LoadExampleForm(): ReactNode {
  const router = useRouter();
  return (
    <CommandForm
      command="loadExample"
      input={() => ({})}
      submit="Load the example"
      onSuccess={() =>
        toast("The example is loaded", {
          description: "See what the gate did with it.",
          action: { label: "Open Quarantine", onClick: () => router.push("/quarantine") },
          duration: 10_000,
        })
      }
    />
  );
}
