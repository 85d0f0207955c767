"use client";

import type { ReactNode } from "react";
import { plural } from "@/lib/core/plural.ts";
import { HIDDEN_ID } from "@/lib/hidden-title.ts";
import type { LeftOutDocument } from "@/lib/server/policy/left-out-waivers.ts";
import { usePagedQuery } from "../api.ts";
import { InertName } from "../sources/inert-name.tsx";
import { SourceLink } from "../sources/source-link.tsx";
import { Callout } from "../ui/callout.tsx";
import { Choice } from "../ui/field.tsx";
import { Paged } from "../ui/paged.tsx";
import { Section } from "../ui/section.tsx";
import { TextLink } from "../ui/text-link.tsx";
import { useUrlState } from "../ui/use-url-state.ts";
import { ProposalForm } from "./proposal-form.tsx";

/** The waivers of an imported file that were made with another key, and the form that proposes them again. */
export function LeftOutWaivers({
  id,
  count,
  mayPropose,
}: {
  id: number;
  count: number;
  mayPropose: boolean;
}): ReactNode {
  const { data, error } = usePagedQuery("listLeftOutWaivers", mayPropose ? { id } : undefined, useUrlState().pages);
  const documents = data?.rows ?? [];
  const findings = documents.flatMap((document) => document.findings);
  const list = data && documents.length > 0 && (
    <Paged of="documents" paging={data.paging}>
      {" "}
      <ul className="divide-y rounded-lg border">
        {documents.map((document, index) => (
          <DocumentItem
            key={document.document === HIDDEN_ID ? index : `${document.source} ${document.document}`}
            document={document}
          />
        ))}
      </ul>
    </Paged>
  );
  return (
    <Section title="Waivers that were left out">
      <Callout tone="warn" title={`${plural(count, "waiver")} in the file cannot be imported`}>
        A waiver works only with the key that it was made with, and this console has a key of its own. Run the gate with
        --console: it reports those values again, and a high-confidence secret fails that build. Then come back here to
        propose the waivers again.
      </Callout>
      {error && <Callout tone="bad">{error.message}</Callout>}
      {findings.length === 0 ? (
        list
      ) : (
        <ProposalForm
          command="proposeChange"
          submit={data?.paging.pages === 1 ? "Propose these waivers" : "Propose the waivers on this page"}
          input={(values) => ({ edits: values.all("waiver").map((edit) => JSON.parse(edit)) })}
        >
          {list}
        </ProposalForm>
      )}
    </Section>
  );
}

function DocumentItem({ document }: { document: LeftOutDocument }): ReactNode {
  const { source, reason, expires, expired, waived, findings } = document;
  const whyNone =
    document.document === HIDDEN_ID
      ? "You may not see this document, so ask a maintainer to propose its waivers."
      : "No run has a finding open in this document.";
  return (
    <li className="flex flex-col gap-2 px-3 py-2.5 wrap-anywhere">
      <div>
        <p className="font-medium">
          <SourceLink name={source} />: <InertName text={document.document} />
        </p>
        <p className="text-muted">
          “{reason}”, {expired ? "expired on" : "until"} {expires}.{" "}
          {waived > 0 && `The policy in force has ${plural(waived, "waiver")} in this document.`}
          {waived === 0 && !expired && findings.length === 0 && whyNone}
        </p>
      </div>
      {findings.map(({ fingerprint, rule, shape, line, edit }) => (
        <div key={fingerprint} className="flex flex-wrap gap-x-3">
          {/* Not ticked if the document has other values: this one may be a real secret that the file never waived. */}
          <Choice
            name="waiver"
            value={JSON.stringify(edit)}
            label={`Waive the ${rule} on line ${line} (${shape})`}
            defaultChecked={findings.length === 1 && waived === 0}
          />
          <TextLink href={`/findings/${fingerprint}`}>See the finding</TextLink>
        </div>
      ))}
    </li>
  );
}
