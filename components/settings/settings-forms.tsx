"use client";

import type { ReactNode } from "react";
import { toast } from "sonner";
import { MAX_KEPT_DAYS } from "@/lib/server/settings/settings.ts";
import type { Input as InputOf, Result } from "../api.ts";
import { CommandForm } from "../command-form.tsx";
import { Input, Textarea } from "../ui/field.tsx";
import type { FormValues } from "../ui/form.tsx";

const DAYS = { name: "days", type: "number", min: 1, max: MAX_KEPT_DAYS, className: "max-w-28" };

export function SettingsForms({ rawTextDays, runDays, copies }: Result<"getSettings">): ReactNode {
  return (
    <div className="divide-y rounded-lg border">
      <Setting
        title="Raw text"
        description="What outsiders wrote, as the side-by-side view shows it."
        input={(values) => ({ rawTextDays: Number(values.text("days")) })}
      >
        <Input
          {...DAYS}
          label="Days to keep raw text"
          hint="Counted from the last run that sent it. A shorter time applies at once, and deleted text does not come back. Counts, findings and notes stay."
          required
          defaultValue={rawTextDays}
        />
      </Setting>
      <Setting
        title="Old runs"
        description="Each run keeps a row for every document, so runs are most of the database."
        input={(values) => ({ runDays: values.text("days") ? Number(values.text("days")) : null })}
      >
        <Input
          {...DAYS}
          label="Days to keep runs"
          hint="Leave it empty to keep every run. A deleted run does not come back. The last run of each source and pipeline stays, as do those that the queue or an incident needs."
          defaultValue={runDays ?? ""}
        />
      </Setting>
      <Setting
        title="Copies of the index"
        description="Where else indexed text ends up. An incident has each of them purged."
        input={(values) => ({ copies: values.lines("copies") })}
      >
        <Textarea
          label="Copies, one a line"
          hint="An incident keeps the list that it was opened with."
          name="copies"
          rows={8}
          defaultValue={copies.join("\n")}
        />
      </Setting>
    </div>
  );
}

interface SettingProps {
  title: string;
  description: string;
  input(values: FormValues): InputOf<"changeSettings">;
  children: ReactNode;
}

function Setting({ title, description, input, children }: SettingProps): ReactNode {
  return (
    <section aria-label={title} className="grid gap-x-10 gap-y-3 p-4 lg:grid-cols-[2fr_3fr]">
      <div>
        <h2 className="font-semibold">{title}</h2>
        <p className="text-muted">{description}</p>
      </div>
      <CommandForm
        command="changeSettings"
        input={input}
        onSuccess={() => toast(`${title}: saved`)}
        submit="Save"
        variant="secondary"
      >
        {children}
      </CommandForm>
    </section>
  );
}
