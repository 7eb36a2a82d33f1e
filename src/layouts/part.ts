import type { Kind } from '../model/ref';
import type { Missing, Problem } from '../model/report';
import type { Listing } from '../readers/types';
import type { ClusterInput, CollectorError, Log, ReadFile, Sighting } from './types';

/** A bundle or one loose file: something that comes from one cluster at one time. */
export interface Part {
  path: string;
  name?: string;
  /** Empty for a loose file. */
  layouts: string[];
  seenAt?: number;
  identity?: Record<string, string>;
  sightings: Sighting[];
  logs: Log[];
  listings: Listing[];
  isListed?(kind: Kind, namespace?: string): boolean;
  collectorErrors: CollectorError[];
  gaps: Missing[];
  installConfigs?: ClusterInput['installConfigs'];
  problems: Problem[];
  isCut: boolean;
}

export const emptyPart = (path: string): Part => ({
  path,
  layouts: [],
  sightings: [],
  logs: [],
  listings: [],
  collectorErrors: [],
  gaps: [],
  problems: [],
  isCut: false,
});

export const problemsOf = ({ info, problems }: ReadFile): Problem[] =>
  problems.map((message) => ({ path: info.path, message }));
