import type { Policy } from "../policy/schema.ts";
import { NoticeList } from "../run/notice-list.ts";
import type { RunRule } from "../run/rule.ts";
import type { Casualty } from "./contract.ts";
import { measure } from "./measures.ts";
import { createQualityJudge } from "./quality.ts";
import { perSource } from "./settings.ts";

const NAMED_CASUALTIES = 3;

/** The documents of a class that share one `max_casualty_rate`. Different rows can give a class different limits. */
interface Limited extends Casualty {
  limit: number;
  examples: string[];
}

export function percent(share: number): string {
  return `${Number((100 * share).toFixed(1))}%`;
}

export function casualtyRule(policy: Policy): RunRule {
  const qualityOf = perSource(policy, ({ quality }) => quality && { ...quality, ...createQualityJudge(quality) });
  const all = new Map<string, Casualty>();
  const limited = new Map<string, Limited>();
  return {
    observe(document, verdict) {
      const { facts, hold } = verdict;
      const isEmpty = hold?.reason === "no_text";
      const quality = (verdict.hygiene || isEmpty) && qualityOf(document.source);
      if (!quality) return;
      // An empty page is held before it is measured. An export whose pages all came out empty must still fail.
      const isDropped = isEmpty ? !!quality.failed(document.id, measure("")) : hold?.reason === "low_quality";
      // A stranger's thread counts against no limit, or anyone could stop the build by opening short issues.
      const limit = verdict.isStrangersThread ? undefined : quality.max_casualty_rate;
      for (const name of new Set(quality.classesOf(facts.source, document.id))) {
        const empty = { class: name, considered: 0, dropped: 0 };
        count(all, name, { ...empty }, isDropped);
        if (limit === undefined) continue;
        const { examples } = count(limited, `${limit} ${name}`, { ...empty, limit, examples: [] }, isDropped);
        if (isDropped && examples.length < NAMED_CASUALTIES) examples.push(facts.id);
      }
    },
    conclude(isSnapshot) {
      const notices = new NoticeList("casualty_rate");
      for (const { class: name, considered, dropped, limit, examples } of limited.values()) {
        if (dropped / considered <= limit) continue;
        const rate = `${dropped} of ${considered} (${percent(dropped / considered)})`;
        notices.add({
          message: `${name}: quality checks dropped ${rate}, over the limit of ${percent(limit)}: ${examples.join(", ")}${dropped > examples.length ? " and more" : ""}`,
        });
      }
      const casualties = [...all.values()].sort((a, b) => (a.class < b.class ? -1 : 1));
      // The few documents of a partial input say little about their class.
      return { [isSnapshot ? "failures" : "warnings"]: notices.all(), casualties };
    },
  };
}

function count<T extends Casualty>(tallies: Map<string, T>, key: string, empty: T, isDropped: boolean): T {
  const tally = tallies.get(key) ?? empty;
  tallies.set(key, tally);
  tally.considered++;
  if (isDropped) tally.dropped++;
  return tally;
}
