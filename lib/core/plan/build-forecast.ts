import { type Day, daysBetween } from "../dates.ts";
import { percent } from "../hygiene/casualty-rule.ts";
import { perSource } from "../hygiene/settings.ts";
import { plural } from "../plural.ts";
import { createRowFinder, type RowFinder } from "../policy/find-row.ts";
import type { Hygiene } from "../policy/hygiene.ts";
import type { Policy } from "../policy/schema.ts";
import { sourceKey } from "../policy/source-names.ts";
import type { Notice } from "../run/report.ts";
import { CasualtyForecast } from "./casualty-forecast.ts";
import { mayNotEnter, type Plan, type PlanStep } from "./plan.ts";

/** The failures that the forecast recomputes from the documents. Any other failure may recur. */
const FORESEEN = ["secret_detected", "review_overdue", "required_missing", "source_too_small", "casualty_rate"];

const PAST_FAILURES: Record<string, string> = {
  source_shrunk: " because it shrank too much",
  source_vanished: " because many of its documents were missing from the input",
};

/** What is known of a source that the next build reads, apart from its documents. */
export interface SourceOutlook {
  source: string;
  /** False where it is not known that this build reads any of its documents. Its failures are then only risks. */
  isRead: boolean;
  /** Whether all of its documents are added to the forecast. */
  isWhole: boolean;
  /** How many documents its last run admitted, and whether that run passed. */
  admitted?: { count: number; passed: boolean };
  /** The codes with which its last run failed. */
  failed?: string[];
  /** In how many documents a survey found a secret. */
  surveyedSecrets?: number;
}

interface Stock {
  /** The fewest and the most documents that it will admit. */
  fewest: number;
  most: number;
  secrets: number;
  lacksIds: boolean;
  /** Whether each required document enters, or undefined where that is not known. One that was not met is absent. */
  fates: Map<string, boolean | undefined>;
  required: Set<string>;
}

type Report = (code: string, message: string, isSure?: boolean, id?: string) => void;

/** Predicts the failures of the next build. Every role can read the forecast, so it names no document of a run. */
export class BuildForecast {
  private readonly findRow: RowFinder;
  private readonly coverageOf: (source: string) => Hygiene["coverage"];
  /** For each build: by the key of a source that is built apart, and under "" for all others. */
  private readonly casualties = new Map<string, CasualtyForecast>();
  private readonly stocks = new Map<string, Stock>();
  private readonly outlooks = new Map<string, SourceOutlook>();

  constructor(
    private readonly policy: Policy,
    private readonly today: Day,
    /** The keys of the sources that are each a build of their own. */
    private readonly apart = new Set<string>(),
  ) {
    this.findRow = createRowFinder(policy);
    this.coverageOf = perSource(policy, ({ coverage }) => coverage);
  }

  meet(outlook: SourceOutlook): void {
    this.outlooks.set(sourceKey(outlook.source), outlook);
  }

  add(step: PlanStep): void {
    const { source, move, reason, count = 1 } = step;
    const stock = this.stockOf(source);
    const isIn = reason ? false : move === "undecided" || mayNotEnter(step.unknowns) ? undefined : true;
    if (isIn) stock.fewest += count;
    if (isIn !== false) stock.most += count;
    if (reason === "secret_detected") stock.secrets += count;
    const id = step.id?.normalize("NFC");
    if (id === undefined) stock.lacksIds = true;
    else if (stock.required.has(id)) stock.fates.set(id, isIn);
    const build = this.apart.size > 0 && this.apart.has(sourceKey(source)) ? sourceKey(source) : "";
    const casualties = this.casualties.get(build) ?? new CasualtyForecast(this.policy);
    this.casualties.set(build, casualties);
    casualties.addForQuality(step);
  }

  conclude(): Pick<Plan, "failures" | "risks"> {
    const [failures, risks]: [Notice[], Notice[]] = [[], []];
    const isAllApart = this.outlooks.size > 0 && [...this.outlooks.keys()].every((key) => this.apart.has(key));
    for (const { source } of this.policy.hygiene?.coverage?.required ?? []) {
      if (!source || isAllApart || this.apart.has(sourceKey(source))) continue;
      if (!this.outlooks.has(sourceKey(source))) this.meet({ source, isRead: false, isWhole: false });
    }
    for (const outlook of this.outlooks.values()) {
      const { source, isRead } = outlook;
      const report: Report = (code, message, isSure = true, id) =>
        (isSure && isRead ? failures : risks).push({
          code,
          source,
          ...(id && { doc_id: id }),
          message: `${source}: ${message}`,
        });
      this.checkSource(outlook, report);
      this.checkCoverage(outlook, report);
    }
    for (const { name, isOverLimit, mayBeOverLimit } of [...this.casualties.values()].flatMap((one) => one.all())) {
      const message = `${name}: quality checks ${isOverLimit ? "would" : "may"} drop a larger share of its documents than the policy allows`;
      if (mayBeOverLimit) (isOverLimit ? failures : risks).push({ code: "casualty_rate", message });
    }
    return { failures, risks };
  }

  private checkSource({ source, failed = [], surveyedSecrets = 0 }: SourceOutlook, report: Report): void {
    for (const code of failed)
      if (!FORESEEN.includes(code)) report(code, `its last run failed${PAST_FAILURES[code] ?? ""}`, false);
    const row = this.findRow(source)?.row;
    if (!row || row.decision === "refused") return;
    if (daysBetween(this.today, row.review_by) < 0) report("review_overdue", `its review was due on ${row.review_by}`);
    if (row.on_secret === "hold") return;
    const { secrets, most } = this.stockOf(source);
    if (secrets > 0)
      report("secret_detected", `${plural(secrets, "document holds", "documents hold")} a high-confidence secret`);
    if (surveyedSecrets > 0 && most > 0) {
      const found = `its survey found a secret in ${plural(surveyedSecrets, "document")}`;
      report(
        "secret_detected",
        `${found}. A high-confidence one in your own text fails the build if this row allows it`,
        false,
      );
    }
  }

  private checkCoverage({ source, isWhole, admitted }: SourceOutlook, report: Report): void {
    const settings = this.coverageOf(source);
    if (!settings) return;
    const { fewest, most, lacksIds, fates, required } = this.stockOf(source);
    const isDenied = (this.findRow(source)?.row.decision ?? "refused") === "refused";
    for (const id of required) {
      const isIn = isDenied ? false : fates.has(id) ? fates.get(id) : isWhole && !lacksIds ? false : undefined;
      const fate = isIn === false ? "would not" : "may not";
      if (!isIn) report("required_missing", `${id} is required, and ${fate} be admitted`, isIn === false, id);
    }
    if (!isWhole) return;

    const { min_documents: minimum = 0, max_shrink: maxShrink = 1 } = settings;
    if (!isDenied && fewest < minimum) {
      const verb = most < minimum ? "would" : "may";
      report("source_too_small", `it ${verb} admit fewer documents than the minimum of ${minimum}`, most < minimum);
    }
    const shrinks = (size: number): boolean => !!admitted && (admitted.count - size) / admitted.count > maxShrink;
    if (shrinks(fewest)) {
      const isSure = shrinks(most) && !!admitted?.passed;
      const loss = `it ${isSure ? "would" : "may"} shrink by more than the limit of ${percent(maxShrink)}`;
      report("source_shrunk", `${loss}. Run once with --accept-shrink if that is meant`, isSure);
    }
  }

  private stockOf(source: string): Stock {
    const key = sourceKey(source);
    const known = this.stocks.get(key);
    if (known) return known;
    const own = this.coverageOf(source)?.required?.filter((one) => sourceKey(one.source ?? source) === key);
    const required = new Set(own?.map(({ id }) => id.normalize("NFC")));
    const stock: Stock = { fewest: 0, most: 0, secrets: 0, lacksIds: false, fates: new Map(), required };
    this.stocks.set(key, stock);
    return stock;
  }
}
