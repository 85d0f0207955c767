"use client";

import type { ReactNode } from "react";
import { plural } from "@/lib/core/plural.ts";
import type { Role } from "@/lib/permissions.ts";
import { useCommand } from "../api.ts";
import { Button } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { Input } from "../ui/field.tsx";
import { Form } from "../ui/form.tsx";
import { OneTimeLink } from "./one-time-link.tsx";
import { RoleChoices } from "./role-choices.tsx";

export function InviteDialog(): ReactNode {
  return (
    <Dialog
      trigger={<Button variant="primary">Invite a person</Button>}
      title="Invite a person"
      description="You get a link to pass on. It is not sent by email."
    >
      <InviteForm />
    </Dialog>
  );
}

function InviteForm(): ReactNode {
  const invite = useCommand("invitePerson");
  if (invite.data) {
    return <OneTimeLink {...invite.data} within={plural(invite.data.days, "day")} />;
  }
  return (
    <Form
      status={invite}
      onSubmit={(values) => invite.mutate({ email: values.text("email"), roles: values.all("roles") as Role[] })}
      submit="Create link"
    >
      <Input label="Email" name="email" type="email" autoComplete="off" required />
      <RoleChoices chosen={["requester"]} />
    </Form>
  );
}
