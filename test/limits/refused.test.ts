import { join } from "node:path";
import { expect } from "vitest";
import { pipeline, policyText, record, thread } from "../support/check.ts";
import { contentsOf, toJsonLines } from "../support/files.ts";
import { useCappedCli } from "./capped-cli.ts";
import { between, endless, limitTests, past, sparse, times, writeInput } from "./harness.ts";
import { gzipBomb, nested, POLICY, slack, understated, wiki, zip, zipDirectory } from "./inputs.ts";
import { MB } from "./stated.ts";

const runCapped = useCappedCli();

/** What pipes and streams may hold that nobody has looked at yet. */
const BUFFERED = 4 * MB;
const check = (input, ...more) => ["check", input, "--policy", "p.yaml", "--out", "build/out", ...more];

const limit = limitTests(async ({ files = {}, args, says, stdin, takes, capMb }) => {
  const run = pipeline();
  await run.check([record("earlier")]);
  const before = contentsOf(join(run.root, "build"));
  writeInput(run.root, { "p.yaml": POLICY, ...files });

  const { status, stderr } = await runCapped(run.root, args ?? check(Object.keys(files)[0].split("/")[0]), {
    stdin,
    capMb,
  });
  expect(stderr).toMatch(new RegExp(says));
  expect(status).toBe(2);
  expect(contentsOf(join(run.root, "build"))).toEqual(before);
  if (stdin) expect(stdin.taken.bytes).toBeLessThan(takes + BUFFERED);
});

const policy = (text, says, capMb) => ({
  files: { "p.yaml": text },
  args: check("input.jsonl"),
  says: `p.yaml${says}`,
  capMb,
});
const policyWith = (more, says) => policy(JSON.stringify({ ...JSON.parse(POLICY), ...more }), `:1: ${says}`);
const rowWith = (row, says) => policy(policyText({ help: row }), `:1: sources.help.${says}`);
const rule = (id, pattern = "[a-z]{20}") => ({ id, prefix: "acme_", pattern });

/** The faulty record follows some good ones. */
const LINE = between(2, 40);
const GOOD = toJsonLines(times(LINE - 1, (index) => record(`good-${index}`)));
const records = (last, says) => ({ files: { "in.jsonl": GOOD + last }, says: `in.jsonl:${LINE}: ${says}` });
const withMetadata = (json, value = record("a")) => JSON.stringify(value).replace(/}$/, `,"metadata":{"a":${json}}}`);

limit("A policy file", (characters, tokens, levels) => ({
  long: () => policy(`${POLICY}\n#`.padEnd(past(characters), "x"), `: is larger than the limit of ${characters}`),
  sparse: () => policy(sparse(POLICY), ": is larger than the limit"),
  endless: () => ({
    args: [...check("input.jsonl"), "--policy", "/dev/zero"],
    says: "/dev/zero: is larger than the limit",
  }),
  wide: () => policy(`denylist: [${"a,".repeat(characters / 2.1)}]`, `:1: holds more than the limit of ${tokens}`),
  deep: () => policy(`\n${"[".repeat(characters - 1)}`, `:2: nests deeper than the limit of ${levels}`),
  "an alias bomb": () => {
    const text = `a: &a [${"a,".repeat(10_000)}]\nb: [${"*a,".repeat(10_000)}]`;
    return policy(text, ":1: has an alias that .* expands too far");
  },
}));

limit("A policy's lists", (sources, waivers, erasures, blocked, withheld, roster, denylist, links, rules) => {
  const list = (key, most, make) => () =>
    policyWith({ [key]: times(past(most), make) }, `${key}: must hold at most ${most} `);
  const waiver = {
    source: "help",
    fingerprint: "a".repeat(32),
    key_id: "b".repeat(12),
    reason: "A sample.",
    expires: "2099-01-01",
  };
  return {
    sources() {
      const rows = Object.fromEntries(times(past(sources), (index) => [`s${index}`, {}]));
      return policy(policyText(rows), `:1: sources: must hold at most ${sources} `);
    },
    waivers: list("waivers", waivers, (index) => ({ ...waiver, document: `d${index}` })),
    erasures: list("erasures", erasures, (index) => ({
      kind: "email",
      hash: String(index).padStart(32, "a"),
      key_id: waiver.key_id,
    })),
    blocked: list("blocked_authors", blocked, (index) => ({ id: index + 1 })),
    withheld: list("withheld_posts", withheld, (index) => ({ source: "help", document: `d${index}`, at: "text" })),
    roster: list("roster", roster, (index) => ({ login: `u${index}`, tier: "owner" })),
    denylist: list("denylist", denylist, (index) => `name${index}`),
    links: list("allowed_links", links, (index) => `https://example.com/${index}`),
    rules: list("secret_rules", rules, (index) => rule(`r${index}`)),
  };
});

limit("Patterns in a row", (count, characters, wildcards) => ({
  many: () => rowWith({ exclude: times(past(count), String) }, `exclude: must hold at most ${count} `),
  long: () => rowWith({ exclude: ["a".repeat(past(characters))] }, `exclude.0: must be at most ${characters} `),
  wild: () => rowWith({ exclude: ["*a".repeat(past(wildcards))] }, `exclude.0: must have at most ${wildcards} `),
}));

limit("A secret rule's pattern", (characters) => ({
  long: () =>
    policyWith(
      { secret_rules: [rule("a", "a".repeat(past(characters)))] },
      `secret_rules.0.pattern: .* ${characters} `,
    ),
}));

limit("Flagged blocks in a list", (count, characters) => {
  const blocks = (texts, says) => rowWith({ hygiene: { boilerplate: texts.map((text) => ({ text })) } }, says);
  return {
    many: () => blocks(times(past(count), String), `hygiene.boilerplate: must hold at most ${count} `),
    long: () => blocks(["a".repeat(past(characters))], `hygiene.boilerplate.0.text: must be at most ${characters} `),
  };
});

limit("A JSON record or conversation", (characters, values, levels) => ({
  long: () =>
    records(JSON.stringify(record("a", { text: "a".repeat(past(characters)) })), `.* limit of ${characters} `),
  "endless, on standard input": () => ({
    args: check("-"),
    stdin: endless(`${GOOD}{"text":"`, "word"),
    takes: characters,
    says: `standard input:${LINE}: .* limit of ${characters} `,
  }),
  wide: () => records(withMetadata(`[${"{},".repeat(5 * values)}{}]`), `.* limit of ${values} values`),
  deep: () => records(withMetadata(nested(past(levels))), `.* limit of ${levels} levels`),
  "a conversation that nests without end": () => ({
    args: ["project", "-", "--policy", "p.yaml"],
    stdin: endless(`${JSON.stringify(thread(1))}\n`, '{"comments":'),
    takes: 0,
    says: `standard input:2: .* limit of ${levels} levels`,
  }),
}));

limit("A row of a table of records or of a log", (characters, columns) => ({
  "a quotation that is never closed": () => ({
    files: { "in.csv": `id,text\na,Fine\nb,"${"a".repeat(2 * characters)}` },
    says: `in.csv:3: .* limit of ${characters} `,
  }),
  wide: () => ({
    files: { "log.csv": `user,answer\nkim,${"a,".repeat(past(columns))}` },
    args: ["exposure", "log.csv", "--fingerprint", "a".repeat(32)],
    says: `log.csv:2: .* limit of ${columns} columns`,
  }),
}));

limit("A record's id; a source's name", (id, name) => ({
  id: () => records(JSON.stringify(record("a".repeat(past(id)))), `id: must be at most ${id} `),
  name: () =>
    records(JSON.stringify(record("a", { source_space: "a".repeat(past(name)) })), `source_space: .* ${name} `),
}));

limit("Sources in a run; in a survey", (run, survey) => {
  const spread = (count) => ({
    "in.jsonl": toJsonLines(times(past(count), (index) => record("a", { source_space: `s${index}` }))),
  });
  return {
    run: () => ({ files: spread(run), says: `in.jsonl:${run + 1}: .* limit of ${run} sources` }),
    survey: () => ({ files: spread(survey), args: ["survey", "in.jsonl"], says: `more than ${survey} sources` }),
  };
});

limit("A ZIP", (count, ratio, allowance, total, levels) => {
  const archive = (content, says) => ({ files: { "in.zip": content }, says: `in.zip${says}` });
  const expands = `: expands to more than ${ratio} times its size, or ${total / 1024 / MB} GB`;
  const wrapped = (depth) => zip(depth > 1 ? { "a.zip": wrapped(depth - 1) } : { "a.md": "Hello" });
  return {
    "many files": () => archive(zipDirectory({ count: past(count) }), `: holds more than the limit of ${count} files`),
    "a bomb": () => archive(zip({ "a.md": Buffer.alloc(1.5 * allowance, "a") }), expands),
    "a bomb that understates its size": () =>
      archive(understated(zip({ "a.md": Buffer.alloc(allowance, "a") }), 99), "/a.md: is damaged"),
    "a large one": () => {
      const sizes = times(past(total / 1024 / MB), () => 1024 * MB);
      return archive(zipDirectory({ size: Math.round((2 * total) / ratio), sizes }), expands);
    },
    "a directory that lies past any disk": () => {
      const { tail } = zipDirectory({ sizes: [1] });
      tail.writeBigUInt64LE(2n ** 63n, tail.indexOf("PK\x06\x07") + 8);
      return archive(tail, ": is cut short, damaged");
    },
    nested: () => archive(wrapped(past(levels)), `/a.zip: nests ZIPs deeper than the limit of ${levels}`),
  };
});

limit("An XML file", (levels, characters) => ({
  deep: () => ({ files: { "in.xml": wiki("<a>".repeat(1e6)) }, says: `in.xml:2: .* limit of ${levels} levels` }),
  sparse: () => ({
    files: { "in.xml": sparse("<hibernate-generic>\n<object>") },
    says: `in.xml:2: .* limit of ${characters} `,
  }),
  "entities that multiply": () => {
    const entities = times(30, (index) => `<!ENTITY e${index + 1} "&e${index};&e${index};">`).join("");
    const xml = `<hibernate-generic>&e30;</hibernate-generic>`;
    const files = { "in/entities.xml": `<!DOCTYPE a [<!ENTITY e0 "ha">${entities}]>\n${xml}` };
    return { files, args: check("in", "--format", "confluence-xml"), says: "entities.xml:2: is not valid XML" };
  },
}));

limit("A day or a list of a Slack export", (bytes, values, levels) => {
  const day = (content, says) => ({ files: slack(content), says: `2026-03-02.json: .* limit of ${says}` });
  return {
    sparse: () => day(sparse("["), `${bytes / MB} MB`),
    wide: () => day(`[${"{},".repeat(past(values))}{}]`, `${values} values`),
    "only brackets": () => day("[".repeat(5 * values), `${values} values`),
    deep: () => day(`[{"ts":"1772440000.000100","blocks":${nested(1000 * levels)}}]`, `${levels} levels`),
  };
});

limit("A file of Confluence REST replies", (bytes) => ({
  sparse: () => ({
    files: { "in.json": sparse('{"results":[{"spaceId":"1"') },
    says: `in.json: .* limit of ${bytes / MB} MB`,
  }),
}));

limit("A file or a line of JSON Lines given to `scan`", (bytes) => ({
  sparse: () => ({
    files: { "a.txt": sparse("a") },
    args: ["scan", "a.txt"],
    says: `a.txt: .* limit of ${bytes / MB} MB`,
  }),
  endless: () => ({
    args: ["scan", "-"],
    stdin: endless("", "word"),
    takes: bytes,
    says: `standard input: .* limit of ${bytes / MB} MB`,
  }),
}));

limit("Questions given to `mine`", (count, characters) => {
  const questions = (text, says) => ({
    files: { "q.txt": text },
    args: ["mine", "input.jsonl", "--questions", "q.txt"],
    says,
  });
  return {
    many: () =>
      questions(times(past(count), (index) => `What is form ${index}?\n`).join(""), `q.txt: has more than ${count} `),
    long: () => questions(`Why?\n${"a".repeat(past(characters))}`, `q.txt:2: .* more than ${characters} `),
  };
});

limit("An export given to `audit verify`", (bytes) => ({
  sparse: () => ({
    files: { "a.json": sparse("{") },
    args: ["audit", "verify", "a.json"],
    says: `a.json: .* limit of ${bytes / MB} MB`,
  }),
}));

limit("A row of a backup", (characters) => {
  const header = `${JSON.stringify({ corpusgate: "backup", format: 1 })}\n`;
  const restore = (content, says) => ({
    files: { "a.backup": content },
    args: ["restore", "a.backup", "--data", "data"],
    says,
  });
  return {
    "a bomb": () => restore(gzipBomb(`${header}["`, "a", 8), `a.backup:2: .* limit of ${characters} `),
    "a row of brackets": () =>
      restore(gzipBomb(`${header}${"[".repeat(characters / 4)}\n`, "a", 0), "a.backup: is cut short, damaged"),
  };
});

limit("`--workers`", (most) => ({
  many: () => ({ args: check("input.jsonl", "--workers", String(past(most))), says: `--workers.* ${most}\\b` }),
}));
