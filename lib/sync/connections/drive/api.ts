import { z } from "zod";
import { Unscannable } from "../../../attachments/attachment.ts";
import { MAX_TEXT_BYTES } from "../../../sources/read-text.ts";
import {
  createHttpClient,
  type HttpClient,
  type HttpReply,
  type HttpRequest,
  paginate,
  ReplyTooLargeError,
} from "../../http.ts";
import { SyncError } from "../../sync-error.ts";
import type { ConnectionContext } from "../connection.ts";
import { ServiceAccount } from "./service-account.ts";
import type { DriveSettings } from "./settings.ts";

const SERVICE = "Google Drive";
const FOLDER = "application/vnd.google-apps.folder";
const RATE_LIMITS = ["rateLimitExceeded", "userRateLimitExceeded"];
/** Reasons for a 403 that affect every file, each with its fix. */
const ACCOUNT_FAULTS = new Map([
  ["dailyLimitExceeded", "The project's daily quota is used up. Raise it, or try again tomorrow."],
  ["downloadQuotaExceeded", "A download quota is used up. Try again tomorrow."],
  ["accessNotConfigured", "Enable the Google Drive API in the credential's project."],
  ["insufficientPermissions", "The token needs the scope drive.readonly."],
  ["domainPolicy", "An administrator has turned off Drive apps for this account."],
  ["teamDriveMembershipRequired", "Add the account to the shared drive as a member."],
]);

/** Ids go into paths and into the names of sources. */
const id = z.string().regex(/^[\w-]{1,190}$/);
const nextPageToken = z.string().optional();

const item = z.object({
  id,
  name: z.string(),
  mimeType: z.string(),
  version: z.string(),
  modifiedTime: z.iso.datetime().optional(),
  size: z.coerce.number().optional(),
  trashed: z.boolean(),
  driveId: id.optional(),
  parents: z.array(id).optional(),
  hasAugmentedPermissions: z.boolean().optional(),
  inheritedPermissionsDisabled: z.boolean().optional(),
  capabilities: z.object({ canDownload: z.boolean().optional() }).optional(),
});
const ITEM_FIELDS = Object.keys(item.shape).join().replace("capabilities", "capabilities(canDownload)");

const permission = z.object({
  type: z.string(),
  view: z.string().optional(),
  deleted: z.boolean().optional(),
  permissionDetails: z.array(z.object({ permissionType: z.string().optional() })).optional(),
});

const drivePage = z.object({ drives: z.array(z.object({ id, name: z.string().optional() })), nextPageToken });
const itemPage = z.object({ files: z.array(item), incompleteSearch: z.boolean().optional(), nextPageToken });
const permissionPage = z.object({ permissions: z.array(permission), nextPageToken });
const failure = z.object({ error: z.object({ errors: z.array(z.object({ reason: z.string() })) }) });

/** A file or a folder. */
export type DriveItem = z.output<typeof item>;
export type DrivePermission = z.output<typeof permission>;

function reasonOf(reply: HttpReply): string {
  try {
    return reply.json(failure).error.errors[0]?.reason ?? "";
  } catch {
    return "";
  }
}

export const tooLarge = (): Unscannable =>
  new Unscannable("over_limit", `is larger than the limit of ${MAX_TEXT_BYTES / 2 ** 20} MB`);

/** The calls to version 3 of Drive's API. */
export class DriveApi {
  private readonly http: HttpClient;
  private readonly account?: ServiceAccount;

  constructor({ api_url, token_url, key_env, token_env = "" }: DriveSettings, context: ConnectionContext) {
    if (key_env) this.account = new ServiceAccount(key_env, token_url, context);
    this.http = createHttpClient({
      service: SERVICE,
      baseUrl: api_url,
      context,
      headers: async () => ({
        authorization: `Bearer ${(await this.account?.token()) ?? context.credential(token_env)}`,
      }),
      rateLimit: (reply) => (reply.status === 403 && RATE_LIMITS.includes(reasonOf(reply)) ? 1 : undefined),
    });
  }

  drives(): AsyncIterable<{ id: string; name?: string }> {
    return paginate(SERVICE, async (pageToken) => {
      const query = { pageToken, pageSize: 100, fields: "nextPageToken,drives(id,name)" };
      const page = (await this.list("/drives", query)).json(drivePage);
      return { items: page.drives, next: page.nextPageToken };
    });
  }

  /** Lists a drive's items, including those in the trash. `"incomplete"` means that Drive may have left some out. */
  items(driveId: string, kind: "folders" | "files"): AsyncIterable<DriveItem | "incomplete"> {
    return paginate<DriveItem | "incomplete">(SERVICE, async (pageToken) => {
      const reply = await this.list("/files", {
        corpora: "drive",
        driveId,
        includeItemsFromAllDrives: true,
        supportsAllDrives: true,
        q: `mimeType ${kind === "folders" ? "=" : "!="} '${FOLDER}'`,
        fields: `nextPageToken,incompleteSearch,files(${ITEM_FIELDS})`,
        pageSize: 1000,
        pageToken,
      });
      const { files, incompleteSearch, nextPageToken: next } = reply.json(itemPage);
      return { items: incompleteSearch ? [...files, "incomplete"] : files, next };
    });
  }

  /** Undefined after a 404, which means that the item is gone or the account may no longer see it. */
  async item(itemId: string): Promise<DriveItem | "refused" | undefined> {
    const reply = await this.get(`/files/${itemId}`, { query: { supportsAllDrives: true, fields: ITEM_FIELDS } });
    if (reply.ok) return reply.json(item);
    return reply.status === 404 ? undefined : "refused";
  }

  /** An item's own and inherited permissions. Undefined if the account may not read them all. */
  async permissions(itemId: string): Promise<DrivePermission[] | undefined> {
    const fields = "nextPageToken,permissions(type,view,deleted,permissionDetails(permissionType))";
    const pages = paginate<DrivePermission | "refused">(SERVICE, async (pageToken) => {
      const query = { supportsAllDrives: true, pageSize: 100, pageToken, fields };
      const reply = await this.get(`/files/${itemId}/permissions`, { query });
      if (!reply.ok) return { items: ["refused"] };
      const page = reply.json(permissionPage);
      return { items: page.permissions, next: page.nextPageToken };
    });
    const permissions: DrivePermission[] = [];
    for await (const next of pages) {
      if (next === "refused") return undefined;
      permissions.push(next);
    }
    return permissions;
  }

  /** Undefined if the file is gone. Throws `Unscannable` if Drive will not give this file. */
  async content(itemId: string, exportAs?: string): Promise<Buffer | undefined> {
    const reply = await this.get(exportAs ? `/files/${itemId}/export` : `/files/${itemId}`, {
      query: exportAs ? { mimeType: exportAs } : { alt: "media", supportsAllDrives: true },
      headers: { accept: "*/*" },
      followElsewhere: true,
      maxBytes: MAX_TEXT_BYTES,
    }).catch((error: unknown) => {
      throw error instanceof ReplyTooLargeError ? tooLarge() : error;
    });
    if (reply.ok) return reply.bytes;
    if (reply.status === 404) return undefined;
    throw reasonOf(reply) === "exportSizeLimitExceeded"
      ? new Unscannable("over_limit", "is larger than Google Drive's limit of 10 MB for an export")
      : new Unscannable("unreadable", "was refused by Google Drive; check that the account may download it");
  }

  private async list(path: string, query: HttpRequest["query"]): Promise<HttpReply> {
    const reply = await this.get(path, { query });
    if (reply.ok) return reply;
    throw new SyncError(
      `${SERVICE} answered GET ${path} with ${reply.status}. Check api_url, and that the account is a member of the drive.`,
    );
  }

  /** A reply that is not `ok` is a 403 or 404 about the thing that was asked for. */
  private async get(path: string, request: HttpRequest): Promise<HttpReply> {
    const allow = [403, 404];
    let reply = await this.http.send(path, { ...request, allow: this.account ? [401, ...allow] : allow });
    if (reply.status === 401) {
      this.account?.forgetToken();
      reply = await this.http.send(path, { ...request, allow });
    }
    if (reply.ok) return reply;
    const reason = reasonOf(reply);
    // A proxy's refusal must not pass for a deletion.
    const advice = reason ? ACCOUNT_FAULTS.get(reason) : "It gave no reason. Check api_url and the network.";
    if (advice) throw new SyncError(`${SERVICE} refused GET ${path}. ${advice}`);
    return reply;
  }
}
