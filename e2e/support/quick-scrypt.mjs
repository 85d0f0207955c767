// Preloaded into the shared console with `--import`. Each hash of a password would cost a fifth of a second, and the
// tests make some 300. A console that a test starts for itself stretches passwords in full.
import crypto from "node:crypto";
import { syncBuiltinESMExports } from "node:module";

const { scrypt } = crypto;
crypto.scrypt = (password, salt, length, cost, done) => scrypt(password, salt, length, { ...cost, N: 16 }, done);
syncBuiltinESMExports();
