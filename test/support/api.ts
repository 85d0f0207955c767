import { remoteIndex } from "../../lib/client/remote-index.ts";
import { ConsoleError } from "../../lib/client/request.ts";
import { sendUntrackedRun } from "../../lib/client/send-run.ts";
import { database } from "../../lib/server/db/client.ts";
import { Refusal } from "../../lib/server/errors.ts";
import { matchRoute } from "../../lib/server/http/routes.ts";
import { loadStoredKey } from "../../lib/server/workspace/load-workspace.ts";

/** The console's API as the gate calls it, without HTTP. `around` gets each call, and may fail or repeat it. */
export function apiOf(caller, around = (call) => call()) {
  async function call(method, path, body = "{}") {
    const [route, query] = path.split("?");
    const { route: found, params } = matchRoute(method, route.split("/").map(decodeURIComponent));
    const input = { ...Object.fromEntries(new URLSearchParams(query)), ...JSON.parse(body), ...params };
    try {
      return JSON.parse(JSON.stringify(await caller.run(found.operation, input)));
    } catch (error) {
      throw error instanceof Refusal ? Object.assign(new ConsoleError(error.message), { code: error.code }) : error;
    }
  }
  return {
    base: new URL("https://console.example/"),
    ask: async (schema, method, path, body) =>
      schema.parse(await around(() => call(method, path, body), { path, body })),
  };
}

/** As much of a console's client as `check`, `index confirm` and `mirror` use. */
export function clientOf(caller, around) {
  const api = apiOf(caller, around);
  return {
    address: api.base.href,
    key: () => loadStoredKey(database()),
    index: (name, key) => remoteIndex(api, name, key),
    upload: (run) => sendUntrackedRun(api, run),
  };
}
