"use client";

import type { ReactNode } from "react";
import { type Input, type OperationName, type Result, useCommand } from "./api.ts";
import { useCloseDialog } from "./ui/dialog.tsx";
import { Form, type FormProps, type FormValues } from "./ui/form.tsx";

interface CommandFormProps<Name extends OperationName> extends Omit<FormProps, "status" | "onSubmit"> {
  command: Name;
  input(values: FormValues): Input<Name>;
  onSuccess?(result: Result<Name>): void;
}

/** A form that runs a command, and then closes the dialog that it is in, if any. */
export function CommandForm<Name extends OperationName>({
  command,
  input,
  onSuccess,
  ...form
}: CommandFormProps<Name>): ReactNode {
  const close = useCloseDialog();
  const mutation = useCommand(command, (result) => {
    close?.();
    onSuccess?.(result);
  });
  return <Form status={mutation} onSubmit={(values) => mutation.mutate(input(values))} {...form} />;
}
