import type { Ref } from './ref';

// Programs and saved reports rely on these names. Fields may be added, never renamed or removed.

export const SCHEMA_VERSION = 1;

export interface Report {
  schemaVersion: typeof SCHEMA_VERSION;
  /** Host names, domains, addresses and cluster ids were replaced. */
  anonymized?: true;
  input: { files: number; bytes: number; partial: boolean; problems: Problem[] };
  /** Most in trouble first. */
  clusters: ClusterReport[];
}

export interface Problem {
  path: string;
  message: string;
}

export interface ClusterReport {
  name?: string;
  /** The cluster's own id, where the input has one. */
  id?: string;
  platform: string;
  /** 'OpenShift' */
  platformTitle?: string;
  layouts: string[];
  capturedAt?: string;
  /** Distinct objects read, without those that are only named. */
  objects: number;
  /** The one most in trouble. */
  upgrade: Upgrade;
  otherUpgrades: Upgrade[];
  /** Of all its upgrades, best first. */
  causes: Finding[];
  observations: Finding[];
  dismissed: Dismissal[];
  missing: Missing[];
  readiness: Readiness;
  /** Nodes, operators and the like in a few words each, so that two reports can be compared. */
  components: Component[];
}

export type Status = 'stuck' | 'failed' | 'blocked' | 'progressing' | 'none' | 'unknown';

export const isHeldUp = (status: Status): boolean => ['stuck', 'failed', 'blocked'].includes(status);

export interface Upgrade {
  status: Status;
  /** One sentence that says why the status is what it is. */
  summary: string;
  subject?: Ref;
  from?: string;
  to?: string;
  /** Lower case, to follow "while": 'updating workers'. */
  phase?: string;
  phases?: Phase[];
  startedAt?: string;
  lastProgressAt?: string;
  evidence?: Evidence[];
}

export interface Phase {
  name: string;
  /** `active` is the step being worked on or, in an upgrade that is held up, the one that holds it. */
  state: 'done' | 'active' | 'pending' | 'unknown';
  done?: number;
  total?: number;
}

export type Confidence = 'confirmed' | 'likely' | 'possible';

export interface Finding {
  rule: string;
  /** One line that names the culprit. */
  title: string;
  explanation: string;
  confidence: Confidence;
  subject?: Ref;
  /** Further objects with the same cause. */
  alsoAffects?: Ref[];
  /** From the upgrade down to the subject. */
  chain: ChainLink[];
  /** Decisive lines first. */
  evidence: Evidence[];
  remedies: Remedy[];
  /** Upstream bugs and documents. They come from rules, never from a bundle. */
  links?: string[];
}

export const culpritsOf = ({ subject, alsoAffects = [] }: Finding): Ref[] =>
  subject ? [subject, ...alsoAffects] : alsoAffects;

export interface ChainLink {
  subject: Ref;
  why: string;
  evidence: Evidence[];
  /** Set when the input names the object without holding it. */
  notCollected?: true;
}

export interface Remedy {
  risk: 'read-only' | 'safe' | 'disruptive';
  text: string;
  command?: string;
}

export interface Evidence {
  /** Starts with the dropped file's or folder's name; '!/' enters an archive. */
  path: string;
  /** From 1, in the file as stored, after gunzip. */
  line: number;
  endLine?: number;
  /** From 1. Given for very long lines. */
  column?: number;
  /** Copied exactly, at most 500 characters, but for credentials, which become [redacted]. */
  excerpt: string;
  /** A log message that occurs more than once. The cited line is its last. */
  repeats?: { count: number; firstLine: number; firstAt?: string; lastAt?: string };
}

export interface Dismissal {
  title: string;
  reason: string;
  evidence: Evidence[];
}

export interface Missing {
  what: string;
  why: string;
  command?: string;
}

export interface Readiness {
  /** The version that the checks were made for. */
  target?: string;
  checks: ReadinessResult[];
}

export interface ReadinessResult {
  id: string;
  title: string;
  result: 'passed' | 'failed' | 'not-checked';
  detail: string;
  evidence: Evidence[];
  command?: string;
}

export interface Component {
  subject: Ref;
  version?: string;
  state: string;
}
