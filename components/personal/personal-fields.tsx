"use client";

import type { ReactNode } from "react";
import { MASKED_EVERYWHERE } from "@/lib/core/personal/settings.ts";
import { PERSONAL_ACTIONS, PERSONAL_KINDS, type PersonalKind } from "@/lib/core/personal/types.ts";
import { KIND_LABELS, type PersonalKeys } from "@/lib/core/policy/describe-personal.ts";
import { KEY_LABELS } from "@/lib/core/policy/labels.ts";
import { Select, Textarea } from "../ui/field.tsx";
import { FoldedFields } from "../ui/folded-fields.tsx";
import type { FormValues } from "../ui/form.tsx";

const ACTION_OPTIONS = { keep: "Keep", mask: "Mask", hold: "Hold the document" };

const fieldOf = (kind: PersonalKind): string => `personal_data:${kind}`;

/** The part of a source's form that says what becomes of personal data. */
export function PersonalFields({ row, hidden }: { row: PersonalKeys; hidden: boolean }): ReactNode {
  return (
    <FoldedFields title="Personal data" hidden={hidden}>
      <p className="text-muted">
        A masked value is replaced, as in <code>[PERSONAL: email]</code>. By default, most kinds are masked only for
        outsiders in tickets, such as customers. Any other choice applies to all of this source’s text, including your
        staff’s. Masking misses some values, so it does not make a document anonymous.
      </p>
      <div className="grid gap-x-4 gap-y-3 sm:grid-cols-2">
        {PERSONAL_KINDS.map((kind) => (
          <Select
            key={kind}
            label={KIND_LABELS[kind]}
            name={fieldOf(kind)}
            hint={kind === "birth_date" ? "By default, masking names masks these too." : undefined}
            options={{
              "": MASKED_EVERYWHERE.includes(kind) ? "Default: mask" : "Default: mask in tickets",
              ...ACTION_OPTIONS,
            }}
            defaultValue={row.personal_data?.[kind] ?? ""}
          />
        ))}
      </div>
      <Textarea
        label={KEY_LABELS.keep_personal_data}
        name="keep_personal_data"
        defaultValue={row.keep_personal_data?.join("\n")}
        placeholder="support@example.com"
        hint="One a line, such as your support address, your phone number or example.com. Every role can read this list."
      />
    </FoldedFields>
  );
}

/** A kind that is left at its default is not written into the row. */
export function personalDataIn(values: FormValues): PersonalKeys["personal_data"] {
  const chosen = PERSONAL_KINDS.flatMap((kind) =>
    PERSONAL_ACTIONS.filter((action) => action === values.text(fieldOf(kind))).map((action) => [kind, action]),
  );
  return chosen.length > 0 ? Object.fromEntries(chosen) : undefined;
}
