import { expect, it } from "vitest";
import { pipeline, record } from "../../test/support/check.ts";
import { readJsonLines, writeFiles } from "../../test/support/files.ts";
import { visibleOutput } from "../../test/support/output.ts";
import { replaceInFs } from "../../test/support/replace-in-fs.ts";

const disk = { writesLeft: Infinity };
const WRITES = ["writeFileSync", "appendFileSync", "copyFileSync", "mkdirSync", "linkSync", "symlinkSync", "fsyncSync"];

// The real file system, on which everything that needs space fails after a number of writes, the last one halfway.
replaceInFs(WRITES, (name, original, [target, ...rest]) => {
  if (String(target).endsWith("input.jsonl") || disk.writesLeft-- > 0) return original(target, ...rest);
  if (name === "writeFileSync") original(target, rest[0].slice(0, rest[0].length >> 1), rest[1]);
  throw Object.assign(new Error("no space left on device"), { code: "ENOSPC", errno: -28 });
});

const records = (...ids) => ids.map((id) => record(id));

it("leaves the earlier output or the new one, and loses no purge, wherever the disk fills", async () => {
  const first = pipeline();
  await first.check(records("a", "b", "c", "d"));
  await first.check(records("b", "c", "d"));
  const earlier = visibleOutput(first.out);
  const outcomes = new Set();
  for (let writes = 0, isFull = true; isFull; writes++) {
    const { out, check, purges } = pipeline();
    writeFiles(out, earlier);

    disk.writesLeft = writes;
    const error = await check(records("c", "d", "e")).then(
      () => undefined,
      (error) => error,
    );
    isFull = disk.writesLeft < 0;
    disk.writesLeft = Infinity;
    expect(error?.message ?? "").toMatch(isFull ? /no space left/ : /^$/);

    const seen = visibleOutput(out);
    const isNew = seen["admitted.jsonl"] !== earlier["admitted.jsonl"];
    outcomes.add(isNew);
    if (isNew) {
      expect(readJsonLines(`${out}/admitted.jsonl`)).toHaveLength(3);
      expect(JSON.parse(seen["report.json"])).not.toEqual(JSON.parse(earlier["report.json"]));
      expect(purges()).toHaveLength(2);
    } else expect(seen).toEqual(earlier);

    await check(records("d"));
    const gone = isNew ? ["a", "b", "c", "e"] : ["a", "b", "c"];
    expect(purges().sort()).toEqual(gone.map((id) => `help/${id} gone_from_source`));
  }
  expect(outcomes).toEqual(new Set([false, true]));
}, 180_000);
