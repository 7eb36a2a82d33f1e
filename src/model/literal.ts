export const escapeForPattern = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');

/** Finds every occurrence of a text, in any case. */
export const literalPattern = (text: string): RegExp => new RegExp(escapeForPattern(text), 'gi');

/** The words that were typed into a filter, in lower case. */
export const filterWords = (text = ''): string[] => text.toLowerCase().split(/\s+/).filter(Boolean);
