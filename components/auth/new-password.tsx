import type { ComponentProps, ReactNode } from "react";
import { Input } from "../ui/field.tsx";

export function NewPassword(props: ComponentProps<typeof Input>): ReactNode {
  return (
    <Input
      type="password"
      autoComplete="new-password"
      required
      minLength={12}
      hint="At least 12 characters."
      {...props}
    />
  );
}
