import { isDateOrMeasure, type Candidate, type ValueReading } from "./candidates.ts";
import { ID_SCHEMES, type IdScheme } from "./id-schemes.ts";
import { label, PHONE } from "./labels.ts";

const SCHEMES = Object.values(ID_SCHEMES);
/** Most numbers have no scheme's shape, and one test tells that. */
const ANY_SHAPE = new RegExp(SCHEMES.map(({ shape }) => shape.source).join("|"));

/** Words for an id of any country. They count as a scheme's own label if its check digit is valid. */
const ANY_ID = label(`
  tax (id|identification|number), taxpayer (id|identification|number), national (id|identity|identification),
  personal (id|identity|identification|number), (identity|identification) (number|code), (my|his|her) id, social security`);

/** Documents whose numbers have too many forms to check. */
const DOCUMENT = label(`
  passports?, (reise)?pass n(ummer|r), reisepass…, passeport, pasaporte, passaport[eo], paspoort…, paszport…, passin numero,
  driv(er|ing)['’]?s?['’]? lic(en[cs]e)?, führerschein…, permis de conduire, (carnet|permiso|licencia) de conducir,
  patente di guida, rijbewijs…, praw[oa] jazdy, körkort…, førerkort…, kørekort…, ajokort…, cnh, carteira de motorista,
  national (id|identity|identification), (id|identity) card, (state|government|voter) id, (personal)?ausweis…,
  (spanish|german|french|italian|dutch|polish|swedish|chinese|korean|indian|mexican|brazilian|singapore|thai) id,
  carte (nationale )?d['’]identité, carta d['’]identità, dow[oó]du? osobist…, cédula, nric, hkid, social security,
  パスポート, 旅券, 免許証, 护照, 護照, 驾驶证, 驾照, 여권, 운전 면허`);
const SHORT_DOCUMENT = label("dl, dln, rg, cni, dni, patente, ssn");
const DOCUMENT_SHAPE = /^(?=(?:[A-Z]*\d){4})[A-Z\d]{6,18}$/;
/** Enough for a number that is only near the word "passport". */
const USUAL_DOCUMENT = /^(?:[A-Z]{1,3}\d{6,14}|\d{9}|\d\d[A-Z]{2}\d{5}|[CFGHJK][A-Z\d]{8}|[A-Z9]{5}\d{6}[A-Z\d]{5})$/;

/** The numbers that agencies print on specimens and forms. */
const SAMPLES = new Set(["078051120", "219099999", "046454286", "111222333", "999999990", "RSSMRA80A01H501U"]);
/** Counting up or down, and one digit over and over. */
const MADE_UP = /^[A-Z]{0,2}0?123456|^98765432|^[A-Z]{0,5}(\d)\1+[A-Z]?$|^ABCDE1234|^(\d)\2\2(\d)\3(\d)\4{3}$|0{7}/;
const PLACEHOLDER = /^[A-Z]*(\d)\1+[A-Z]*$|^123456789$/;
/** An employer's tax id, and phone numbers, such as that of the Social Security office. */
const NO_ID = /^(?:\d\d-\d{7}|(?:1[ .-])?\d{3}[.-]\d{3}[.-]\d{4})$|^[+(]/;
const LIKE_A_PHONE = /^(?:\d{3}[ -]\d{3}[ -]\d{3}|\d{11,12})$/;
/** "ID" with no word before it such as "order". It is enough for an id in its usual layout. */
const PERSONS_ID = label("(?<![a-z]\\x20)id, (my|his|her|with|and|customer|employee|patient) id");

/** Whether the id's check agrees, or undefined if the number is not of this scheme. */
function judge(scheme: IdScheme, candidate: Candidate): boolean | undefined {
  const { written, compact, isJoined, isAlone, context } = candidate;
  const isValid = (): boolean => scheme.isValid?.(compact, written) ?? true;
  // With one digit wrong, the rest is still someone's id.
  if (context.isBeside(scheme.label)) return isValid();
  const isLabelled =
    (scheme.shortLabel !== undefined && context.isBeside(scheme.shortLabel)) ||
    (scheme.isValid !== undefined && context.isBeside(ANY_ID));
  if (isLabelled) return isValid() || undefined;
  if (isJoined || (!isAlone && /^[\d\s]+\s\d+$/.test(written))) return undefined;
  if (context.isNear(scheme.label)) return isValid() || undefined;
  if (!scheme.layout?.test(written) || (LIKE_A_PHONE.test(written) && context.mentions(PHONE))) return undefined;
  if (context.isNamed() && (/^\d{1,15}$/.test(written) || !context.isBeside(PERSONS_ID))) return undefined;
  return isValid() || undefined;
}

function isDocumentNumber({ written, compact, isJoined, context }: Candidate): boolean {
  if (!DOCUMENT_SHAPE.test(compact) || written.includes("\n")) return false;
  if (context.isBeside(DOCUMENT) || context.isBeside(SHORT_DOCUMENT)) return !/^\d\d\D\d\d\D\d\d$/.test(written);
  return !isJoined && USUAL_DOCUMENT.test(written) && context.isNear(DOCUMENT);
}

export function readNationalId(candidate: Candidate): ValueReading | undefined {
  const { written, compact } = candidate;
  if (NO_ID.test(written) || isDateOrMeasure(candidate)) return undefined;
  if (SAMPLES.has(compact) || PLACEHOLDER.test(compact)) return undefined;
  const schemes = ANY_SHAPE.test(compact) ? SCHEMES.filter(({ shape }) => shape.test(compact)) : [];
  const isMadeUp = MADE_UP.test(compact);
  const verdicts = isMadeUp ? [] : schemes.map((scheme) => judge(scheme, candidate));
  const isChecked = verdicts.includes(true);
  if (isMadeUp && schemes.some((scheme) => candidate.context.isBeside(scheme.label))) return undefined;
  if (!isChecked && !verdicts.includes(false) && !isDocumentNumber(candidate)) return undefined;
  return { kind: "national_id", value: compact, isChecked };
}
