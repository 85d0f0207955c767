import { once } from "node:events";
import { createServer, get } from "node:http";
import { expect, onTestFinished, test, vi } from "vitest";
import { processState } from "../monitoring/process-state.ts";
import { MAX_FINISH_SECONDS, prepareDrain } from "./drain.ts";

test("a request that outlasts the time to finish is cut off, and that is logged", async () => {
  const logged = vi.spyOn(process.stderr, "write").mockReturnValue(true);
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  onTestFinished(() => {
    vi.useRealTimers();
    logged.mockRestore();
    processState.corpusgateStopping = false;
  });
  const server = createServer(() => undefined);
  const drain = prepareDrain(server);
  await once(server.listen(0, "127.0.0.1"), "listening");
  const failed = once(get({ host: "127.0.0.1", port: server.address().port }), "error");
  await once(server, "request");

  const drained = drain();
  while (server.listening) await new Promise(setImmediate);
  await vi.advanceTimersByTimeAsync(MAX_FINISH_SECONDS * 1000 - 1);
  expect(logged.mock.calls.join()).not.toContain("cut off");
  await vi.advanceTimersByTimeAsync(1);
  await drained;
  expect(await failed).toMatchObject([{ code: "ECONNRESET" }]);
  expect(JSON.parse(logged.mock.lastCall[0])).toMatchObject({ event: "requests cut off", requests: 1 });
});
