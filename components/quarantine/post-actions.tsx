"use client";

import { Link2, type LucideIcon, UserPlus, WholeWord } from "lucide-react";
import type { ReactNode } from "react";
import type { RunPost } from "@/lib/core/run/run-entry.ts";
import { isTrusted } from "@/lib/core/trust/types.ts";
import type { PostStanding } from "@/lib/server/withholding/standings.ts";
import { OpenPlaybook } from "../playbook/open-playbook.tsx";
import { Button } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { BlockAuthor, WithholdPost } from "../withholding/post-buttons.tsx";
import { linkPrefixes } from "./prefill.ts";
import { AllowLinkForm, DenyNameForm, RosterForm } from "./proposal-forms.tsx";

interface PostActionsProps {
  entry: string;
  stretches: [RunPost, ...RunPost[]];
  held: boolean;
  standing?: PostStanding;
}

/** What a reviewer can do about a post. A trusted one can only be withheld, and a held document has no projection to change. */
export function PostActions({ entry, stretches, held, standing }: PostActionsProps): ReactNode {
  const [post] = stretches;
  if (held && !post.author) return null;
  const withhold = !standing?.withheld && <WithholdPost entry={entry} post={post} />;
  if (isTrusted(post.authorTrust)) return withhold && <Actions>{withhold}</Actions>;
  const prefixes = [...new Set(stretches.flatMap((stretch) => linkPrefixes(stretch)))];
  return (
    <Actions>
      {!held && (
        <Proposal
          icon={WholeWord}
          title="Deny a name"
          description="This needs no approval: it is in force at once, unless you add it to an open change. From the next run, the name is redacted from untrusted text in every source."
        >
          <DenyNameForm entry={entry} />
        </Proposal>
      )}
      {!held && prefixes.length > 0 && (
        <Proposal
          icon={Link2}
          title="Allow a link"
          description="Once the change is approved, the link stays live in untrusted text, in every source."
        >
          <AllowLinkForm entry={entry} prefixes={prefixes} />
        </Proposal>
      )}
      {!held && (post.author?.login || post.author?.id) && post.authorTrust === "external" && !standing?.blocked && (
        <Proposal
          icon={UserPlus}
          title="Add to roster"
          description="Once the change is approved, all that this account writes is trusted, in every source. It keeps its links and denied names, and by default its names and contact details in tickets."
        >
          <RosterForm entry={entry} author={post.author} />
        </Proposal>
      )}
      {withhold}
      {(!standing?.blocked || standing.blocked.isEditor) && <BlockAuthor entry={entry} post={post} />}
      <OpenPlaybook entry={entry} at={post.at} />
    </Actions>
  );
}

function Actions({ children }: { children: ReactNode }): ReactNode {
  return (
    <div role="group" aria-label="Actions" className="flex flex-wrap gap-1.5 border-t bg-canvas px-3 py-1.5">
      {children}
    </div>
  );
}

interface ProposalProps {
  icon: LucideIcon;
  title: string;
  description: string;
  children: ReactNode;
}

function Proposal({ icon: Icon, title, description, children }: ProposalProps): ReactNode {
  const trigger = (
    // Pressing the button must leave the selected text selected.
    <Button small onMouseDown={(event) => event.preventDefault()}>
      <Icon aria-hidden />
      {title}
    </Button>
  );
  return (
    <Dialog wide trigger={trigger} title={title} description={description}>
      {children}
    </Dialog>
  );
}
