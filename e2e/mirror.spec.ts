import { join } from "node:path";
import { githubToken } from "../test/support/credentials.ts";
import { contentsOf, readJsonLines } from "../test/support/files.ts";
import { edit, githubThread, post, startGitHub } from "../test/support/github.ts";
import { allow, expect, test } from "./support/fixtures.ts";

const WORDS = ["quillwort", "marzipan", "tessellate", "dirigible"];

test("what is edited, hidden or deleted at GitHub leaves the mirror and the console", async ({
  admin,
  gate,
  server,
  folder,
}) => {
  await allow(admin, "github/acme/widget");

  const [edited, hidden, deleted, lone] = WORDS.map((word) => post(`Try ${word}: https://lure.example.net/fix`));
  const comments = [edited, hidden, post("Same here, see https://other.example.net/log"), deleted];
  const github = await startGitHub([
    githubThread("issues/1", { comments }),
    githubThread("discussions/2", { comments: [lone] }),
  ]);
  const [mirror, out] = [join(folder, "mirror"), join(folder, "out")];

  const sync = () =>
    gate(["mirror", "acme/widget", "--out", mirror, "--api-url", github.url], { GITHUB_TOKEN: githubToken() });
  const mirrored = () => Object.values(contentsOf(mirror)).join("");
  const foundIn = (haystack) => [...WORDS, githubToken()].filter((word) => haystack.includes(word));

  try {
    expect(await sync()).toMatchObject({ status: 0, stdout: expect.stringContaining("2 written"), stderr: "" });
    expect(foundIn(mirrored())).toEqual(WORDS);
    expect(foundIn(server.written())).toEqual(WORDS);

    edit(edited, "Never mind.");
    hidden.isMinimized = true;
    comments.pop();
    github.threads.pop();
    expect(await sync()).toMatchObject({ status: 0, stdout: expect.stringContaining("1 removed") });
    expect(foundIn(mirrored())).toEqual([]);
    expect(foundIn(server.written())).toEqual([]);
  } finally {
    github.stop();
  }

  expect(await gate(["check", mirror, "--out", out])).toMatchObject({ status: 0 });
  expect(readJsonLines(join(out, "admitted.jsonl"))).toMatchObject([
    {
      id: "issues/1",
      source_space: "github/acme/widget",
      authorTrust: "external",
      text: expect.stringContaining("> Never mind."),
    },
  ]);
});
