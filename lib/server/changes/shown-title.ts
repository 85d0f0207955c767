/** Release 0.2 named a waiver's document in the title of its change. The groups are the source and the document. */
export const OLD_WAIVER_TITLE = /(?<=^\w+ [\da-f]{12} in )(.+?): (.+)(?= (?:to|from|in) the waivers$)/;

/** A change's title as every role may read it. */
export const shownTitle = (title: string): string => title.replace(OLD_WAIVER_TITLE, "$1");
