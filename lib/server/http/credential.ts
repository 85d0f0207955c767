import { getToken } from "next-auth/jwt";
import { cookies, headers } from "next/headers";
import type { NextRequest } from "next/server";
import type { Credential } from "../auth/actor.ts";
import { database } from "../db/client.ts";
import { loadWorkspace } from "../workspace/load-workspace.ts";

export async function sessionCredential(): Promise<Credential> {
  // A server component has no request object, and `getToken` reads only these two fields of one.
  const req = { cookies: await cookies(), headers: new Headers() } as unknown as NextRequest;
  const token = await getToken({ req, secret: (await loadWorkspace(database())).sessionSecret });
  return token?.sub ? { session: token.sub } : undefined;
}

export async function apiCredential(): Promise<Credential> {
  const bearer = /^Bearer +(\S+)$/i.exec((await headers()).get("authorization") ?? "")?.[1];
  return bearer ? { bearer } : sessionCredential();
}
