import { decryptText, encryptText } from "../core/encryption.ts";
import type { WorkspaceKey } from "../core/key.ts";

export interface HistoryCipher {
  encrypt(text: string): string;
  /** Undefined if the text was altered, or encrypted with another key. */
  decrypt(encrypted: string): string | undefined;
}

export function createHistoryCipher(key: WorkspaceKey): HistoryCipher {
  const secret = Buffer.from(key.digest("history-seal", "1"), "hex");
  return {
    encrypt: (text) => encryptText(text, secret),
    decrypt(encrypted) {
      try {
        return decryptText(encrypted, secret);
      } catch {
        return undefined;
      }
    },
  };
}
