import { runAutomaton } from "../../text-search/automaton.ts";
import { unitsOf } from "../../text-search/blocks.ts";
import { characterOf } from "./characters.ts";
import { advance, type Branch } from "./name-tree.ts";

/** One column for each ASCII character, and one for all others. */
const WIDTH = 129;
/** A hit is a negated state, and 0 has no negative. So a hit between words goes to `AFTER_DOUBT`, a copy of state 0. */
const [BETWEEN_WORDS, IN_OTHER_WORD, AFTER_DOUBT] = [0, WIDTH, 2 * WIDTH];
/** A word is followed this far, or less far in a long denylist, before the full matcher takes over. */
const MAX_DEPTH = 8;
const MAX_STATES = 2000;
/** Signs that open no markup, so that the letter after one settles whether a name goes on. */
const SPACERS = [..." .,:'-/"].map((sign) => sign.charCodeAt(0));

interface State {
  branches: Branch[];
  /** How many characters have been read since the word began. */
  depth: number;
  afterSpace?: boolean;
}

const LETTERS = Array.from({ length: 128 }, (_, code) => characterOf(code).kind === "letter");
const isLetter = (code: number): boolean => code < 128 && LETTERS[code] === true;

/**
 * Gives the offsets at which a name could start, in order. It is an automaton that rules out plain ASCII words at one
 * look-up a character, and leaves uncertain cases to its caller.
 */
export function createStartFinder(root: Branch): (text: string) => number[] {
  const columns = new Int32Array(0x10000).fill(128);
  for (let code = 0; code < 128; code++) columns[code] = code;
  const table = buildTable(root);
  const automaton = { table, columns, memory: MAX_DEPTH + 2 };
  const fitsRoot = (code: number): boolean => advance([root], characterOf(code).readings).length > 0;

  /** A hit does not say which of the words before it is in doubt, so each is read again on its own. */
  function isInDoubt(units: Uint16Array, start: number, end: number): boolean {
    for (let index = start, state = BETWEEN_WORDS; index < end && state >= 0; index++) {
      state = table[state + (columns[units[index] as number] as number)] as number;
      if (state === BETWEEN_WORDS || state === IN_OTHER_WORD) return false;
    }
    return true;
  }

  return (text) => {
    const starts: number[] = [];
    const units = unitsOf(text);
    let from = 0;
    runAutomaton(automaton, text, (end) => {
      for (let start = Math.max(end - automaton.memory, from); start < end; start++) {
        const code = units[start] as number;
        if (start > 0 && isLetter(code) && isLetter(units[start - 1] as number)) continue;
        if (code < 128 ? isInDoubt(units, start, end) : fitsRoot(text.codePointAt(start) ?? 0)) starts.push(start);
      }
      from = end;
    });
    return starts;
  };
}

/** An uncertain case is reported as a hit, after which the automaton reads on as if no name had begun. */
function buildTable(root: Branch): Int32Array {
  const states: State[] = [
    { branches: [root], depth: 0 },
    { branches: [], depth: 0 },
    { branches: [root], depth: 0 },
  ];
  const rows = new Map<Branch, number>();
  const cells: number[] = [];
  const add = (state: State): number => (states.push(state) - 1) * WIDTH;

  function cell({ branches, depth, afterSpace }: State, code: number): number {
    const doubt = isLetter(code) ? -IN_OTHER_WORD : -AFTER_DOUBT;
    if (code === 128) return doubt;
    const isSpelling = (sign: number): boolean => advance([root, ...branches], characterOf(sign).readings).length > 0;
    if (!isLetter(code)) {
      if (depth === 0) return advance([root], characterOf(code).readings).length > 0 ? doubt : BETWEEN_WORDS;
      return SPACERS.includes(code) && !afterSpace && !isSpelling(code)
        ? add({ branches, depth: depth + 1, afterSpace: true })
        : doubt;
    }
    const reached = advance(branches, characterOf(code).readings);
    const [first] = reached;
    if (!first) return afterSpace ? (cells[code] as number) : IN_OTHER_WORD;
    if (afterSpace || depth + 1 >= MAX_DEPTH || states.length > MAX_STATES || reached.some(({ name }) => name))
      return doubt;
    const known = reached.length === 1 ? rows.get(first) : undefined;
    if (known !== undefined && states[known / WIDTH]?.depth === depth + 1) return known;
    const row = add({ branches: reached, depth: depth + 1 });
    if (reached.length === 1) rows.set(first, row);
    return row;
  }

  for (const state of states) for (let code = 0; code < WIDTH; code++) cells.push(cell(state, code));
  return Int32Array.from(cells);
}
