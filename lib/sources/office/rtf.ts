// Follows an RTF file's groups, to write it again with only what a reader sees and to gather all of its text for the scan.
import { isUtf8 } from "node:buffer";
import { type AttachmentPart, Unscannable } from "../../attachments/attachment.ts";
import { opaqueParts } from "../../attachments/opaque.ts";
import { withLinkTargets } from "../files/link-target.ts";
import { MAYBE_COVERED } from "./covers/find-covered.ts";
import { RtfLayout } from "./covers/rtf-covers.ts";
import { embeddedObject } from "./drawing.ts";
import { HiddenText } from "./hidden-text.ts";
import { type Colour, isSqueezed, isUnreadable, WHITE } from "./look.ts";
import { EMPTY_LINE, isExponent, marked, type TextMarks } from "./marks.ts";
import { isFigure, PICTURE, TWIPS_PER_POINT } from "./pictures.ts";
import { CHARSET_PAGES, decode, encode } from "./rtf-encoding.ts";
import { RtfNumbering } from "./rtf-numbering.ts";
import { checkBox, inFont, isSymbolFont, underlined } from "./symbols.ts";

interface Character extends TextMarks {
  font?: number;
  points?: number;
  /** In per cent. */
  width?: number;
  /** Above the line, in half points. */
  height?: number;
  /** Numbers in the colour table, of which 0 is none. */
  ink?: number;
  shade?: number;
  highlight?: number;
  isHidden?: boolean;
  isDeleted?: boolean;
  isUnderlined?: boolean;
}

interface Group {
  /** `body` is shown, `table` is passed on as it is, and any other is the name of a place that is only scanned. */
  place: string;
  /** The word that began this destination. */
  destination: string;
  character: Character;
  paragraphShade?: number;
  isInCell?: boolean;
  /** In a text box or a nested table, where neither the paper nor a cell's shading counts as the backdrop. */
  isFloating?: boolean;
  /** In a note or a shape whose anchor is hidden. */
  isAllHidden?: boolean;
  /** In a header, a footer or the page's background, which are not written, but take room on the page. */
  isStationery?: boolean;
  isEquation?: boolean;
  isObject?: boolean;
  /** How many characters after `\u` repeat it for older readers. */
  fallbackLength: number;
  style?: string;
}

const TOKEN = /\\([a-zA-Z]{1,32})(-?\d{1,10})? ?|\\'([\da-fA-F]{2})|\\([^])|([{}])|([^\\{}\r\n]+)|[\r\n]+/y;
const PLACES: [RegExp, string][] = [
  [/^(?:fonttbl|colortbl|stylesheet|listtable|listoverridetable|pn)$/, "table"],
  [/^(?:annotation|atnauthor|atnid)$/, "comments"],
  [/^header[lrf]?$/, "header"],
  [/^footer[lrf]?$/, "footer"],
  [/^(?:info|userprops|docvar)$/, "properties"],
  [/^(?:pict|objdata)$/, "data"],
  [
    /^(?:themedata|datastore|colorschememapping|latentstyles|datafield|nonshppict|nonesttables|shprslt|mmathPict|blipuid|a?ftn(?:sepc?|cn))$/,
    "nowhere",
  ],
  [/^(?:sp|xe|tc|bkmkstart|bkmkend|formfield|list|listlevel|listoverride)$/, "other parts"],
];
const STATIONERY = /^(?:(?:head|foot)er[lrf]?|background)$/;
const NO_TEXT = /^(?:table|data|nowhere)$/;
/** Destinations that are shown although they are marked as optional. */
const SHOWN = /^(?:fldinst|shpinst|shppict|nesttableprops|footnote|listtext|mmath|do)$/;
const SIGNS: Record<string, string> = {
  ...{ "~": " ", _: "-", "-": "", "\\": "\\", "{": "{", "}": "}", tab: " ", emspace: " ", enspace: " ", qmspace: " " },
  ...{ emdash: "—", endash: "–", lquote: "‘", rquote: "’", ldblquote: "“", rdblquote: "”", bullet: "•" },
};
const BREAKS: Record<string, string> = {
  par: "\n",
  line: "\n",
  sect: "\n",
  page: "\n",
  cell: " | ",
  nestcell: " | ",
  row: "\n",
  nestrow: "\n",
};

export class RtfReader {
  readonly hidden = new HiddenText();
  private readonly output: string[] = [];
  private readonly scanned = new Map<string, string>();
  private readonly files: AttachmentPart[] = [];
  private readonly outer: Group[] = [];
  private group: Group = { place: "body", destination: "", character: {}, fallbackLength: 1 };
  private readonly fonts = new Map<number | undefined, { name: string; page?: number }>();
  private readonly colours: Colour[] = [];
  private readonly hiddenStyles = new Set<string>();
  private readonly numbering = new RtfNumbering();
  /** Set if the file has shapes. */
  private readonly layout?: RtfLayout;
  /** The numbers last given to words such as `\red` and `\ansicpg`. */
  private readonly settings = new Map<string, number>();
  private cellShades: (number | undefined)[] = [];
  private cell = 0;
  /** Text that is not decoded yet, since a character may take several bytes. */
  private pending = "";
  private toSkip = 0;
  private isOptional = false;
  /** The height of the last text in this paragraph. */
  private height = Infinity;
  private wasUnderlined = false;
  private wasDeleted = false;
  /** The paragraph holds only the large first letter of the next one. */
  private isDropCap = false;
  private formValue = "";
  /** A large picture has been met, whose marker is still to be written. */
  private hasFigure = false;

  constructor(bytes: Uint8Array) {
    const source = Buffer.from(bytes).toString("latin1");
    if (/\\(?:shp|shpgrp|do)\b/.test(source)) this.layout = new RtfLayout(/\\shpfblwtxt1|\\background\b/.test(source));
    // Some programs write UTF-8 as it is, whatever code page they declare. No other encoding passes for it.
    const isRawUtf8 = isUtf8(bytes);
    TOKEN.lastIndex = source.indexOf("{");
    let token;
    while ((token = TOKEN.exec(source))) {
      const [raw, word, number, hex, symbol, brace, text] = token;
      if (word === "bin") {
        const start = TOKEN.lastIndex;
        TOKEN.lastIndex += Math.max(0, Number(number ?? 0));
        if (this.group.place === "data")
          this.pending += Buffer.from(source.slice(start, TOKEN.lastIndex), "latin1").toString("hex");
      } else if (isRawUtf8 && text && /[\x80-\xff]/.test(text)) this.addUtf8(text);
      else if (hex ?? text) this.addBytes(hex ? String.fromCharCode(parseInt(hex, 16)) : (text ?? ""), raw);
      else if (brace) this.brace(brace);
      else if (symbol === "*") this.isOptional = true;
      else if (symbol === "\n" || symbol === "\r") this.word("par", undefined, "\\par");
      else if (word ?? symbol) this.word(word ?? symbol ?? "", number ? Number(number) : undefined, raw);
      if (brace === "}" && this.outer.length === 0) break;
    }
    if (!token) throw new Unscannable("unreadable");
    this.scan("other parts", `\n${source.slice(TOKEN.lastIndex).replaceAll("\0", "")}`);
  }

  /** The file without what it hides. The paragraphs that shapes cover are moved to `hidden`, so call it once. */
  async visible(): Promise<Buffer> {
    for (const { runs, isDoubtful } of (await this.layout?.covered()) ?? []) {
      const written = runs.filter((run) => run.at !== undefined);
      const marker = isDoubtful ? written.find(({ text }) => text.trim())?.at : undefined;
      for (const { at = 0 } of written) this.output[at] = at === marker ? encode(MAYBE_COVERED) : "";
      this.hidden.add("covered text", `${written.map(({ text }) => text).join("")}\n`);
    }
    this.hidden.end();
    return Buffer.from(this.output.join(""), "latin1");
  }

  get parts(): AttachmentPart[] {
    return [
      ...Array.from(this.scanned, ([place, text]): AttachmentPart => ({
        kind: "text",
        place,
        text: withLinkTargets(text),
      })),
      ...this.files,
    ];
  }

  private get isWritten(): boolean {
    return this.group.place === "body" || this.group.place === "table";
  }

  private get isLaidOut(): boolean {
    return this.group.place === "body" || Boolean(this.group.isStationery);
  }

  private get isShown(): boolean {
    const { isAllHidden, character } = this.group;
    return !isAllHidden && !character.isHidden && !character.isDeleted;
  }

  private scan(place: string, text: string): void {
    if (!NO_TEXT.test(place)) this.scanned.set(place, (this.scanned.get(place) ?? "") + text);
  }

  private addBytes(bytes: string, raw: string): void {
    if (this.group.place === "table") this.output.push(raw);
    const skipped = Math.min(this.toSkip, bytes.length);
    this.toSkip -= skipped;
    this.pending += bytes.slice(skipped);
  }

  private addUtf8(bytes: string): void {
    if (NO_TEXT.test(this.group.place)) return this.addBytes(bytes, bytes);
    this.flush();
    const text = Buffer.from(bytes, "latin1").toString();
    this.write(text.slice(this.toSkip));
    this.toSkip = Math.max(0, this.toSkip - text.length);
  }

  private flush(): void {
    const { place, destination, character } = this.group;
    if (!this.pending || place === "data") return;
    const bytes = this.pending;
    this.pending = "";
    const font = this.fonts.get(character.font ?? this.settings.get("deff"));
    if (destination === "fonttbl" && font) font.name += bytes.replace(/;.*/, "");
    else if (destination === "pn") this.numbering.text(decode(bytes, font?.page ?? 1252));
    else if (destination === "colortbl") {
      for (let left = bytes.split(";").length - 1; left > 0; left--) {
        const channels = ["red", "green", "blue"].map((name) => this.settings.get(name));
        this.colours.push(
          channels[0] === undefined ? undefined : Buffer.from(channels.map((value) => value ?? 0)).toString("hex"),
        );
        this.settings.delete("red");
      }
    } else if (place !== "table" && place !== "nowhere") {
      const page = font?.page ?? (this.settings.get("ansicpg") || (this.settings.has("mac") ? 10000 : 1252));
      this.write(
        isSymbolFont(font?.name) && destination !== "fldinst" ? inFont(bytes, font.name) : decode(bytes, page),
      );
    }
  }

  private backdrop(): Colour {
    const { character, paragraphShade, isInCell, isFloating } = this.group;
    const shade =
      character.highlight ||
      character.shade ||
      paragraphShade ||
      (isInCell && !isFloating && this.cellShades[this.cell]);
    if (shade) return this.colours[shade];
    if (isFloating && !isInCell) return this.layout?.fill;
    if (isFloating) return this.layout?.fill ?? this.layout?.paperColour ?? WHITE;
    if (!this.layout?.hasBackdrop) return WHITE;
    // The layout judges all other text, but does not place a list's labels.
    return this.group.destination === "listtext" ? this.layout.paperColour : undefined;
  }

  private write(text: string): void {
    const { place, destination, character, isAllHidden, isEquation, isFloating, isInCell } = this.group;
    // Run together with the words around it, a deleted secret would lose the boundaries that it is found by.
    this.scan(place, this.wasDeleted === Boolean(character.isDeleted) ? text : ` ${text}`);
    this.wasDeleted = Boolean(character.isDeleted);
    if (this.group.isStationery && destination !== "fldinst" && this.isShown)
      return this.layout?.add({ text, points: character.points });
    if (place !== "body") return this.layout?.addOther(text);
    if (character.isDeleted) return;
    const isHidden = isAllHidden || character.isHidden;
    const { points, ink = -1, width, height = 0 } = character;
    if (destination === "fldinst") {
      this.output.push(encode(text));
      // A link's address takes no room, but is left out with its paragraph.
      this.layOut("");
    } else if (isHidden || isSqueezed(width) || isUnreadable(points, this.colours[ink], this.backdrop())) {
      if (destination !== "listtext") this.hidden.add("hidden text", text);
      if (isHidden) return;
      // The shading of a nested cell is not followed, and might have set the text off.
      const isInDoubt = isFloating && isInCell && text.trim();
      this.output.push(isInDoubt && this.hidden.takeMarker() ? `${encode(MAYBE_COVERED)} ` : " ");
      this.layout?.add({ text, points });
    } else {
      if (destination !== "listtext") this.hidden.end(!text.trim());
      const marks: TextMarks = isExponent(text, height, this.height) ? { script: "super" } : character;
      this.height = height;
      const shown = character.isUnderlined && !this.wasUnderlined ? underlined(text) : text;
      this.wasUnderlined = Boolean(character.isUnderlined && text.trim());
      this.output.push(encode(marked(shown, isEquation || destination === "listtext" ? {} : marks)));
      if (destination !== "listtext" && text.trim() !== PICTURE) this.layOut(text);
    }
  }

  /** Call once `text` has been written. */
  private layOut(text: string): void {
    if (!this.layout) return;
    const { character, paragraphShade, isInCell } = this.group;
    const { points, font, ink = 0, highlight, shade } = character;
    this.layout.add({
      text,
      points,
      font: this.fonts.get(font ?? this.settings.get("deff"))?.name,
      ink: highlight || shade ? undefined : (this.colours[ink] ?? this.layout.automatic),
      isShaded: Boolean(
        paragraphShade || this.layout.fill || (isInCell && (this.group.isFloating || this.cellShades[this.cell])),
      ),
      at: this.output.length - 1,
    });
  }

  private brace(brace: string): void {
    this.flush();
    this.toSkip = 0;
    const closed = this.group;
    if (brace === "{") {
      this.layout?.open();
      this.outer.push(closed);
      this.group = { ...closed, character: { ...closed.character } };
      if (this.isWritten) this.output.push("{");
      return;
    }
    this.layout?.close();
    this.group = this.outer.pop() ?? closed;
    if (this.isWritten) this.output.push("}");
    if (closed.style && closed.character.isHidden) this.hiddenStyles.add(closed.style);
    if (closed.destination === this.group.destination) return;
    this.scan(closed.place, closed.place === "properties" && closed.destination === "propname" ? ": " : "\n");
    const file = closed.place === "data" && this.group.place !== "data" ? this.addFile(closed.destination) : undefined;
    if (closed.destination === "pict") {
      const height = this.takeSide("h", "y");
      this.hasFigure = isFigure(this.takeSide("w", "x") * height);
      if (file?.length) this.layout?.addPicture(file, height, this.isLaidOut && this.isShown);
    }
    if (this.hasFigure && this.group.destination !== "shppict") {
      const { place, isObject, isAllHidden, character } = this.group;
      if (place === "body" && !isObject && !isAllHidden && !character.isHidden) this.write(` ${PICTURE} `);
      this.hasFigure = false;
    }
    if (closed.destination === "formfield" && this.settings.get("fftype") === 1) {
      // 25 stands for the default.
      const state = this.settings.get("ffres") ?? 25;
      this.formValue = checkBox((state === 25 ? this.settings.get("ffdefres") : state) === 1);
      for (const name of ["fftype", "ffres", "ffdefres"]) this.settings.delete(name);
    }
    if (closed.destination === "fldinst" && this.formValue) this.write(this.formValue);
    if (closed.destination === "fldinst") this.formValue = "";
  }

  /** The width or height of the last picture, in points. */
  private takeSide(side: "w" | "h", axis: "x" | "y"): number {
    const names = [`pic${side}goal`, `picscale${axis}`];
    const [twips = 0, percent = 100] = names.map((name) => this.settings.get(name));
    for (const name of names) this.settings.delete(name);
    return ((twips / TWIPS_PER_POINT) * percent) / 100;
  }

  private addFile(destination: string): Buffer {
    const bytes = Buffer.from(this.pending.replace(/\s/g, ""), "hex");
    this.pending = "";
    const place = `image ${this.files.filter(({ kind }) => kind === "image").length + 1}`;
    if (destination === "pict") this.files.push({ kind: "image", place, image: bytes });
    else this.files.push(...opaqueParts(bytes));
    return bytes;
  }

  /** Enters the destination that `word` begins, if any. */
  private begin(word: string, isOptional: boolean): void {
    const { group } = this;
    const named = PLACES.find(([words]) => words.test(word))?.[1];
    const isShown = SHOWN.test(word) || word === "pntext" || word === "shptxt" || group.isEquation;
    if (!named && !isOptional && !isShown && !(group.place === "properties" && /^[a-z]{5,}$/.test(word))) return;
    if (group.isEquation && !named) return;
    // The words within a style or a list, such as `\*\cs1`, are no destinations of their own.
    if (group.place === "table" && group.destination !== "fonttbl" && !named) return;
    group.destination = word === "pntext" ? "listtext" : word;
    group.isStationery = group.place === "body" ? STATIONERY.test(word) : group.isStationery && isShown;
    if (group.place === "nowhere") return;
    if (group.place === "data") group.place = "nowhere";
    else if (named === "data" || named === "nowhere") group.place = named;
    else if (group.place === "body") group.place = named ?? (isShown ? "body" : "other parts");
    if (word === "footnote" || word === "shpinst") group.isAllHidden ||= group.character.isHidden;
    if (word === "footnote") group.character = { font: group.character.font, isDeleted: group.character.isDeleted };
    if (word === "shptxt" || word === "do") group.isFloating = true;
    if (word === "mmath") group.isEquation = true;
    this.scan(group.place, "\n");
  }

  private word(word: string, number: number | undefined, raw: string): void {
    if (this.toSkip > 0 && word in SIGNS) return void this.toSkip--;
    this.flush();
    this.toSkip = 0;
    const { group, isOptional } = this;
    this.isOptional = false;
    this.begin(word, isOptional);
    if (group.place === "body" && /^(?:dropcapli|pard?)$/.test(word)) {
      const endsDropCap = this.isDropCap && word === "par";
      this.isDropCap = word === "dropcapli" && Number(number) > 0;
      if (endsDropCap) return;
    }
    if (!this.isLaidOut) this.layout?.otherWord(word);
    else this.layout?.word(word, number, this.isShown ? (group.character.points ?? 12) : undefined);
    if (group.destination === "pn") this.numbering.word(word, number);
    else if (group.place === "body" && this.followNumbering(word)) return;
    if (word === "object") group.isObject = true;
    if (word === "uc") group.fallbackLength = number ?? 1;
    if (group.place === "body") {
      if (word === "object") this.write(embeddedObject());
      if (word === "shptxt") this.output.push(" ");
    }
    if (group.place !== "table" && (word === "u" || Object.hasOwn(SIGNS, word))) {
      const font = this.fonts.get(group.character.font)?.name;
      this.write(word === "u" ? inFont(String.fromCharCode(number ?? 32), font) : (SIGNS[word] ?? ""));
      if (word === "u") this.toSkip = group.fallbackLength;
      return;
    }
    if (word === "par" && group.place === "body" && group.isInCell && this.height === Infinity) {
      if (!group.character.isHidden && !group.character.isDeleted) this.output.push(encode(EMPTY_LINE));
    }
    if (Object.hasOwn(BREAKS, word)) {
      this.scan(group.place, BREAKS[word] ?? "");
      this.hidden.separate();
      this.height = Infinity;
    }
    this.format(word, number);
    if (group.place === "table") this.output.push(isOptional ? `\\*${raw}` : raw, raw.endsWith(" ") ? "" : "\n");
    else if (group.place === "body" && word !== "uc" && word !== "object" && /^[a-z]/i.test(word)) {
      // All text is written as Unicode, with no fallback.
      const after = word === "rtf" ? "\\uc0 " : "";
      this.output.push(`${isOptional && word !== "do" ? "\\*" : ""}\\${word}${number ?? ""} ${after}`);
    }
  }

  /** Whether `word` is to be left out: outside `\pn`, a word such as `\pndec` numbers nothing. */
  private followNumbering(word: string): boolean {
    if (this.group.destination === "listtext") this.numbering.hasLabel = true;
    else if (this.group.destination === "footnote") return false;
    else if (word === "pard") this.numbering.reset();
    else if (word === "par" || word === "cell") {
      const label = this.numbering.end();
      if (label) this.output.push(`{\\listtext ${encode(marked(label))}\\tab}`);
    }
    return word.startsWith("pn") && word !== "pntext";
  }

  private format(word: string, number: number | undefined): void {
    const { group } = this;
    const { character } = group;
    const isOn = number !== 0;
    this.settings.set(word, number ?? 1);
    if (word === "plain") group.character = {};
    else if (word === "v") character.isHidden = isOn;
    else if (word === "ul" || word === "ulnone") character.isUnderlined = isOn && word === "ul";
    else if (word === "deleted") character.isDeleted = isOn;
    else if (word === "fs") character.points = (number ?? 24) / 2;
    else if (word === "charscalex") character.width = number;
    else if (word === "up") character.height = number ?? 6;
    else if (word === "cf") character.ink = number;
    else if (word === "cb" || word === "chcbpat") character.shade = number;
    else if (word === "highlight") character.highlight = number;
    else if (word === "super" || word === "sub") character.script = isOn ? word : undefined;
    else if (word === "nosupersub") character.script = undefined;
    else if (word === "f") {
      character.font = number;
      if (group.destination === "fonttbl") this.fonts.set(number, { name: "" });
    } else if (word === "fcharset" || word === "cpg") {
      const font = this.fonts.get(character.font);
      if (font) font.page = word === "cpg" ? number : CHARSET_PAGES[number ?? 0];
    } else if (word === "s" || word === "cs") {
      if (group.destination === "stylesheet") group.style = word + number;
      else if (this.hiddenStyles.has(word + number)) character.isHidden = true;
    } else if (word === "pard") Object.assign(group, { paragraphShade: undefined, isInCell: false });
    else if (word === "cbpat") group.paragraphShade = number;
    else if (word === "intbl") group.isInCell = true;
    else if (word === "itap" && Number(number) > 1) group.isFloating = true;
    else if (group.place === "body" && group.destination !== "nesttableprops") this.followCells(word);
  }

  private followCells(word: string): void {
    if (word === "trowd") this.cellShades = [];
    if (word === "cellx") this.cellShades.push(this.settings.get("clcbpat") || this.settings.get("clcbpatraw"));
    if (word === "cellx" || word === "trowd") for (const name of ["clcbpat", "clcbpatraw"]) this.settings.delete(name);
    if (word === "cell") this.cell++;
    if (word === "row") this.cell = 0;
  }
}
