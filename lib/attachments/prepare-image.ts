import sharp from "sharp";
import { type Pixels, Unscannable } from "./attachment.ts";
import { MAX_IMAGE_PIXELS, MIN_IMAGE_HEIGHT, MIN_IMAGE_WIDTH } from "./limits.ts";
import { addStrips } from "./strips.ts";

const UPSCALE = 3;
/** Larger images are enlarged less: they come from dense screens and scanners, whose letters are large already. */
const UPSCALED_PIXELS = 12_000_000;
const BACKGROUND_CELL = 4;
const CONTRAST = 1.3;

function open(image: Uint8Array | Pixels): ReturnType<typeof sharp> {
  if (image instanceof Uint8Array) return sharp(image, { limitInputPixels: false, failOn: "error", autoOrient: true });
  const { data, ...raw } = image;
  return sharp(data, { raw });
}

/** Turns each pixel into its distance from the background around it, so that dark and light panels read alike. */
async function inkOnWhite(grey: Buffer, raw: Omit<Pixels, "data">): Promise<Buffer> {
  const { width, height } = raw;
  const cells = { ...raw, width: Math.ceil(width / BACKGROUND_CELL), height: Math.ceil(height / BACKGROUND_CELL) };
  const sampled = sharp(grey, { raw }).resize(cells.width, cells.height, { fit: "fill", kernel: "nearest" });
  const medians = sharp(await sampled.greyscale().raw().toBuffer(), { raw: cells });
  const window = Math.min(11, (Math.min(cells.width, cells.height) - 1) | 1);
  const smooth = sharp(await medians.median(window).greyscale().raw().toBuffer(), { raw: cells });
  const background = await smooth
    .resize(width, height, { fit: "fill", kernel: "nearest" })
    .greyscale()
    .raw()
    .toBuffer();
  addStrips(grey, background, width);
  const ink = Buffer.alloc(grey.length);
  for (let index = 0; index < ink.length; index++) {
    ink[index] = Math.max(0, 255 - CONTRAST * Math.abs((grey[index] ?? 0) - (background[index] ?? 0)));
  }
  return ink;
}

/** A PNG of dark, enlarged text on white, or nothing for an image that is too small to hold any. */
export async function prepareImage(image: Uint8Array | Pixels, enlarges: boolean): Promise<Buffer | undefined> {
  const { width, height } = (await open(image).metadata()).autoOrient;
  if (width * height > MAX_IMAGE_PIXELS) throw new Unscannable("over_limit");
  if (width < MIN_IMAGE_WIDTH || height < MIN_IMAGE_HEIGHT) return undefined;
  // On grey, both black and white text of a transparent image stay visible.
  const grey = await open(image).flatten({ background: "#808080" }).greyscale().raw().toBuffer();
  const raw = { width, height, channels: 1 } as const;
  const scale = Math.max(1, Math.min(enlarges ? UPSCALE : 1, Math.sqrt(UPSCALED_PIXELS / (width * height))));
  const enlarged = sharp(await inkOnWhite(grey, raw), { raw }).resize(Math.round(width * scale));
  return enlarged.toColourspace("b-w").png({ compressionLevel: 1 }).toBuffer();
}
