import type { JsonObject } from "../../core/document.ts";
import { InputError, type Place } from "../../core/errors.ts";

/** Front matter that a page gets from elsewhere, unless something nearer to it sets the same name. */
export interface Defaults {
  fields: JsonObject;
  /** Set if the defaults may be meant for another language or build. They can then hold a page, but not release it. */
  isUncertain?: boolean;
}

/** What a site's settings say of its files. A path is from the settings' folder, with forward slashes. */
export interface StaticSite {
  excludes(path: string): boolean;
  /** The defaults for a file, the weakest first. */
  defaults?(path: string): Defaults[];
  /** Whether the status of an `index.md` applies to the pages beside it, as in Hugo. */
  hasBundles?: boolean;
}

/** A folder that may hold a site's settings. */
export interface SiteFolder {
  names: string[];
  /** The first of these files that is there. */
  find(...paths: string[]): string | undefined;
  /** Its text. */
  text(...paths: string[]): string | undefined;
  /** Its text, parsed as YAML, TOML or JSON. Throws if it does not parse. */
  settings(...paths: string[]): JsonObject | undefined;
  /** The settings in a file that other settings name at `place`. Throws if it is missing too. */
  requiredSettings(path: string, place: Place): JsonObject;
}

/** Undefined if the folder has no settings of this generator. */
export type Generator = (folder: SiteFolder) => StaticSite | undefined;

export const computed = (place: Place): InputError =>
  new InputError(place, "what is left out depends on code or a package; write it there as a plain list");

export const doesNotParse = (place: Place): InputError => new InputError(place, "does not parse; correct it");

/** The key of the object that stands for a setting whose value an environment variable gives. */
export const FROM_ENVIRONMENT = "!ENV";
