// AES-256-GCM. The output is laid out as the nonce, the ciphertext and the tag.
import { createCipheriv, createDecipheriv, randomBytes } from "node:crypto";

const CIPHER = "aes-256-gcm";
const NONCE_BYTES = 12;
const TAG_BYTES = 16;

let unusedNonces = Buffer.alloc(0);

/** Asking for each page's nonce by itself takes 0.15 s for 10,000 pages. */
function nextNonce(): Buffer {
  if (unusedNonces.length === 0) unusedNonces = randomBytes(256 * NONCE_BYTES);
  const nonce = unusedNonces.subarray(0, NONCE_BYTES);
  unusedNonces = unusedNonces.subarray(NONCE_BYTES);
  return nonce;
}

/** `label` is authenticated but not stored, so `decrypt` must be given the same one. */
export function encrypt(plain: Uint8Array, key: Buffer, label = ""): Buffer {
  const nonce = nextNonce();
  const cipher = createCipheriv(CIPHER, key, nonce);
  if (label) cipher.setAAD(Buffer.from(label));
  return Buffer.concat([nonce, cipher.update(plain), cipher.final(), cipher.getAuthTag()]);
}

/** Throws if the data was altered, or was encrypted with another key or label. */
export function decrypt(encrypted: Buffer, key: Buffer, label = ""): Buffer {
  const cipher = createDecipheriv(CIPHER, key, encrypted.subarray(0, NONCE_BYTES), { authTagLength: TAG_BYTES });
  if (label) cipher.setAAD(Buffer.from(label));
  cipher.setAuthTag(encrypted.subarray(-TAG_BYTES));
  const plain = cipher.update(encrypted.subarray(NONCE_BYTES, -TAG_BYTES));
  cipher.final();
  return plain;
}

export const encryptText = (text: string, key: Buffer): string => encrypt(Buffer.from(text), key).toString("base64");
export const decryptText = (base64: string, key: Buffer): string =>
  decrypt(Buffer.from(base64, "base64"), key).toString();
