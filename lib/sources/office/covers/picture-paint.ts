// Where a picture is opaque, and in which colours. Its pixels are read only when some text lies below or on it.
import { MAX_IMAGE_PIXELS } from "../../../attachments/limits.ts";
import type { Package } from "../package.ts";
import { CLEAR, MIN_OPACITY, type PicturePaint, RECTANGLE } from "./cover.ts";

const ALWAYS_OPAQUE = /^(?:\xff\xd8\xff|BM)/;
const DECODABLE = /^(?:\xff\xd8\xff|\x89PNG|GIF8|RIFF|II\*|MM.\*)/s;
const MASK_SIDE = 128;

/** The shares that are cut off the left, top, right and bottom. */
type Crop = number[];

export interface Picture {
  isOpaque: boolean;
  /** Red, green, blue and alpha of a small copy. Undefined for a picture that is damaged or drawn with vectors. */
  pixels(): Promise<Buffer | undefined>;
}

const known = new WeakMap<Package, Map<string, Picture>>();

async function decode(bytes: Buffer): Promise<Buffer | undefined> {
  const { default: sharp } = await import("sharp");
  const image = sharp(bytes, { limitInputPixels: MAX_IMAGE_PIXELS }).toColourspace("srgb").ensureAlpha();
  const small = image.resize(MASK_SIDE, MASK_SIDE, { fit: "fill" }).raw();
  return small.toBuffer().catch(() => undefined);
}

export function pictureOf(read: () => Buffer): Picture {
  const head = read().toString("latin1", 0, 4);
  let decoded: Promise<Buffer | undefined> | undefined;
  const pixels: Picture["pixels"] = async () => (DECODABLE.test(head) ? (decoded ??= decode(read())) : undefined);
  return { isOpaque: ALWAYS_OPAQUE.test(head), pixels };
}

function pictureAt(file: Package, part: string | undefined): Picture | undefined {
  if (!part || !file.has(part)) return undefined;
  const pictures = known.get(file) ?? new Map<string, Picture>();
  const picture = pictures.get(part) ?? pictureOf(() => file.bytes(part));
  known.set(file, pictures.set(part, picture));
  return picture;
}

export const picturePaint = (file: Package, part: string | undefined, crop: Crop, hasEffect: boolean): PicturePaint =>
  paintFrom(() => pictureAt(file, part), crop, hasEffect);

export function paintFrom(find: () => Picture | undefined, crop: Crop, hasEffect: boolean): PicturePaint {
  const [left = 0, top = 0, right = 0, bottom = 0] = crop;
  const cell = (share: number): number => Math.max(0, Math.min(MASK_SIDE - 1, Math.floor(share * MASK_SIDE)));
  const offsetOf = (u: number, v: number): number =>
    (cell(top + v * (1 - top - bottom)) * MASK_SIDE + cell(left + u * (1 - left - right))) * 4;
  const isOpaqueAt = (pixels: Buffer, offset: number): boolean => (pixels[offset + 3] ?? 0) >= 255 * MIN_OPACITY;
  const paint: PicturePaint = {
    async opacity() {
      const picture = find();
      if (picture?.isOpaque) return RECTANGLE;
      const pixels = await picture?.pixels();
      return pixels && ((u, v) => isOpaqueAt(pixels, offsetOf(u, v)));
    },
    async colours() {
      const pixels = await find()?.pixels();
      return (u, v) => {
        const offset = offsetOf(u, v);
        if (pixels?.[offset + 3] === 0) return CLEAR;
        return pixels && isOpaqueAt(pixels, offset) ? pixels.toString("hex", offset, offset + 3) : undefined;
      };
    },
  };
  return hasEffect ? { opacity: paint.opacity } : paint;
}
