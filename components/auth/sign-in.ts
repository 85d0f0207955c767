import { signIn, signOut } from "next-auth/react";

export async function signInAndContinue(email: string, password: string): Promise<void> {
  const result = await signIn("credentials", { email, password, redirect: false });
  if (result?.error === "CredentialsSignin") throw new Error("That email and password do not match an account.");
  if (!result?.ok) throw new Error(result?.error ?? "The console could not be reached. Try again.");
  location.assign(nextPage());
}

export async function leave(): Promise<void> {
  await signOut({ redirect: false });
  location.assign("/sign-in");
}

/** The page in the address's `next`, if that is one of ours. */
export function nextPage(): string {
  const next = URL.parse(new URLSearchParams(location.search).get("next") ?? "/", location.origin);
  return next?.origin === location.origin ? next.href : "/";
}
