import { MAX_IMAGE_PIXELS } from "../../../attachments/limits.ts";
import type { Package } from "../package.ts";
import { MIN_OPACITY, type Outline, RECTANGLE } from "./cover.ts";

const ALWAYS_OPAQUE = /^(?:\xff\xd8\xff|BM)/;
const MAY_BE_CLEAR = /^(?:\x89PNG|GIF8|RIFF|II\*|MM.\*)/s;
const MASK_SIDE = 128;

const known = new WeakMap<Package, Map<string, Promise<Outline | undefined>>>();

async function read(bytes: Buffer): Promise<Outline | undefined> {
  const head = bytes.toString("latin1", 0, 4);
  if (ALWAYS_OPAQUE.test(head)) return RECTANGLE;
  if (!MAY_BE_CLEAR.test(head)) return undefined;
  const { default: sharp } = await import("sharp");
  const image = sharp(bytes, { limitInputPixels: MAX_IMAGE_PIXELS }).toColourspace("srgb").ensureAlpha();
  const small = image.resize(MASK_SIDE, MASK_SIDE, { fit: "fill" }).raw();
  const pixels = await small.toBuffer().catch(() => undefined);
  const cell = (share: number): number => Math.max(0, Math.min(MASK_SIDE - 1, Math.floor(share * MASK_SIDE)));
  return pixels && ((u, v) => (pixels[(cell(v) * MASK_SIDE + cell(u)) * 4 + 3] ?? 0) >= 255 * MIN_OPACITY);
}

/** Where a picture is opaque. Undefined for one that is linked, damaged or drawn with vectors. */
export async function pictureOpacity(file: Package, part: string | undefined): Promise<Outline | undefined> {
  if (!part || !file.has(part)) return undefined;
  const pictures = known.get(file) ?? known.set(file, new Map()).get(file);
  if (!pictures?.has(part)) pictures?.set(part, read(file.bytes(part)));
  return pictures?.get(part);
}
