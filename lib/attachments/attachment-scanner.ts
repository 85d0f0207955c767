import pLimit from "p-limit";
import { join } from "node:path";
import { configFolder, storedSecret } from "../build/load-key.ts";
import { pageReading, type PageReading, type Recognized } from "../core/attachments/picture-pages.ts";
import { scanOcrText } from "../core/attachments/scan-ocr-text.ts";
import type { AttachmentScan } from "../core/attachments/types.ts";
import type { Day } from "../core/dates.ts";
import { sha256, type WorkspaceKey, workspaceKey } from "../core/key.ts";
import { createScanner, type ScannerOptions } from "../core/secrets/create-scanner.ts";
import { willExpire } from "../core/secrets/presigned.ts";
import type { Field, Scanner } from "../core/secrets/types.ts";
import { type Attachment, type AttachmentPart, type Pixels, Unscannable } from "./attachment.ts";
import { ContentCache } from "./cache.ts";
import { extractParts } from "./extract.ts";
import { countLanes } from "./lanes.ts";
import { MAX_ATTACHMENT_BYTES, MAX_ATTACHMENT_MS, MAX_IMAGES_PER_FILE } from "./limits.ts";
import { Ocr } from "./ocr.ts";

/** A decoder's own message is never passed on, since it can quote the file. */
function failedScan(error: unknown): AttachmentScan {
  const { reason, isTransient } = error instanceof Unscannable ? error : new Unscannable("unreadable");
  return { findings: [], dropped: reason, ...(isTransient && { isTransient }) };
}

/**
 * What OCR read does not depend on a workspace's key or rules, so it is cached under a key of this user's own. With no
 * key at all, whoever could write to the cache could say that a picture holds no text.
 */
const ocrKey = (): WorkspaceKey => workspaceKey(storedSecret(join(configFolder(), "ocr-key"), "XDG_CONFIG_HOME"));

function hashImage(image: Uint8Array | Pixels): string {
  return image instanceof Uint8Array
    ? sha256(image)
    : [sha256(image.data), image.width, image.height, image.channels].join();
}

export interface AttachmentOptions extends Pick<ScannerOptions, "key" | "rules"> {
  today: Day;
  /** With false, the caches on disk are neither read nor written. */
  caches?: boolean;
}

/** Scans attachments, as many at once as there are cores. */
export class AttachmentScanner {
  private readonly ocr = new Ocr();
  private readonly lanes = countLanes();
  // Bottleneck would wait 3 ms for each attachment, even a cached one.
  private readonly inLane = pLimit(this.lanes);
  private readonly caches?: { scans: ContentCache<{ scan: AttachmentScan; day: Day }>; ocr: ContentCache<Recognized> };
  private readonly rulesHash: string;
  /** Scans in progress, by content hash, so that a picture which several pages show is read once. */
  private readonly scanning = new Map<string, Promise<AttachmentScan>>();
  private isClosed = false;
  private scanner?: Scanner;

  constructor(private readonly options: AttachmentOptions) {
    const { key, rules = [], caches = true } = options;
    this.rulesHash = sha256(JSON.stringify(rules));
    if (caches)
      this.caches = { scans: new ContentCache("attachments", () => key), ocr: new ContentCache("ocr", ocrKey) };
  }

  async scan(attachment: Attachment): Promise<AttachmentScan> {
    try {
      // Returned in an object, so that waiting for another lane's scan of the same bytes takes up no lane.
      const { scan } = await this.inLane(() => this.scanInLane(attachment));
      return await scan;
    } catch (error) {
      return failedScan(error);
    }
  }

  /** Drops the attachments that are waiting, and waits for those that are being scanned. */
  async close(): Promise<void> {
    this.isClosed = true;
    await Promise.allSettled(this.scanning.values());
  }

  private async scanInLane(attachment: Attachment): Promise<{ scan: AttachmentScan | Promise<AttachmentScan> }> {
    const bytes = await attachment.bytes();
    // A run that broke off can leave attachments waiting. They must not start an OCR engine.
    if (this.isClosed) throw new Unscannable("unreadable");
    if (bytes.length > MAX_ATTACHMENT_BYTES) throw new Unscannable("over_limit");
    const hash = [sha256(bytes), this.rulesHash, attachment.imagesOnly].join();
    const known = this.scanning.get(hash) ?? this.cachedScan(hash);
    if (known) return { scan: known };
    const scanning = this.scanBytes(bytes, attachment.imagesOnly).finally(() => this.scanning.delete(hash));
    this.scanning.set(hash, scanning);
    const scan = await scanning;
    if (!scan.isTransient && !scan.findings.some(willExpire))
      this.caches?.scans.set(hash, { scan, day: this.options.today });
    return { scan };
  }

  /** A scan for a later day, as with `--today`, has passed over presigned addresses that still work. */
  private cachedScan(hash: string): AttachmentScan | undefined {
    const cached = this.caches?.scans.get(hash);
    return cached && cached.day <= this.options.today ? cached.scan : undefined;
  }

  private async scanBytes(bytes: Uint8Array, imagesOnly = false): Promise<AttachmentScan> {
    const scan: AttachmentScan = { findings: [] };
    const deadline = performance.now() + MAX_ATTACHMENT_MS;
    const ownText: Field[] = [];
    const pages: PageReading[] = [];
    /** The images that are being read, with the parts after them, so that all are added in the file's order. */
    const parts: Promise<AttachmentScan>[] = [];
    let [images, reading] = [0, 0];
    const addParts = async (isEnough: () => boolean): Promise<void> => {
      for (let next; !isEnough() && (next = parts.shift());) {
        const part = await next;
        for (const finding of part.findings) scan.findings.push(finding);
        pages.push(...(part.pages ?? []));
        if (part.dropped) scan.dropped = part.dropped;
        if (part.isTransient) scan.isTransient = true;
      }
    };
    try {
      for await (const part of extractParts(bytes)) {
        if (performance.now() > deadline) throw new Unscannable("timed_out");
        if (imagesOnly && part.kind === "text") ownText.push({ at: part.place, text: part.text });
        else if (part.kind === "image" && ++images > MAX_IMAGES_PER_FILE) {
          await addParts(() => false);
          scan.dropped ??= "over_limit";
        } else {
          reading++;
          const scanned = this.scanPart(part).catch(failedScan);
          parts.push(scanned.finally(() => reading--));
          // The files that are being scanned share the cores.
          await addParts(() => reading * this.inLane.activeCount < this.lanes);
        }
      }
    } catch (error) {
      parts.push(Promise.resolve(failedScan(error)));
    }
    await addParts(() => false);
    // A secret that OCR has misread cannot be masked, so a file that holds one anywhere gives no text.
    if (!imagesOnly || pages.length === 0 || scan.findings.length > 0) return scan;
    const everything = [...ownText, { at: "text", text: pages.map(({ text }) => text).join("\n") }];
    const { findings } = this.scanner?.scan(everything) ?? { findings: [] };
    if (findings.length === 0) return { ...scan, pages };
    // The gate scans the document's own text but never sees the OCR text, so its findings are reported here.
    return { ...scan, findings: findings.filter(({ at }) => at === "text").map((finding) => ({ ...finding, at: "" })) };
  }

  private async scanPart(part: AttachmentPart): Promise<AttachmentScan> {
    if (part.kind === "opaque") throw new Unscannable("unsupported");
    this.scanner ??= createScanner(this.options);
    if (part.kind === "text") return { findings: this.scanner.scan([{ at: part.place, text: part.text }]).findings };
    const recognized = await this.recognize(part.image, !part.page);
    const reading = part.page && pageReading(part.page, recognized);
    const findings = scanOcrText(recognized.text, part.place, this.scanner, this.options.key);
    return { findings, pages: reading ? [reading] : [] };
  }

  private async recognize(image: Uint8Array | Pixels, enlarges: boolean): Promise<Recognized> {
    const hash = [hashImage(image), enlarges].join();
    const cached = this.caches?.ocr.get(hash);
    if (cached) return cached;
    const recognized = await this.ocr.read(image, { enlarges });
    this.caches?.ocr.set(hash, recognized);
    return recognized;
  }
}
