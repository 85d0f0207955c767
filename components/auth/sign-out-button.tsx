"use client";

import type { ReactNode } from "react";
import { Button } from "../ui/button.tsx";
import { leave } from "./sign-in.ts";

export function SignOutButton(): ReactNode {
  return <Button onClick={() => void leave()}>Sign out</Button>;
}
