/** Release 0.2 named a waiver's document in the title of its change. The groups are the source and the document. */
export const OLD_WAIVER_TITLE = /(?<=^\w+ [\da-f]{12} in )(.+?): (.+)(?= (?:to|from|in) the waivers$)/;

/** A change's title as every role may read it. */
export const shownTitle = (title: string): string => title.replace(OLD_WAIVER_TITLE, "$1");

const OLD_WAIVER_LABEL = /\b([\da-f]{12} in (?:(?! the waivers).)+?): .+?(?= (?:to|from|in) the waivers(?:$|: )|$)/g;

/**
 * Release 0.2 also named it in the notes that it added to a discussion. Nothing shows where an id ends in a list of
 * edits, so the rest of that list is left out too.
 */
export const shownNote = (text: string): string => text.replace(OLD_WAIVER_LABEL, "$1");
