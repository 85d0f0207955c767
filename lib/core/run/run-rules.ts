import { type Day, daysBetween } from "../dates.ts";
import { unmatchedBlockRule } from "../hygiene/boilerplate-rules.ts";
import { casualtyRule } from "../hygiene/casualty-rule.ts";
import { Coverage } from "../hygiene/coverage.ts";
import { plural } from "../plural.ts";
import { isHeldForSite } from "../gate/membership.ts";
import { createRowFinder, type NamedRow } from "../policy/find-row.ts";
import { compileGlob } from "../policy/globs.ts";
import type { Policy } from "../policy/schema.ts";
import { LEGACY_DETAILS, type LegacyCause } from "../trust/types.ts";
import { leftOutRule } from "./left-out-rule.ts";
import { NoticeList } from "./notice-list.ts";
import type { RunRule } from "./rule.ts";
import { waiverRule } from "./waiver-rule.ts";
import { withheldPostRule } from "./withheld-post-rule.ts";

export const REVIEW_WARNING_DAYS = 30;
/** How far ahead a request or a renewal sets the review date, unless someone chooses another. */
export const REVIEW_INTERVAL_DAYS = 182;

export function createRunRules(policy: Policy, today: Day, coverage = new Coverage(policy)): RunRule[] {
  return [
    secretsRule(policy),
    waiverRule(policy, today),
    reviewRule(policy, today),
    patternRule(policy, "include"),
    patternRule(policy, "exclude"),
    withheldPostRule(policy),
    legacyRule(),
    attachmentsRule(),
    leftOutRule(),
    unmatchedBlockRule(policy),
    casualtyRule(policy),
    coverage,
  ];
}

function secretsRule(policy: Policy): RunRule {
  const findRow = createRowFinder(policy);
  const detected = new NoticeList("secret_detected");
  const held = new NoticeList("secret_held");
  const suspected = new NoticeList("secret_suspected");
  const unreadable = new NoticeList("unreadable");
  const withheld = new NoticeList("secret_withheld");
  const siteProblems = new Set<string>();
  return {
    observe({ source }, { facts, hold, findings, hygiene }) {
      const add = (list: NoticeList, detail: string): void =>
        list.add({ message: `${facts.source}: ${facts.id}: ${detail}`, source: facts.source, doc_id: facts.id });
      if (hold?.reason === "secret_detected")
        add(findRow(source)?.row.on_secret === "hold" ? held : detected, hold.detail);
      else if (hold?.reason === "secret_suspected") add(suspected, hold.detail);
      else if (hold?.reason === "unreadable") add(unreadable, hold.detail);
      else if (hold && isHeldForSite(hold) && !siteProblems.has(facts.source + hold.detail)) {
        // One warning stands for all of a site's pages.
        siteProblems.add(facts.source + hold.detail);
        add(unreadable, hold.detail);
      }
      if (hold && !hygiene) return;
      for (const { rule, at, line } of findings) {
        add(withheld, `an outsider's text was withheld for a secret (${rule}, at line ${line} of ${at})`);
      }
    },
    conclude: () => ({
      failures: detected.all(),
      warnings: [...held.all(), ...suspected.all(), ...withheld.all(), ...unreadable.all()],
    }),
  };
}

function attachmentsRule(): RunRule {
  const warnings = new NoticeList("attachments_dropped");
  return {
    observe({ attachments = [] }, { facts: { source, id } }) {
      const causes = attachments.flatMap(({ dropped }) => dropped ?? []);
      if (causes.length === 0) return;
      const detail = `${plural(causes.length, "attachment")} not scanned, and dropped (${[...new Set(causes)].join(", ")})`;
      warnings.add({ message: `${source}: ${id}: ${detail}`, source, doc_id: id });
    },
    conclude: () => ({ warnings: warnings.all() }),
  };
}

/** Finds the row of a source that may admit documents. */
function createRowInUseFinder(policy: Policy): (source: string) => NamedRow | undefined {
  const findRow = createRowFinder(policy);
  return (source) => {
    const named = findRow(source);
    return named?.row.decision === "refused" ? undefined : named;
  };
}

function reviewRule(policy: Policy, today: Day): RunRule {
  const findRow = createRowInUseFinder(policy);
  const inUse = new Set<NamedRow>();
  return {
    observe({ source }) {
      const named = findRow(source);
      if (named) inUse.add(named);
    },
    conclude() {
      const overdue = new NoticeList("review_overdue");
      const due = new NoticeList("review_due");
      for (const { name: source, row } of inUse) {
        const daysLeft = daysBetween(today, row.review_by);
        const ask = `${row.review_by}; ask its owner, ${row.owner}, to renew it`;
        if (daysLeft < 0) overdue.add({ source, message: `${source}: its review was due on ${ask}` });
        else if (daysLeft <= REVIEW_WARNING_DAYS)
          due.add({ source, message: `${source}: its review is due on ${ask}` });
      }
      return { failures: overdue.all(), warnings: due.all() };
    },
  };
}

function patternRule(policy: Policy, key: "include" | "exclude"): RunRule {
  const findRow = createRowInUseFinder(policy);
  const unmatched = new Map<NamedRow, { glob: string; matches: (id: string) => boolean }[]>();
  return {
    observe({ source, id }, { hold }) {
      const named = findRow(source);
      const globs = named?.row[key];
      if (!globs) return;
      const patterns = unmatched.get(named) ?? globs.map((glob) => ({ glob, matches: compileGlob(glob) }));
      const mayMatch = key === "include" || hold?.reason === "excluded";
      unmatched.set(named, mayMatch ? patterns.filter(({ matches }) => !matches(id)) : patterns);
    },
    conclude() {
      const warnings = new NoticeList("pattern_unmatched");
      for (const [{ name: source }, patterns] of unmatched) {
        for (const { glob } of patterns) {
          warnings.add({ source, message: `${source}: the ${key} pattern ${glob} matched no document's id` });
        }
      }
      return { warnings: warnings.all() };
    },
  };
}

function legacyRule(): RunRule {
  const groups = new Map<string, { source: string; cause: LegacyCause; count: number }>();
  return {
    observe(_document, { facts: { source }, disclosure: { mirror: cause } }) {
      if (!cause || cause === "verified") return;
      const group = groups.get(`${cause} ${source}`) ?? { source, cause, count: 0 };
      groups.set(`${cause} ${source}`, { ...group, count: group.count + 1 });
    },
    conclude() {
      const warnings = new NoticeList("legacy_mirror");
      for (const { source, cause, count } of groups.values()) {
        const threads = plural(count, "mirrored thread");
        warnings.add({
          source,
          message: `${source}: ${threads} projected whole as legacy (each because ${LEGACY_DETAILS[cause]}); sync with corpusgate mirror`,
        });
      }
      return { warnings: warnings.all() };
    },
  };
}
