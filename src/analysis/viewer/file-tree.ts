import type { FileStore } from '../../files/store';
import type { FileInfo } from '../../files/types';
import { filterWords } from '../../model/literal';
import { compareNames } from '../queries/sorting';

export interface TreeRow {
  /** A folder's ends in '/', and an archive's in '!/'. */
  path: string;
  /** A folder that holds only another is shown with it: 'a/b'. */
  name: string;
  depth: number;
  /** 'more' stands for the `files` entries of a very long list that are left out. */
  kind: 'folder' | 'archive' | 'file' | 'link' | 'more';
  isOpen: boolean;
  files: number;
  size: number;
}

interface FileMatches {
  files: { path: string; size: number }[];
  total: number;
}

interface Entry {
  path: string;
  file: FileInfo;
}

interface Branch {
  path: string;
  entries: Entry[];
  size: number;
  children?: Branch[];
}

const MOST_CHILDREN = 5000;

const isFolder = ({ path }: Branch): boolean => path.endsWith('/');

/** The files of an analysis as folders. A folder's children are worked out when it is first shown. */
export class FileTree {
  private built?: { root: Branch; count: number };

  constructor(private readonly store: FileStore) {}

  /** `choices` are the folders that the user opened or shut. Another is open if it is the only one near the top. */
  rows(choices: [path: string, isOpen: boolean][]): TreeRow[] {
    const chosen = new Map(choices);
    const rows: TreeRow[] = [];
    const list = (parent: Branch, depth: number): void => {
      const children = childrenOf(parent);
      const isAlone = depth < 3 && children.filter(isFolder).length === 1 && children.length < 8;
      for (const child of children.slice(0, MOST_CHILDREN)) {
        const { path, entries, size } = child;
        const isOpen = isFolder(child) && (chosen.get(path) ?? isAlone);
        const name = path.slice(parent.path.length).replace(/!?\/$/, '');
        rows.push({ path, name, depth, kind: kindOf(child), isOpen, files: entries.length, size });
        if (isOpen) list(child, depth + 1);
      }
      const files = children.length - MOST_CHILDREN;
      if (files > 0)
        rows.push({ path: `${parent.path}/`, name: '', depth, kind: 'more', isOpen: false, files, size: 0 });
    };
    list(this.root, 0);
    return rows;
  }

  /** Files whose path holds every word. Those with more of the words in their own name come first. */
  find(text: string, limit: number): FileMatches {
    const words = filterWords(text);
    const matches = this.root.entries.flatMap(({ path, file: { size } }) => {
      const lower = path.toLowerCase();
      if (!words.every((word) => lower.includes(word))) return [];
      const misses = words.filter((word) => !lower.includes(word, lower.lastIndexOf('/') + 1)).length;
      return [{ path, size, rank: 2 * misses + Number(size === 0) }];
    });
    matches.sort((a, b) => a.rank - b.rank || a.path.length - b.path.length);
    return {
      files: matches.slice(0, limit).map(({ path, size }) => ({ path, size })),
      total: matches.length,
    };
  }

  private get root(): Branch {
    const files = this.store.list();
    if (this.built?.count !== files.length) {
      const entries = [...files.map((file) => ({ path: file.path, file })), ...this.store.links()];
      this.built = { root: { path: '', entries, size: 0 }, count: files.length };
    }
    return this.built.root;
  }
}

function kindOf(branch: Branch): TreeRow['kind'] {
  if (isFolder(branch)) return branch.path.endsWith('!/') ? 'archive' : 'folder';
  return branch.entries[0]?.file.path === branch.path ? 'file' : 'link';
}

function childrenOf(parent: Branch): Branch[] {
  if (parent.children) return parent.children;
  const children = new Map<string, Branch>();
  for (const entry of parent.entries) {
    const path = entry.path.slice(0, entry.path.indexOf('/', parent.path.length) + 1 || undefined);
    const child = children.get(path) ?? { path, entries: [], size: 0 };
    children.set(path, child);
    child.entries.push(entry);
    child.size += entry.file.size;
  }
  return (parent.children = [...children.values()]
    .map(joinedWithOnlyChild)
    .sort((a, b) => Number(isFolder(b)) - Number(isFolder(a)) || compareNames(a.path, b.path)));
}

function joinedWithOnlyChild(branch: Branch): Branch {
  const first = branch.entries[0]?.path ?? '';
  while (kindOf(branch) === 'folder') {
    const deeper = first.slice(0, first.indexOf('/', branch.path.length) + 1);
    if (!deeper || deeper.endsWith('!/') || !branch.entries.every(({ path }) => path.startsWith(deeper)))
      break;
    branch.path = deeper;
  }
  return branch;
}
