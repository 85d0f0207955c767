import { linkSync, lstatSync, readdirSync, renameSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { beforeEach, expect, it } from "vitest";
import { pipeline, record } from "../../test/support/check.ts";
import { contentsOf, tempFolder, writeFiles } from "../../test/support/files.ts";
import { visibleOutput } from "../../test/support/output.ts";
import { replaceInFs } from "../../test/support/replace-in-fs.ts";
import { withOutputFolder } from "./output-folder.ts";
import { createStage, OUTPUT_FILES, publish, settle } from "./publish.ts";

const disk = { stepsLeft: Infinity, hasLinks: true };

// The real file system, which stops after a number of steps as a killed process would.
replaceInFs(["renameSync", "rmSync", "linkSync", "symlinkSync"], (name, original, args) => {
  if (disk.stepsLeft-- <= 0) throw new Error("killed");
  if (!disk.hasLinks && name.includes("link")) throw Object.assign(new Error(), { code: "EPERM" });
  return original(...args);
});

beforeEach(() => void Object.assign(disk, { stepsLeft: Infinity, hasLinks: true }));

const NAMES = Object.values(OUTPUT_FILES);
const FAILED = NAMES.filter((name) => name !== OUTPUT_FILES.admitted);
const filled = (names, text) => Object.fromEntries(names.map((name) => [name, text]));

function publishFor(steps, earlier, next) {
  const out = tempFolder(earlier);
  const stage = createStage(out, "stage");
  for (const [name, text] of Object.entries(next)) {
    if (text === earlier[name]) linkSync(join(out, name), join(stage, name));
    else writeFiles(stage, { [name]: text });
  }
  disk.stepsLeft = steps;
  try {
    publish(out, "stage");
  } catch (error) {
    if (error.message !== "killed") throw error;
  }
  const finished = disk.stepsLeft >= 0;
  disk.stepsLeft = Infinity;
  return { out, finished };
}

it.each([
  ["a first run", [], NAMES],
  ["a later run", NAMES, NAMES],
  ["a failed build", NAMES, FAILED],
  ["a build after a failed one", FAILED, NAMES],
  ["a run that keeps the history", NAMES, NAMES, [OUTPUT_FILES.history]],
])("shows the earlier output or the new one wherever %s is killed", (_name, before, after, kept = []) => {
  const [earlier, next] = [filled(before, "earlier"), { ...filled(after, "next"), ...filled(kept, "earlier") }];
  for (let steps = 0; ; steps++) {
    const { out, finished } = publishFor(steps, earlier, next);
    const seen = visibleOutput(out);
    expect(finished ? [next] : [earlier, next]).toContainEqual(seen);
    if (!finished) settle(out);
    expect(contentsOf(out)).toEqual(seen);
    expect(readdirSync(out).filter((name) => !lstatSync(join(out, name)).isFile())).toEqual([]);
    if (finished) break;
  }
});

it("publishes where links cannot be made", () => {
  disk.hasLinks = false;
  const { out } = publishFor(Infinity, filled(NAMES, "earlier"), filled(FAILED, "next"));
  expect(contentsOf(out)).toEqual(filled(FAILED, "next"));
});

it("keeps a file that someone has replaced by a relative link", async () => {
  const { history } = OUTPUT_FILES;
  const out = tempFolder({ [history]: "earlier" });
  renameSync(join(out, history), join(out, "moved"));
  symlinkSync("moved", join(out, history));
  await withOutputFolder(out, async (folder) => (folder.keep(history), folder.publish()));
  expect(contentsOf(out)[history]).toBe("earlier");
});

it("makes a second run into one folder wait for the first", async () => {
  const [first, second] = [pipeline(), pipeline()];
  let waiting;
  await first.check([record("a")], {
    async beforePublish() {
      waiting = second.check([record("b")], { out: first.out });
      await setTimeout(300);
    },
  });
  await waiting;
  expect(first.purges()).toEqual(["help/a gone_from_source"]);
});
