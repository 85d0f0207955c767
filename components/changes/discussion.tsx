"use client";

import { Pencil } from "lucide-react";
import type { ReactNode } from "react";
import type { Result } from "../api.ts";
import { CommandForm } from "../command-form.tsx";
import { Textarea } from "../ui/field.tsx";
import { Remark } from "../ui/remark.tsx";
import { Section } from "../ui/section.tsx";
import { Time } from "../ui/time.tsx";

export function Discussion({ change: { id, discussion, mayDiscuss } }: { change: Result<"getChange"> }): ReactNode {
  if (discussion.length === 0 && !mayDiscuss) return null;
  return (
    <Section title="Discussion">
      {discussion.map(({ id, kind, author, at, text }) =>
        kind === "comment" ? (
          <Remark key={id} by={author} at={at}>
            {text}
          </Remark>
        ) : (
          <p key={id} className="flex gap-2 px-4 wrap-anywhere text-muted">
            <Pencil aria-hidden className="mt-1 size-3.5 shrink-0" />
            <span>
              {author} edited this <Time at={at} />. {text}
            </span>
          </p>
        ),
      )}
      {mayDiscuss && (
        <CommandForm
          key={discussion.length}
          command="commentOnChange"
          input={(values) => ({ id, comment: values.text("comment") })}
          submit="Comment"
          variant="secondary"
        >
          <Textarea label="Add a comment" name="comment" rows={2} required />
        </CommandForm>
      )}
    </Section>
  );
}
