import { type FieldPath, isObject, itemPaths, type JsonObject, textAt, valueAt } from '../../model/json';
import { Alert, EtcdAlarm, EtcdEndpoint, EtcdMember } from '../../model/records';
import type { Kind } from '../../model/ref';
import { fingerprint } from '../fingerprint';
import { typeFields } from '../kind-names';
import type { ReadObject } from '../types';
import { helmRevisionsIn } from './helm-history';

/** For each field of a record, as a dotted path, where the source may have it. */
type Sources = Record<string, string[]>;

const steps = (dotted: string): string[] => dotted.split('.');

function recordAt(
  document: ReadObject,
  at: FieldPath,
  kind: Kind,
  sources: Sources,
  name: (fields: JsonObject) => string,
): ReadObject {
  const entry = valueAt(document.value, at);
  const fields: JsonObject = {};
  const origins = new Map<string | number | undefined, string[]>();
  for (const [target, candidates] of Object.entries(sources)) {
    const origin = candidates.map(steps).find((path) => valueAt(entry, path) !== undefined);
    if (!origin) continue;
    const [key = '', inner] = steps(target);
    const value = valueAt(entry, origin);
    fields[key] = inner ? { [inner]: Array.isArray(value) ? value.join(', ') : value } : value;
    origins.set(key, origin);
  }
  const place = document.locate?.(at);
  return {
    value: { ...typeFields(kind), metadata: { name: name(fields) }, ...fields },
    detail: 'partial',
    line: place?.line ?? document.line,
    endLine: place?.endLine ?? place?.line ?? document.endLine,
    locate: ([key, ...rest]) => {
      const origin = origins.get(key);
      return document.locate?.(origin ? [...at, ...origin, ...(key === 'status' ? [] : rest)] : at);
    },
  };
}

/** The paths of all that `pattern` matches, where '*' stands for each item of a list. */
function pathsOf(root: unknown, pattern: string): FieldPath[] {
  let paths: FieldPath[] = [[]];
  for (const step of pattern ? steps(pattern) : []) {
    paths = paths.flatMap((path) => (step === '*' ? itemPaths(root, path) : [[...path, step]]));
  }
  return paths.filter((path) => isObject(valueAt(root, path)));
}

interface Shape {
  kind: Kind;
  places: string[];
  fits: (entry: unknown) => boolean;
  sources: Sources;
  name: (fields: JsonObject) => string;
}

const has = (entry: unknown, ...path: string[]): boolean => valueAt(entry, path) !== undefined;
const endpointName = (fields: JsonObject): string => String(fields.endpoint);

const SHAPES: Shape[] = [
  {
    kind: Alert,
    places: ['data.groups.*.rules.*.alerts.*', 'data.alerts.*', 'alerts.*', 'data.*', 'items.*', ''],
    fits: (entry) => has(entry, 'labels', 'alertname') || has(entry, 'Labels', 'alertname'),
    sources: {
      labels: ['labels', 'Labels'],
      annotations: ['annotations', 'Annotations'],
      state: ['state', 'State', 'status.state'],
      activeAt: ['activeAt', 'ActiveAt', 'startsAt'],
    },
    name: ({ labels }) => `${textAt(labels, 'alertname')}.${fingerprint(JSON.stringify(labels))}`,
  },
  {
    kind: EtcdEndpoint,
    places: ['items.*', ''],
    fits: (entry) => has(entry, 'endpoint') && has(entry, 'health') && has(entry, 'took'),
    sources: { endpoint: ['endpoint'], health: ['health'], 'status.error': ['error'] },
    name: endpointName,
  },
  {
    kind: EtcdEndpoint,
    places: ['items.*', ''],
    fits: (entry) => has(entry, 'Endpoint') && has(entry, 'Status', 'dbSize'),
    sources: {
      endpoint: ['Endpoint'],
      dbSize: ['Status.dbSize'],
      dbSizeInUse: ['Status.dbSizeInUse'],
      'status.error': ['Status.errors'],
    },
    name: endpointName,
  },
  {
    kind: EtcdMember,
    places: ['members.*'],
    fits: (entry) => has(entry, 'peerURLs'),
    sources: {
      id: ['ID'],
      name: ['name'],
      peerURLs: ['peerURLs'],
      clientURLs: ['clientURLs'],
      isLearner: ['isLearner'],
    },
    name: ({ name, id }) => String(name ?? id),
  },
  {
    kind: EtcdAlarm,
    places: ['alarms.*'],
    fits: (entry) => has(entry, 'memberID') && has(entry, 'alarm'),
    sources: { memberID: ['memberID'], alarm: ['alarm'] },
    name: ({ memberID, alarm }) => `${memberID}.${alarm}`,
  },
];

/** Alertmanager has its own word for firing, and etcd's JSON numbers its alarms. */
function inRecordTerms({ value }: ReadObject): void {
  if (value.state === 'active' || value.state === 'suppressed') value.state = 'firing';
  if (typeof value.alarm === 'number') value.alarm = ['NONE', 'NOSPACE', 'CORRUPT'][value.alarm];
}

/** The records in a reply of Prometheus, Alertmanager or etcdctl, or in a Helm collector's file. */
export function recordsIn(document: ReadObject): ReadObject[] {
  const records = SHAPES.flatMap(({ kind, places, fits, sources, name }) =>
    places
      .flatMap((place) => pathsOf(document.value, place))
      .filter((path) => fits(valueAt(document.value, path)))
      .map((path) => recordAt(document, path, kind, sources, name)),
  );
  records.forEach(inRecordTerms);
  return [...records, ...helmRevisionsIn(document)];
}
