import type { FileId, FileInfo } from '../files/types';
import type { JsonObject } from '../model/json';
import type { Kind } from '../model/ref';
import type { Missing, Problem } from '../model/report';
import type { ReadObject, Reading, Section } from '../readers/types';

/** What the pass got from one text file, knowing no layout. A plain log has one section and no objects. */
export interface ReadFile extends Reading {
  info: FileInfo;
  /** The last few hundred bytes of its last lines, from which a log's end time is read. */
  lastLines: string[];
}

export interface Origin {
  file: FileId;
  path: string;
  /** Outside any collector's bundle: somebody chose to send this. */
  isLoose: boolean;
  /** Until when its state is known to have lasted: the capture time or, if loose, the newest time in its file. */
  seenAt?: number;
  /** A loose file whose `seenAt` is what `date` printed in it, so that its states are also known to be no older. */
  hasClock?: boolean;
}

/** One place where an object was seen. Its value has `kind`, `metadata.name` and, but for core kinds, `apiVersion`. */
export interface Sighting extends Origin {
  object: ReadObject;
  /** Undoes what the collector did to the text. `object` has had it; apply it to what is parsed again. */
  repair?: (value: JsonObject) => JsonObject;
}

export interface Log extends Origin, Section {
  /** The section of the file's reading that this gives a meaning to. */
  section: Section;
  isNewestFirst?: boolean;
  /** Of an excerpt: the path of the whole log. */
  source?: string;
  /** Of an excerpt: how many lines a run had in the whole log, by its first and last line here ('2-9'). */
  counts?: Partial<Record<string, number>>;
}

export interface CollectorError {
  file: FileId;
  line: number;
  message: string;
}

/** The files of one cluster, with their meaning. */
export interface ClusterInput {
  name?: string;
  id?: string;
  /** Empty when there are only loose files and pastes. */
  layouts: string[];
  capturedAt?: number;
  sightings: Sighting[];
  logs: Log[];
  /** Whether every object of this kind was collected, so that none found means none exist. No namespace means all. */
  isListed(kind: Kind, namespace?: string): boolean;
  /** What the collector itself says that it failed to get. */
  collectorErrors: CollectorError[];
  /** What this layout should hold and does not. */
  gaps: Missing[];
  /** Each Harvester node's /oem/harvester.config. It holds secrets, so only the keys under `install` are kept. */
  installConfigs?: { node: string; keys: string[] }[];
}

export interface Arrangement {
  clusters: ClusterInput[];
  /** The readers' problems, without those of files that turned out to be logs or no resources. */
  problems: Problem[];
  partial: boolean;
}
