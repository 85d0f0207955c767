"use client";

import type { ReactNode } from "react";
import type { Result } from "../api.ts";
import { CommandForm } from "../command-form.tsx";
import { Button } from "../ui/button.tsx";
import { type Column, DataTable } from "../ui/data-table.tsx";
import { Dialog } from "../ui/dialog.tsx";

type Grant = Result<"listGrants">[number];

const CAUSES: Record<Grant["cause"], string> = {
  roles: "Given the role by",
  invitation: "Invited by",
  enable: "Enabled again by",
  reset: "Password set through a link from",
  group: "In a group of the",
};

const COLUMNS: Column<Grant>[] = [
  { header: "Name", cell: ({ name }) => <span className="font-medium">{name}</span> },
  { header: "Email", cell: ({ email }) => email },
  { header: "Why", kind: "long", cell: ({ cause, author }) => `${CAUSES[cause]} ${author}` },
  {
    header: "Who can confirm",
    kind: "long",
    cell: ({ confirmers }) =>
      confirmers.join(", ") || (
        <>
          Nobody. On the server, run <code>corpusgate confirm-approver</code>.
        </>
      ),
  },
  { header: "Actions", kind: "actions", cell: (grant) => <GrantActions grant={grant} /> },
];

function GrantActions({ grant: { id, name, email, mayConfirm, mayRefuse } }: { grant: Grant }): ReactNode {
  return (
    <div className="flex justify-end gap-2">
      {mayRefuse && (
        <Dialog
          trigger={<Button small>Refuse</Button>}
          title={`Refuse ${name} as a security engineer?`}
          description="They keep their other roles."
        >
          <CommandForm command="decideGrant" input={() => ({ id, confirm: false })} submit="Refuse" variant="danger" />
        </Dialog>
      )}
      {mayConfirm && (
        <Dialog
          trigger={
            <Button small variant="primary">
              Confirm
            </Button>
          }
          title={`Confirm ${name} as a security engineer?`}
          description={`Whoever held a link to this account could have used it. First ask ${name}, outside the console, whether they are the one who signs in as ${email}.`}
        >
          <CommandForm command="decideGrant" input={() => ({ id, confirm: true })} submit="Confirm" />
        </Dialog>
      )}
    </div>
  );
}

export function GrantsTable({ grants }: { grants: Grant[] }): ReactNode {
  return <DataTable label="Waiting grants" rows={grants} columns={COLUMNS} rowKey={({ id }) => id} empty={null} />;
}
