import { type Automaton, runAutomaton } from "../text-search/automaton.ts";

export type KeywordSearch<T> = (text: string, onHit: (owner: T, start: number) => void) => void;

interface Ending<T> {
  owner: T;
  length: number;
}

interface State<T> {
  children: Map<number, State<T>>;
  endings: Ending<T>[];
  /** The state's index in each column of the table. */
  index: number;
  /** The failure link: the state for the longest suffix of this state's text that begins a keyword. */
  fallback?: State<T>;
}

/** Gives each character that keywords use a column, shared by its two cases. All others share column 0. */
function assignColumns(keywords: string[]): { columns: Int32Array; used: number[]; width: number } {
  const columns = new Int32Array(0x10000);
  const used = new Set<number>();
  let width = 1;
  for (const char of new Set(keywords.join("").split(""))) {
    const upper = char.toUpperCase();
    for (const form of upper.length === 1 ? [char, upper] : [char]) {
      columns[form.charCodeAt(0)] = width;
      used.add(form.charCodeAt(0));
    }
    width++;
  }
  return { columns, used: [...used], width };
}

const newState = <T>(): State<T> => ({ children: new Map(), endings: [], index: 0, fallback: undefined });

function buildTree<T>(entries: [keyword: string, owner: T][], columns: Int32Array): State<T> {
  const root = newState<T>();
  for (const [keyword, owner] of entries) {
    const lowerCase = keyword.toLowerCase();
    let state = root;
    for (let index = 0; index < lowerCase.length; index++) {
      const column = columns[lowerCase.charCodeAt(index)] as number;
      const child = state.children.get(column) ?? newState<T>();
      state.children.set(column, child);
      state = child;
    }
    state.endings.push({ owner, length: keyword.length });
  }
  return root;
}

/** Lists the states from the root down, and gives each its fallback and the keywords that end there too. */
function linkStates<T>(root: State<T>): State<T>[] {
  const states = [root];
  for (const state of states) {
    state.children.forEach((child, column) => {
      let shorter = state.fallback;
      while (shorter && !shorter.children.has(column)) shorter = shorter.fallback;
      child.fallback = shorter?.children.get(column) ?? root;
      child.endings.push(...child.fallback.endings);
      child.index = states.push(child) - 1;
    });
  }
  return states;
}

/** Column by column, so that the states near the root, where a search spends its time, lie close together in memory. */
function buildTable<T>(states: State<T>[], width: number): Int32Array {
  const table = new Int32Array(states.length * width);
  const fallbacks = new Int32Array(states.length);
  for (const { children, index, fallback } of states) {
    fallbacks[index] = fallback?.index ?? 0;
    children.forEach((child, column) => {
      table[column * states.length + index] = child.endings.length > 0 ? -child.index : child.index;
    });
  }
  for (let start = 0; start < table.length; start += states.length) inheritCells(table, start, fallbacks);
  return table;
}

function inheritCells(table: Int32Array, start: number, fallbacks: Int32Array): void {
  for (let index = 0; index < fallbacks.length; index++)
    table[start + index] ||= table[start + (fallbacks[index] as number)] as number;
}

/** Builds an Aho-Corasick automaton, so that a character costs the same however many keywords there are. */
export function compileKeywords<T>(entries: [keyword: string, owner: T][]): KeywordSearch<T> {
  const { columns, used, width } = assignColumns(entries.map(([keyword]) => keyword.toLowerCase()));
  const states = linkStates(buildTree(entries, columns));
  // From a column's number to where it starts in the table.
  for (const unit of used) columns[unit] = (columns[unit] as number) * states.length;
  const automaton = {
    table: buildTable(states, width),
    columns,
    memory: entries.reduce((longest, [keyword]) => Math.max(longest, keyword.length), 1),
  };
  // The tree of states takes far more memory than the table, so the search must not refer to it.
  const endingsByState = states.map(({ endings }) => (endings.length > 0 ? endings : undefined));
  return createSearch(automaton, endingsByState);
}

function createSearch<T>(automaton: Automaton, endingsByState: (Ending<T>[] | undefined)[]): KeywordSearch<T> {
  return (text, onHit) =>
    runAutomaton(automaton, text, (end, state) => {
      const endings = endingsByState[state] as Ending<T>[];
      for (let index = 0; index < endings.length; index++) {
        const { owner, length } = endings[index] as Ending<T>;
        onHit(owner, end - length);
      }
    });
}
