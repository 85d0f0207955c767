// An agent's reply holds the customer's details and the company's own. The words around a value say whose it is.
import { afterFarewell, afterGreeting } from "./names/cues.ts";
import { anyOf, lazily } from "./spans.ts";
import type { Person, PersonalKind, PersonalMatch } from "./types.ts";
import { emailKey, isPrivateMailbox } from "./values/emails.ts";
import { fold } from "./values/fold.ts";
import { phoneKeys } from "./values/phones.ts";

/** Whether a value in an agent's post is a customer's. */
export type CustomerTest = (text: string, match: PersonalMatch) => boolean;

const BEFORE = 140;
const AFTER = 60;
/** A name that is greeted this early is the customer's. Later, "Thanks Sam" can be a signature. */
const GREETING_REACH = 30;

const THEIR = anyOf(`your his her their (?:customer|client|requester|user|recipient)(?:'s)? ihrer? deiner? votre ton ta
  su tu (?:suo|sua|tuo|tua) seu teu uw je jouw`);
const OUR = anyOf(`our us returns? unser\\p{L}{0,2} uns rücksend\\p{L}{0,12} retour\\p{L}{0,12} notre nos nuestr[oa]s?
  nostr[oaie] noss[oa]s? onze ons`);
const QUALIFIER =
  anyOf(`new old current previous other correct registered saved primary home work private personal contact
  shipping delivery billing postal mailing street account login bank neuen? alten? hinterlegten? nouvel(?:le)? nuev[oa]
  nuov[oa] nov[oa] nieuwe`);
const NOUNS: Partial<Record<PersonalKind, string>> = {
  address: anyOf(
    String.raw`address home \p{L}{0,12}(?:adresse|anschrift|adres) dirección domicilio indirizzo endereço morada`,
  ),
  email: anyOf(
    String.raw`e-?mail(?:[\x20-]?(?:address|adresse|adres))? address account login username adresse courriel correo(?:_electrónico)?`,
  ),
  phone:
    anyOf(String.raw`(?:tele|cell)?phone(?:_number)? (?:mobile|cell)(?:_phone)?(?:_number)? number landline \p{L}{0,12}nummer
    numéro téléphone portable número teléfono móvil numero telefono cellulare telefone celular`),
  bank_account: anyOf(
    String.raw`iban account(?:_number)? konto(?:nummer)? compte cuenta conto conta rekening(?:nummer)?`,
  ),
  name: anyOf("name wife husband partner son daughter mother father neighbou?r"),
};
const ON_FILE = String.raw`(?:${anyOf(`on_(?:file|record) (?:on|for|in|with)_(?:your|the|this)_(?:account|order|profile|booking) for_you
  (?:that_)?(?:we|i)_(?:have|hold|see) (?:that_)?you_(?:gave|provided|entered|used)(?:_us)? in_our_(?:system|records)`)},? ?){1,3}`;
const OF_WHAT = String.raw`(?: (?:de|di) \p{L}{3,12})?`;
const IS = String.raw`(?:,? ?${anyOf(`(?:which_)?is(?:_(?:now|still|currently|listed_as|set_to))? was as at reads shows_as ist lautet est es è é
  (?:has_been|was)_(?:changed|updated|corrected|set)_(?:to|from)`)})?`;
const CHANGED = anyOf("(?:chang|updat|correct|switch)ed set");
const SENT = anyOf(`sent resent shipped reshipped delivered dispatched posted mailed e-?mailed texted refunded credited
  on_(?:its|the)_way (?:i|we)(?:'ll|_will)_(?:re)?(?:send|ship|deliver|refund|post)
  envoyée?s? expédiée?s? livrée?s? enviad[oa]s? entregad[oa]s? entregue spedit[oa] inviat[oa] consegnat[oa] verzonden verstuurd bezorgd`);
/** "Forms must be sent to …" and "the mail that you sent to …" name the company's address. */
const SENT_BY_CUSTOMER = String.raw`${anyOf("(?:should|must|can|may|to)_(?:also_)?be you(?:'ve|_have)? être ser essere")} `;
/** "Your details:", then any lines of `Label: value`, up to the start of the next. */
const LIST_OF_DETAILS = String.raw`${THEIR} (?:${QUALIFIER} )?(?:details|information|profile)[^\n:]{0,30}:\s{1,4}(?:[^\n:]{1,30}:[^\n]{1,80}\n){0,6}[ *-]{0,4}`;
const PUNCTUATION = String.raw`[\s:,("'<[>–—-]{0,8}(?:${anyOf("iban account")}:? )?$`;

/** The words right before a customer's value of each kind. */
const LEADS = new Map(
  Object.entries(NOUNS).map(([kind, noun]) => {
    const theirs = `${THEIR} (?:${QUALIFIER} ){0,2}${noun}${OF_WHAT}`;
    const owned = [
      `${theirs}(?: ${ON_FILE})?${IS}`,
      `${noun} ${ON_FILE}${IS}`,
      `${LIST_OF_DETAILS}(?:${QUALIFIER} )?${noun}(?=:)`,
    ];
    const addressed = [
      `${CHANGED} (?:${theirs}|the (?:${QUALIFIER} ){0,2}${noun} ${ON_FILE}) ?(?:from .{1,80} )?(?:to|from)`,
      `(?<!${SENT_BY_CUSTOMER})${SENT}(?:(?!${OUR}).){0,50} ${anyOf("to à au al? all' para naar")}`,
      `${anyOf("(?:call|ring|phon|text|reach|contact|e-?mail)(?:e|ed|ing)?")} (?:you|him|her|them|the customer)(?: \\p{L}{2,10}){0,2} (?:on|at|via)`,
      anyOf(`(?:i|we)_(?:just_)?(?:called|rang|tried(?:_calling|_to_call)?) you_(?:live|are_living|moved)_(?:at|to) (?:ship|deliver|bill)_to(?=:)
        (?<!${OUR}_)(?:shipping|delivery|billing)_address(?:_is)? liefer(?:adresse|anschrift) adresse_de_livraison dirección_de_(?:envío|entrega)
        (?:rufen?|erreichen?)_(?:sie|dich)_unter(?<=(?:wir|ich)_\\p{L}{4,9}_\\p{L}{3,4}_unter) vous_r?appel(?:le|ons|er|erons|erai)_au
        (?:le|te)_llam\\p{L}{1,6}_al`),
    ];
    return [kind, lazily(`(?:${[...owned, ...(kind === "name" ? [] : addressed)].join("|")})${PUNCTUATION}`, "iu")];
  }),
);
/** The words right after one: "… on file", "Is … still your address?", and the verb that ends a German sentence. */
const TRAIL = lazily(
  String.raw`^[)>\]]?,? (?:${anyOf("on_(?:file|record) on_your_(?:account|order|profile)")}|(?:as |is |still |is still )${THEIR} (?:${QUALIFIER} ){0,2}(?:address|e-?mail|phone|number|account)\b(?! manager)|${anyOf("gesendet geschickt versandt verschickt geliefert überwiesen erstattet")}(?! werden))`,
  "iu",
);
const MENTIONS_US = lazily(OUR, "iu");
const TEAM_MAILBOX =
  /^(?:support|help(?:desk)?|info|contact|billing|sales|service|returns|accounts|security|privacy|legal|team|hello|no-?reply)@/;

const domainOf = (email: string): string => email.slice(email.lastIndexOf("@"));

export function createCustomerTest(staff: Person[]): CustomerTest {
  const emails = staff.flatMap(({ email }) => (email ? emailKey(email) : []));
  const isOwn = ({ kind, value }: PersonalMatch): boolean => {
    if (kind === "phone") return staff.some(({ phone }) => phone && phoneKeys(phone).includes(value));
    if (kind !== "email") return false;
    const isColleague = !isPrivateMailbox(value) && emails.some((email) => domainOf(email) === domainOf(value));
    return isColleague || emails.includes(value) || TEAM_MAILBOX.test(value);
  };

  return (text, match) => {
    const { kind, value, start, end } = match;
    if (isOwn(match)) return false;
    if (kind === "birth_date") return true;
    if (kind === "name" && start <= GREETING_REACH && afterGreeting(text, start)) return !afterFarewell(text, start);
    const sentences = fold(text, Math.max(0, start - BEFORE), start).text.split(/[.!?]\s|(?<!:\s*)\n\s*\n/);
    const before = sentences.at(-1) ?? "";
    if (kind === "email" && isPrivateMailbox(value) && !MENTIONS_US().test(before)) return true;
    if (LEADS.get(kind)?.().test(before)) return true;
    return kind !== "name" && !MENTIONS_US().test(before) && TRAIL().test(fold(text, end, end + AFTER).text);
  };
}
