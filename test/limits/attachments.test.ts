import { readFileSync } from "node:fs";
import { join } from "node:path";
import sharp from "sharp";
import { expect } from "vitest";
import { tempFolder } from "../support/files.ts";
import { useCappedCli } from "./capped-cli.ts";
import { limitTests, past, sparse, times, writeInput } from "./harness.ts";
import { docx, pdf, POLICY } from "./inputs.ts";
import { stated } from "./stated.ts";

const runCapped = useCappedCli();

const limit = limitTests(async ({ files, dropped = 1 }) => {
  // Under this name a file is only an attachment, whatever its bytes are.
  const named = files.map((content, index) => [`${index}.png`, content]);
  const folder = tempFolder({
    "p.yaml": POLICY,
    "in/page.md": named.map(([name]) => `![A picture](${name})`).join("\n"),
  });
  writeInput(join(folder, "in"), Object.fromEntries(named));
  const args = ["check", "in", "--source", "help", "--policy", "p.yaml", "--out", "out"];
  expect(await runCapped(folder, args)).toMatchObject({ status: 0 });

  const report = JSON.parse(readFileSync(join(folder, "out/report.json"), "utf8"));
  expect(report.attachments.dropped_by_cause).toEqual({ over_limit: dropped });
  expect(report.counts.admitted).toBe(1);
});

const blank = (side) =>
  sharp({ create: { width: side, height: side, channels: 3, background: "white" } })
    .png({ compressionLevel: 1 })
    .toBuffer();

limit("An attachment", (bytes) => ({
  "just past and far past": () => ({ files: [sparse("a", past(bytes)), sparse("a")], dropped: 2 }),
  "a long PDF": () => ({ files: [pdf(past(stated("A PDF")[0]), Buffer.from(" "))] }),
}));

limit("An image", (pixels) => ({
  large: async () => ({ files: [await blank(Math.ceil(Math.sqrt(past(pixels))))] }),
}));

limit("Attachments of one document; images in one file", (attachments, images) => ({
  attachments: () => ({
    files: times(past(attachments), (index) => `Note ${index}`),
    dropped: past(attachments) - attachments,
  }),
  async images() {
    const image = await blank(4);
    return {
      files: [docx("", Object.fromEntries(times(past(images), (index) => [`word/media/${index}.png`, image])))],
    };
  },
}));
