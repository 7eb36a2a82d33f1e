import type { Files } from '../files/types';
import { append } from '../model/multimap';
import { LAYOUTS } from './collectors';
import type { Layout } from './layout';
import { pathEnding, plainPath, wholePath } from './path-pattern';
import { Root } from './root';
import type { ReadFile } from './types';

export interface Bundle {
  layout: Layout;
  root: Root;
}

type Entry = [path: string, file: ReadFile];

/** 'a/b/c' gives 'a/b/', 'a/' and ''. */
function foldersAbove(path: string): string[] {
  const folders: string[] = [];
  for (let end = path.length; end > 0;) {
    end = end > 1 ? path.lastIndexOf('/', end - 2) + 1 : 0;
    folders.push(path.slice(0, end));
  }
  return folders;
}

/** The layouts whose marker each folder has, most specific first. */
function markedFolders(entries: Entry[]): Map<string, Layout[]> {
  const marked = new Map<string, Layout[]>();
  const paths = entries.map(([path]) => `/${path}`);
  for (const layout of LAYOUTS) {
    const marker = pathEnding(layout.marker);
    const folders = new Set<string>();
    for (const path of paths) {
      const index = path.search(marker);
      if (index >= 0) folders.add(path.slice(1, index + 1));
    }
    for (const folder of folders) append(marked, folder, layout);
  }
  return marked;
}

/** What each marked folder holds, at any depth and by its path from there. */
function entriesBelow(entries: Entry[], marked: Map<string, Layout[]>): Map<string, Entry[]> {
  const below = new Map<string, Entry[]>();
  // Going by lengths saves hashing every folder of every path.
  const lengths = new Set([...marked.keys()].map(({ length }) => length));
  for (const [path, file] of entries) {
    for (const length of lengths) {
      if (length > 0 && path[length - 1] !== '/') continue;
      const folder = path.slice(0, length);
      if (marked.has(folder)) append(below, folder, [path.slice(length), file]);
    }
  }
  return below;
}

/** Finds the bundles of a drop at any depth. Each file goes to the nearest root above it, or is loose. */
export function findBundles(
  read: ReadFile[],
  files: Files,
  isPartial: boolean,
): { bundles: Bundle[]; loose: ReadFile[] } {
  const entries = read.map((file): Entry => [plainPath(file.info.path), file]);
  const rootAt = (folder: string, below: Entry[] = []): Root =>
    new Root(folder, new Map(below), files, isPartial || below.some(([, file]) => file.info.isCut));

  const marked = markedFolders(entries);
  const candidates = entriesBelow(entries, marked);
  const layouts = new Map<string, Layout>();
  const isKept = (folder: string): boolean =>
    foldersAbove(folder).some((above) => {
      const keeps = layouts.get(above)?.keeps;
      return keeps !== undefined && wholePath(keeps).test(folder.slice(above.length));
    });
  for (const [folder, possible] of [...marked].sort(([a], [b]) => a.length - b.length)) {
    if (isKept(folder)) continue;
    const root = rootAt(folder, candidates.get(folder));
    const layout = possible.find((candidate) => candidate.confirm?.(root) ?? true);
    if (layout) layouts.set(folder, layout);
  }

  // Outer roots come first, so the nearest has the last word.
  const owners = new Map<ReadFile, string>();
  for (const folder of layouts.keys()) {
    for (const [, file] of candidates.get(folder) ?? []) owners.set(file, folder);
  }
  const ownedBy = (folder: string): Entry[] | undefined =>
    candidates.get(folder)?.filter(([, file]) => owners.get(file) === folder);
  return {
    bundles: [...layouts].map(([folder, layout]) => ({ layout, root: rootAt(folder, ownedBy(folder)) })),
    loose: read.filter((file) => !owners.has(file)),
  };
}
