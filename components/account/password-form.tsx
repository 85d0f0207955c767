"use client";

import { type ReactNode, useState } from "react";
import { toast } from "sonner";
import { NewPassword } from "../auth/new-password.tsx";
import { CommandForm } from "../command-form.tsx";
import { Input } from "../ui/field.tsx";

export function PasswordForm({ email }: { email: string }): ReactNode {
  // A new key empties the form.
  const [timesChanged, setTimesChanged] = useState(0);
  return (
    <CommandForm
      key={timesChanged}
      command="changePassword"
      input={(values) => ({ currentPassword: values.text("current"), newPassword: values.text("new") })}
      onSuccess={() => {
        toast("Password changed. You are signed out everywhere else.");
        setTimesChanged(timesChanged + 1);
      }}
      submit="Change password"
    >
      {/* Tells a password manager which account this is. */}
      <input hidden readOnly autoComplete="username" value={email} />
      <Input label="Current password" name="current" type="password" autoComplete="current-password" required />
      <NewPassword label="New password" name="new" />
    </CommandForm>
  );
}
