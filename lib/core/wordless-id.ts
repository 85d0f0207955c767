/** Ids that cannot reveal a title: numbers and hashes, alone or after a reader's fixed prefix. */
export const WORDLESS_ID = /^(?:(?:(?:issues|pull|discussions|thread)\/)?[\d.-]+|[\da-f-]{24,})$/i;
