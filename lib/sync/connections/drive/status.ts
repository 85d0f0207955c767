import type { Status } from "../../../core/document.ts";
import type { DriveApi, DriveItem, DrivePermission } from "./api.ts";

const isMember = ({ permissionDetails = [] }: DrivePermission): boolean =>
  permissionDetails.some(({ permissionType }) => permissionType === "member");

/** Whether an item is shared outside the drive's members, but only with named people or groups. */
function isForNamedPeople(permissions: DrivePermission[]): boolean {
  // A permission with a `view` does not open the file itself, so it cannot make it open to all.
  const isOpen = permissions.some(({ type, view }) => !view && (type === "domain" || type === "anyone"));
  return !isOpen && permissions.some((permission) => !permission.deleted && !isMember(permission));
}

/** Gives files their status. It remembers each folder's, so it serves one listing or one fetch. */
export class DriveStatuses {
  private readonly folders = new Map<string, DriveItem>();
  /** By a folder's id: whether it, or a folder above it, is restricted. */
  private readonly restricted = new Map<string, boolean>();

  constructor(
    private readonly api: DriveApi,
    private readonly driveId: string,
  ) {
    this.restricted.set(driveId, false);
  }

  /** Loads all folders at once, to save a request for each. A folder that the list lacks is still fetched later. */
  async loadFolders(): Promise<void> {
    for await (const folder of this.api.items(this.driveId, "folders")) {
      if (folder !== "incomplete") this.folders.set(folder.id, folder);
    }
  }

  async of(file: DriveItem): Promise<Status> {
    if (file.trashed || file.driveId !== this.driveId) return "deleted";
    return (await this.isRestricted(file)) ? "restricted" : "published";
  }

  /** What cannot be read counts as restricted, and not as `unknown`, which a policy may admit. */
  private async isRestricted(item: DriveItem): Promise<boolean> {
    if (item.inheritedPermissionsDisabled || !item.parents?.length) return true;
    for (const parent of item.parents) if (await this.isFolderRestricted(parent)) return true;
    if (item.hasAugmentedPermissions === false) return false;
    const permissions = await this.api.permissions(item.id);
    // The account itself is a member, so an empty list means that Drive withheld the permissions.
    return !permissions?.length || isForNamedPeople(permissions);
  }

  private async isFolderRestricted(id: string): Promise<boolean> {
    const known = this.restricted.get(id);
    if (known !== undefined) return known;
    // Folders that are moved during a listing can seem to be inside each other. Setting this first ends such a cycle.
    this.restricted.set(id, true);
    const folder = this.folders.get(id) ?? (await this.api.item(id));
    const isRestricted = folder === "refused" || folder?.driveId !== this.driveId || (await this.isRestricted(folder));
    this.restricted.set(id, isRestricted);
    return isRestricted;
  }
}
