import { isIssued, isOpaqueToken } from "../placeholders.ts";
import type { Rule } from "../rule.ts";
import { ASSIGN, BASE32, END, pattern, START } from "./syntax.ts";

// A word in capitals can begin with ASIA, so those ids need a digit.
const AWS_ID = String.raw`(?:AKIA|A(?:SI|BI|CC)A(?=[A-Z]{0,15}\d))[A-Z\d]{16}${END}`;
const AWS_SECRET = String.raw`(?<![A-Za-z\d/+])(?<value>[A-Za-z\d/+]{40})(?![A-Za-z\d/+=])`;

/** Without its label, a secret key must not be a commit hash or a path. */
const isBareAwsSecret = (value: string): boolean =>
  /[A-Z].*[A-Z].*[A-Z].*[A-Z].*[A-Z]/.test(value) && /[a-z]/.test(value) && isOpaqueToken(value);

export const CLOUD_RULES: Rule[] = [
  {
    id: "aws-access-key-id",
    keywords: ["akia", "asia", "abia", "acca"],
    mayWrap: true,
    // A presigned URL names its key by design, and gives no access beyond itself.
    pattern: pattern()`${START}(?<!X-Amz-Credential=|[?&;]AWSAccessKeyId=)(?<value>${AWS_ID})`,
    isSecret: isIssued,
    example: (random) => `AKIA${random(16, BASE32)}`,
    counterexample: (random) => `https://files.test/a.png?X-Amz-Credential=AKIA${random(16, BASE32)}%2F20260101`,
  },
  {
    id: "aws-secret-access-key",
    keywords: ["secret_access", "secretaccess", "secret access", "secret-access", "aws_secret", "aws secret"],
    pattern: pattern("i")`(?:aws[_ ]secret(?:[_ ]key)?|secret[_ -]?access[_ -]?key)(?:${ASSIGN}| is |>)${AWS_SECRET}`,
    isSecret: isIssued,
    example: (random) => `"SecretAccessKey": "${random(40)}"`,
    counterexample: (random) => `aws_secret_access_key = ${random(30)}EXAMPLEKEY`,
  },
  {
    id: "aws-secret-access-key",
    keywords: ["akia", "asia"],
    pattern: pattern()`${START}(?<id>${AWS_ID})(?:(?!AKIA|ASIA)[^]){1,160}?${AWS_SECRET}`,
    isSecret: (value, { id = "" }) => isIssued(id) && isBareAwsSecret(value),
    example: (random) => `deploy,AKIA${random(16, BASE32)},${random(40)}`,
    counterexample: (random) => `AKIA${random(9, BASE32)}EXAMPLE was removed in ${random(40)}`,
  },
  {
    id: "aws-session-token",
    keywords: ["session_token", "sessiontoken"],
    pattern: pattern("i")`session_?token${ASSIGN}(?<value>(?:IQo|F[wQ]o|AQo)[A-Za-z\d/+]{100,4096}={0,2})`,
    isSecret: isIssued,
    example: (random) => `aws_session_token = IQo${random(300)}`,
    counterexample: (random) => `aws_session_token = AQoEXAMPLE${random(120)}`,
  },
  {
    id: "google-api-key",
    keywords: ["aiza"],
    mayWrap: true,
    pattern: pattern()`${START}(?<value>AIza[\w-]{35})${END}`,
    isSecret: isIssued,
    example: (random) => `AIza${random(35)}`,
    counterexample: () => `AIzaSy${"X".repeat(33)}`,
  },
  {
    id: "google-api-key",
    keywords: ["aq.ab8"],
    mayWrap: true,
    pattern: pattern()`${START}(?<value>AQ\.Ab8RN6[\w-]{44})${END}`,
    isSecret: isIssued,
    example: (random) => `AQ.Ab8RN6${random(44)}`,
    counterexample: () => `AQ.Ab8RN6${"X".repeat(44)}`,
  },
  {
    id: "google-client-secret",
    keywords: ["gocspx-"],
    mayWrap: true,
    pattern: pattern()`(?<value>GOCSPX-[\w-]{28})${END}`,
    isSecret: isIssued,
    example: (random) => `GOCSPX-${random(28)}`,
    counterexample: () => "GOCSPX-your-client-secret-goes-here",
  },
  {
    id: "google-oauth-token",
    keywords: ["ya29.", "1//0"],
    mayWrap: true,
    pattern: pattern()`${START}(?<value>(?:ya29\.(?:[a-z]\.)?|1//0)[\w-]{40,2048})`,
    isSecret: isOpaqueToken,
    example: (random) => `ya29.${random(160)}`,
    counterexample: (random) => `ya29.${random(12)}...`,
  },
  {
    id: "azure-access-key",
    keywords: ["accountkey", "account-key", "account_key", "accesskey", "storage_key", "storage_access_key"],
    pattern: pattern(
      "i",
    )`(?:account|storage|storage_access|access)[_-]?key${ASSIGN}(?<value>[A-Za-z\d/+]{86}==|[A-Za-z\d/+]{43}=)`,
    isSecret: isIssued,
    example: (random) => `AccountName=logs;AccountKey=${random(86)}==;EndpointSuffix=core.windows.net`,
    counterexample: (random) => `AccountName=devstoreaccount1;AccountKey=Eby8vdM02xNOcqFl${random(70)}==`,
  },
  {
    id: "azure-client-secret",
    keywords: ["7q~", "8q~"],
    lead: 3,
    pattern: pattern()`${START}(?<value>[\w~.-]{3}(?:7Q~[\w~.-]{31}|8Q~[\w~.-]{34}))${END}`,
    isSecret: isIssued,
    example: (random) => `${random(3)}8Q~${random(34)}`,
    counterexample: () => `abc8Q~${"x".repeat(34)}`,
  },
  {
    id: "azure-sas-token",
    keywords: ["sig="],
    pattern: pattern()`(?<=[?&; ])sig=(?<value>(?:[A-Za-z\d/+]|%2[BbFf]){43}(?:=|%3[Dd]))(?:(?<=\bs[vr]=\S{1,400})|(?=\S{0,400}?&s[ve]=))`,
    isSecret: isIssued,
    example: (random) => `https://logs.blob.core.windows.net/a?sv=2024-11-04&sp=r&sig=${random(42)}%2B%3D`,
    counterexample: (random) => `https://news.test/story?sig=${random(43)}%3D`,
  },
];
