"use client";

import type { ReactNode } from "react";
import { plural } from "@/lib/core/plural.ts";
import { type Input, useServerQuery } from "../api.ts";
import { Callout } from "../ui/callout.tsx";
import { useSettled } from "../ui/use-settled.ts";
import { SideBySide } from "./side-by-side.tsx";

export type Edit = Input<"previewProjection">["edit"];

/** Each preview is written to the audit log, so it waits for a pause in typing. */
const PAUSE_MS = 500;

export function ProjectionPreview({ entry, edit }: { entry: string; edit?: Edit }): ReactNode {
  const settled = useSettled(edit, PAUSE_MS);
  const { data, error } = useServerQuery("previewProjection", settled && { entry, edit: settled });
  const count = data?.count;

  function summary(): string {
    if (!edit) return "Fill in the form to see the new projection.";
    if (settled !== edit || (!data && !error)) return "Projecting…";
    if (error) return error.message;
    const scope = data?.cut ? "the part of this document that was sent" : "this document";
    const result = count ? `${plural(count, "post")} of ${scope} would change.` : `Nothing in ${scope} would change.`;
    const isExcerpt = data && (data.changed.pages > 1 || data.changed.view !== "all");
    return `${result}${isExcerpt ? " Only some of that is shown." : ""}${data?.cut ? " The rest is not known." : ""}`;
  }

  return (
    <section aria-label="Preview" className="flex flex-col gap-2 border-t pt-3">
      <p role="status" className={error ? "text-bad" : "text-muted"}>
        <span className="mr-1 font-semibold text-ink">Preview</span> {summary()}
      </p>
      {data?.wouldBeHeld && (
        <Callout tone="warn" title="This document would be held">
          One of these posts holds a secret. In trusted text, a secret holds the document and can fail the build.
        </Callout>
      )}
      {data?.masksMayDiffer && (
        <Callout tone="warn" title="A run may mask other personal data than this preview shows">
          The console has this text only as the last run masked it. By default, a ticket keeps a trusted author’s names,
          addresses and phone numbers, and masks an outsider’s.
        </Callout>
      )}
      {data?.drop && <Callout tone="warn" title={`This document would be held: ${data.drop}`} />}
      {data && !!count && (
        <div role="group" aria-label="Changed posts" tabIndex={0} className="max-h-[45vh] overflow-y-auto">
          <SideBySide text={data.changed} held={false} unfolded />
        </div>
      )}
    </section>
  );
}
