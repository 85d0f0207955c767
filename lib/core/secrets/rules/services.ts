import { isIssued, isOpaqueToken } from "../placeholders.ts";
import type { Rule } from "../rule.ts";
import { BASE32, DIGITS, END, HEX, pattern, START } from "./syntax.ts";

/** Only the last part of a Slack token is secret. It is in hex or in both cases. */
function endsInIssuedPart(value: string): boolean {
  const last = value.slice(value.lastIndexOf("-") + 1);
  return /[A-Z]|^[\da-f]+$/.test(last) && isIssued(last);
}

export const SERVICE_RULES: Rule[] = [
  {
    id: "github-token",
    keywords: ["ghp_", "gho_", "ghu_", "ghs_", "ghr_"],
    mayWrap: true,
    pattern: /(?<value>gh[pousr]_[A-Za-z\d]{36,251})/,
    isSecret: isIssued,
    example: (random) => `ghp_${random(36)}`,
    counterexample: () => `ghp_${"a1b2c3".repeat(6)}`,
  },
  {
    id: "github-token",
    keywords: ["github_pat_"],
    mayWrap: true,
    pattern: /(?<value>github_pat_[A-Za-z\d]\w{80,242}[A-Za-z\d])/,
    isSecret: isIssued,
    example: (random) => `github_pat_${random(22)}_${random(59)}`,
    counterexample: (random) => `github_pat_${random(22)}_${"0".repeat(59)}`,
  },
  {
    id: "github-token",
    keywords: ["ghs_"],
    mayWrap: true,
    pattern: /(?<![\w-]{2})(?<value>ghs_\d{1,12}_eyJ[\w-]{10,1024}\.[\w-]{10,2048}\.[\w-]{20,1024})/,
    isSecret: isIssued,
    example: (random) => `ghs_${random(6, DIGITS)}_eyJ${random(33)}.eyJ${random(200)}.${random(86)}`,
    counterexample: () => "ghs_APPID_JWT",
  },
  {
    id: "slack-token",
    keywords: ["xox", "xapp-", "xwfp-"],
    mayWrap: true,
    pattern:
      /(?<value>(?:(?:xoxe\.)?xox[abceoprs]|xwfp|xapp(?=-\d-)(?:-\d-[A-Z\d]{8,14}))(?:-\d{1,14}){1,4}-[A-Za-z\d]{18,400})/,
    isSecret: endsInIssuedPart,
    example: (random) => `xoxb-${random(12, DIGITS)}-${random(13, DIGITS)}-${random(24)}`,
    counterexample: (random) => `xoxb-${random(12, DIGITS)}-${random(13, DIGITS)}-${"X".repeat(24)}`,
  },
  {
    id: "slack-token",
    keywords: ["xoxd-"],
    mayWrap: true,
    pattern: /(?<value>xoxd-[A-Za-z\d/+%]{40,1024}={0,2})/,
    isSecret: isOpaqueToken,
    example: (random) => `Cookie: d=xoxd-${random(120)}`,
    counterexample: () => "Cookie: d=xoxd-your-cookie",
  },
  {
    id: "slack-webhook",
    keywords: ["https://hooks.slack", "hooks.slack"],
    mayWrap: true,
    pattern: pattern()`(?:https://)?hooks\.slack(?:-gov)?\.com/(?:services|workflows|triggers)/(?:[A-Z\d]{6,24}/){2,3}(?<value>[A-Za-z\d]{20,64})`,
    masksMatch: true,
    isSecret: isIssued,
    example: (random) =>
      `https://hooks.slack.com/triggers/T${random(8, BASE32)}/${random(13, DIGITS)}/${random(32, HEX)}`,
    counterexample: () => `https://hooks.slack.com/services/T0000000/B0000000/${"x".repeat(24)}`,
  },
  {
    // Teams takes messages through Power Automate, whose addresses are those of Logic Apps.
    id: "teams-webhook",
    keywords: ["sig="],
    pattern: /(?<=[?&;])sig=(?<value>[\w-]{43})(?![\w-])(?<=\/workflows\/[\w-]{1,80}\/triggers\/\S{1,400})/,
    isSecret: isIssued,
    example: (random) =>
      `https://a1.08.environment.api.powerplatform.com/powerautomate/automations/direct/workflows/1f/triggers/manual/paths/invoke?sv=1.0&sig=${random(43)}`,
    counterexample: (random) => `https://news.test/story?sv=1.0&sig=${random(43)}`,
  },
  {
    // Not among the formats, whose prefixes OCR matches loosely: other vendors' `pk_` keys are publishable.
    id: "klaviyo-key",
    keywords: ["pk_"],
    mayWrap: true,
    pattern: pattern()`${START}(?<value>pk_(?:[A-Za-z\d]{6}_)?[\da-f]{34})${END}`,
    isSecret: isIssued,
    example: (random) => `Klaviyo: pk_${random(6)}_${random(34, HEX)}`,
    counterexample: (random) => `pk_live_${random(34, HEX)}`,
  },
];
