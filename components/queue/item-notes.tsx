"use client";

import { type KeyboardEvent, type ReactNode, useState } from "react";
import { MAX_NOTE_CHARACTERS } from "@/lib/server/quarantine/limits.ts";
import type { Result } from "../api.ts";
import { CommandForm } from "../command-form.tsx";
import { InertText } from "../quarantine/inert-text.tsx";
import { Textarea } from "../ui/field.tsx";
import { Remark } from "../ui/remark.tsx";
import { Section } from "../ui/section.tsx";

export const NOTE_FIELD = "item-note";

function onKeyDown({ key, ctrlKey, metaKey, currentTarget }: KeyboardEvent<HTMLTextAreaElement>): void {
  if (key === "Enter" && (ctrlKey || metaKey)) currentTarget.form?.requestSubmit();
  if (key === "Escape") currentTarget.blur();
}

export function ItemNotes({ id, notes }: { id: number; notes: Result<"listNotes"> }): ReactNode {
  const [added, setAdded] = useState(0);
  return (
    <Section title="Notes">
      <div className="flex max-w-3xl flex-col gap-3">
        {notes.map((note) => (
          <Remark key={note.id} by={note.by} at={note.at}>
            <InertText text={note.text} />
          </Remark>
        ))}
        <CommandForm
          key={added}
          command="addNote"
          input={(values) => ({ id, text: values.text(NOTE_FIELD) })}
          onSuccess={() => setAdded(added + 1)}
          submit="Add note"
          variant="secondary"
        >
          <Textarea
            label="New note"
            hint="A note outlives the text, so do not quote a hostile post. Ctrl+Enter adds it, and Esc leaves the field."
            name={NOTE_FIELD}
            rows={2}
            required
            maxLength={MAX_NOTE_CHARACTERS}
            onKeyDown={onKeyDown}
          />
        </CommandForm>
      </div>
    </Section>
  );
}
