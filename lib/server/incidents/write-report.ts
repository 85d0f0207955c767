import type { List, PhrasingContent, RootContent } from "mdast";
import { toMarkdown } from "mdast-util-to-markdown";
import { STEPS } from "../../core/incidents/steps.ts";
import { EXPOSURE_WORDS, indexWords, PLACE_WORDS, untrackedWords, windowEndWords } from "../../core/incidents/words.ts";
import type { IncidentFacts, TaskFacts } from "./incident-facts.ts";

type Line = (string | PhrasingContent)[];

/** What people typed or named goes into a code span, where no renderer makes a link, a mention or markup of it. */
const typed = (text: string): PhrasingContent => ({ type: "inlineCode", value: text.replace(/[\s\p{C}]+/gu, " ") });
const time = (at: string): string => `${at.slice(0, 19).replace("T", " ")} UTC`;
const phrase = (line: Line): PhrasingContent[] =>
  line.map((part) => (typeof part === "string" ? { type: "text", value: part } : part));
const heading = (depth: 1 | 2 | 3, ...line: Line): RootContent => ({ type: "heading", depth, children: phrase(line) });

function list(lines: (Line | undefined)[]): List {
  return {
    type: "list",
    spread: false,
    children: lines.flatMap((line) =>
      line ? { type: "listItem", children: [{ type: "paragraph", children: phrase(line) }] } : [],
    ),
  };
}

function section(title: string, lines: Line[]): RootContent[] {
  return lines.length > 0 ? [heading(2, title), list(lines)] : [];
}

function describeTask({ number, step, copy, owner, done, proof }: TaskFacts): RootContent[] {
  return [
    copy
      ? heading(3, `${number}. Copy: `, typed(copy))
      : heading(3, `${number}. ${step === "purge" ? "Purge the index" : STEPS[step]}`),
    list([
      ["Owner: ", owner ? typed(owner) : "nobody"],
      done ? [`Signed off at ${time(done.at)} by `, typed(done.by)] : ["Not done"],
      done && ["Evidence: ", typed(done.evidence)],
      done && [proof ? `Confirmed by the console: ${proof}` : "Rests on this statement"],
    ]),
  ];
}

export function incidentReport(incident: IncidentFacts): string {
  const { id, title, fingerprint, state, exposure, basis, exposedFrom, discoveredAt } = incident;
  const start = exposedFrom ? exposedFrom.slice(0, 10) : "an unknown day";
  const end = incident.windowEnd ? windowEndWords(incident.windowEnd) : `to ${time(discoveredAt)}`;
  const children = [
    heading(1, `Incident ${id}: `, typed(title)),
    list([
      [`State: ${state}`],
      fingerprint ? ["Fingerprint: ", typed(fingerprint)] : undefined,
      [`Discovered: ${time(discoveredAt)}`],
      [`Exposure: ${EXPOSURE_WORDS[exposure]}. ${basis}`],
      exposure === "admitted" ? [`Window: from ${start} ${end}`] : undefined,
    ]),
    ...section(
      "Documents",
      incident.places.map(({ source, docId, state }) => [
        typed(docId),
        " in ",
        typed(source),
        `: ${PLACE_WORDS[state]}`,
      ]),
    ),
    ...section("Indexes", [
      ...incident.indexes.map((index) => [typed(index.name), `: ${indexWords(index)}`]),
      ...(incident.untracked > 0 ? [[untrackedWords(incident.untracked)]] : []),
    ]),
    heading(2, "Steps"),
    ...incident.tasks.flatMap(describeTask),
    ...section(
      "Timeline",
      incident.timeline.map(({ at, actor, text, detail }) => [
        `${time(at)}, `,
        actor ? typed(actor) : "the console",
        `: ${text}`,
        ...(detail ? [" ", typed(detail)] : []),
      ]),
    ),
  ];
  return toMarkdown({ type: "root", children }, { bullet: "-" });
}
