"use client";

import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { postJson } from "../api.ts";
import { Input } from "../ui/field.tsx";
import { Form } from "../ui/form.tsx";
import { NewPassword } from "./new-password.tsx";
import { signInAndContinue } from "./sign-in.ts";

export function ResetForm({ token, email }: { token: string; email: string }): ReactNode {
  const reset = useMutation({
    async mutationFn(password: string) {
      await postJson("/api/auth/reset", { token, password });
      await signInAndContinue(email, password);
    },
  });
  return (
    <Form status={reset} onSubmit={(values) => reset.mutate(values.text("password"))} submit="Set password" wide>
      <Input label="Email" name="email" autoComplete="username" defaultValue={email} readOnly />
      <NewPassword label="New password" name="password" autoFocus />
    </Form>
  );
}
