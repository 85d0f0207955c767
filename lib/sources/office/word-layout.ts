// Word's layout elements change no meaning, and are much of a file's XML. Leaving them out saves memory and time.

const NAMES = `lang szCs bCs iCs noProof spacing kern ind jc tabs keepNext keepLines widowControl contextualSpacing
  autoSpaceDE autoSpaceDN adjustRightInd pBdr cnfStyle tcW tcBorders tcMar vAlign noWrap trHeight tblGrid gridCol
  tblBorders top left bottom right proofErr bookmarkStart bookmarkEnd rPrChange pPrChange rsid`.split(/\s+/);

export const LAYOUT = new Set(NAMES.map((name) => `w:${name}`));

/** Whether a part may have shapes or a background picture over or under its text. Only then is layout needed. */
export const hasFloats = (source: string): boolean =>
  /:wrapNone\b|:txbxContent\b|position: ?absolute|<v:background\b/.test(source);

/** The most common elements, which have only attributes for editing. */
export const BARE = new Set(["p", "pPr", "r", "rPr", "t", "tr", "tc", "tcPr"].map((name) => `w:${name}`));

/** Attributes whose values are flags, or too short to be scanned. */
const SHORT_ATTRIBUTES = String.raw`(?: (?:w|w14|xml):\w+="(?:[\w-]{0,11}|[01]{12})")`;
const EMPTY_LAYOUT = new RegExp(`<w:(?:${NAMES.join("|")})${SHORT_ATTRIBUTES}*/>`, "g");
const BARE_START = new RegExp(`(<w:(?:p|r|t|tr))${SHORT_ATTRIBUTES}+`, "g");

/** A part with the usual prefixes, without most of its layout. This is several times as quick as parsing that. */
export function withoutLayout(source: string): string {
  // Only in a comment or in CDATA can such a tag be text.
  return source.includes("<!") ? source : source.replace(EMPTY_LAYOUT, "").replace(BARE_START, "$1");
}
