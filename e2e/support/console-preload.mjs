// Preloaded with `--import` into each console that `startServer` starts.
import crypto from "node:crypto";
import { subscribe } from "node:diagnostics_channel";
import { syncBuiltinESMExports } from "node:module";

// Each hash of a password would cost a fifth of a second, and the tests make some 300.
if (!process.env.TEST_FULL_SCRYPT) {
  const { scrypt } = crypto;
  crypto.scrypt = (password, salt, length, cost, done) => scrypt(password, salt, length, { ...cost, N: 16 }, done);
  syncBuiltinESMExports();
}

// Compressing for a browser on loopback is wasted work. Consoles of a test's own, and installed ones, still do it.
if (process.env.TEST_NO_GZIP && !process.env.TEST_CLI)
  subscribe("http.server.request.start", ({ request }) => delete request.headers["accept-encoding"]);

// Each message adds to the environment, in place of the last one.
let added = {};
process.on("message", (env) => {
  for (const name of Object.keys(added)) Reflect.deleteProperty(process.env, name);
  Object.assign(process.env, (added = env));
  process.send("done");
});
process.channel.unref();
