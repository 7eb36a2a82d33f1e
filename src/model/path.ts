export const fileName = (path: string): string => path.slice(path.lastIndexOf('/') + 1);

/** The last name in a path. A folder's path may end in a slash. */
export const baseName = (path: string): string => fileName(path.replace(/\/$/, ''));

/** Dropped by itself, not inside a folder or an archive. */
export const isDroppedAlone = (path: string): boolean => !path.includes('/');
