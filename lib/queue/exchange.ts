import { createCipheriv, createDecipheriv, randomBytes, randomUUID } from "node:crypto";
import { closeSync, existsSync, fstatSync, openSync, readSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { deserialize, serialize } from "node:v8";
import type { WorkspaceKey } from "../core/key.ts";

const CIPHER = "aes-256-gcm";
const NONCE_BYTES = 12;
const TAG_BYTES = 16;

export type ExchangeFile = "setup" | `${number}.items` | `${number}.answer`;

/**
 * The folder through which a run and its workers pass data. Batches hold unscanned text, and a killed run leaves them
 * in a folder that pipelines cache, so every file is encrypted, under a key of this folder alone.
 */
export class Exchange {
  private readonly secret: Buffer;
  private buffer = Buffer.alloc(0);

  constructor(
    readonly folder: string,
    key: WorkspaceKey,
  ) {
    this.secret = Buffer.from(key.digest("queue-exchange", basename(folder)), "hex");
  }

  /** A file appears whole or not at all, also when two workers write it at once. */
  write(name: ExchangeFile, value: unknown): void {
    const nonce = randomBytes(NONCE_BYTES);
    const cipher = createCipheriv(CIPHER, this.secret, nonce).setAAD(Buffer.from(name));
    const sealed = Buffer.concat([nonce, cipher.update(serialize(value)), cipher.final(), cipher.getAuthTag()]);
    const draft = join(this.folder, randomUUID());
    writeFileSync(draft, sealed, { mode: 0o600 });
    renameSync(draft, join(this.folder, name));
  }

  read(name: ExchangeFile): unknown {
    const sealed = this.readSealed(name);
    const decipher = createDecipheriv(CIPHER, this.secret, sealed.subarray(0, NONCE_BYTES));
    decipher.setAAD(Buffer.from(name)).setAuthTag(sealed.subarray(-TAG_BYTES));
    const plain = decipher.update(sealed.subarray(NONCE_BYTES, -TAG_BYTES));
    decipher.final();
    return deserialize(plain);
  }

  has(name: ExchangeFile): boolean {
    return existsSync(join(this.folder, name));
  }

  remove(name: ExchangeFile): void {
    rmSync(join(this.folder, name), { force: true });
  }

  /** Into one buffer, since a new one for each batch keeps the garbage collector busy. A short read fails to decrypt. */
  private readSealed(name: ExchangeFile): Buffer {
    const descriptor = openSync(join(this.folder, name), "r");
    try {
      const { size } = fstatSync(descriptor);
      if (size > this.buffer.length) this.buffer = Buffer.allocUnsafeSlow(size);
      return this.buffer.subarray(0, readSync(descriptor, this.buffer, 0, size, 0));
    } finally {
      closeSync(descriptor);
    }
  }
}
