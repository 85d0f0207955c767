"use client";

import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { postJson } from "../api.ts";
import { Input } from "../ui/field.tsx";
import { Form, type FormValues } from "../ui/form.tsx";
import { NewPassword } from "./new-password.tsx";
import { signInAndContinue } from "./sign-in.ts";

export function JoinForm({ token, email }: { token: string; email: string | null }): ReactNode {
  const join = useMutation({
    async mutationFn(values: FormValues) {
      const account = { name: values.text("name"), email: values.text("email"), password: values.text("password") };
      await postJson("/api/auth/join", { token, ...account });
      await signInAndContinue(account.email, account.password);
    },
  });
  return (
    <Form status={join} onSubmit={join.mutate} submit="Create account" wide>
      <Input label="Name" name="name" autoComplete="name" required autoFocus />
      <Input
        label="Email"
        name="email"
        type="email"
        autoComplete="username"
        required
        defaultValue={email ?? ""}
        readOnly={email !== null}
      />
      <NewPassword label="Password" name="password" />
    </Form>
  );
}
