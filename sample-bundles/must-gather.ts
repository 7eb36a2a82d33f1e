import { dump } from 'js-yaml';
import { MINUTE } from '../src/model/duration';
import { textAt } from '../src/model/json';
import { groupBy } from '../src/model/multimap';
import { groupOf } from '../src/model/ref';
import { hash } from './hash';
import { type ApiObject, NOW } from './kubernetes-objects';
import { tarGz } from './tar';

export interface LogEntry {
  minutes: number;
  /** 'daemon.go:435] Validated on-disk state' */
  text: string;
  level?: 'I' | 'W' | 'E';
}

export interface Gathered {
  objects: ApiObject[];
  logs: [pod: ApiObject, entries: LogEntry[]][];
  /** By path below the image's folder. */
  files: [path: string, text: string][];
}

/** An entry every `seconds`, from and until so many minutes before the capture. */
export function repeated(
  from: number,
  until: number,
  seconds: number,
  entries: (index: number) => Omit<LogEntry, 'minutes'>[],
): LogEntry[] {
  const count = Math.floor(((from - until) * 60) / seconds);
  return Array.from({ length: count }, (_, index) =>
    entries(index).map((entry, order) => ({ ...entry, minutes: from - (index * seconds + order / 97) / 60 })),
  ).flat();
}

function logLine({ minutes, text, level = 'I' }: LogEntry): string {
  const time = new Date(NOW - minutes * MINUTE).toISOString().slice(0, -1);
  const micros = String(parseInt(hash(time, 4), 16) % 1000).padStart(3, '0');
  const [day, clock] = [time.slice(5, 10).replace('-', ''), time.slice(11)];
  return `${time}${micros}000Z ${level}${day} ${clock}${micros}       1 ${text}\n`;
}

function pathOf({ apiVersion, kind, metadata }: ApiObject): string {
  const folder = `${groupOf(apiVersion) || 'core'}/${kind.toLowerCase()}${kind.endsWith('s') ? '' : 's'}`;
  return metadata.namespace
    ? `namespaces/${metadata.namespace}/${folder}.yaml`
    : `cluster-scoped-resources/${folder}/${metadata.name}.yaml`;
}

const yaml = (value: unknown): string =>
  `---\n${dump(value, { noRefs: true, sortKeys: true, seqNoIndent: true })}`;

const NOTICE = `This must-gather is synthetic. Holdup generated it as a sample: no such cluster exists,
and every name, address and hash in it is invented.
`;

/** Lays objects and logs out as `oc adm must-gather` does, and packs them. */
export function mustGather(name: string, { objects, logs, files }: Gathered): Uint8Array {
  const stamp = (minutes: number): string =>
    `${new Date(NOW - minutes * MINUTE).toISOString().slice(0, 19).replace('T', ' ')}.000000000 +0000 UTC m=+${(2 - minutes) * 60}.051\n`;
  const timestamp = stamp(2) + stamp(0);
  const resources = [...groupBy(objects, pathOf)].flatMap(([path, items]): [string, string][] =>
    items
      .slice(0, 1)
      .map((first) => [
        path,
        yaml(
          first.metadata.namespace
            ? { apiVersion: first.apiVersion, items, kind: `${first.kind}List` }
            : first,
        ),
      ]),
  );
  const podLogs = logs.map(([pod, entries]): [string, string] => {
    const container = textAt(pod, 'spec', 'containers', 0, 'name');
    return [
      `namespaces/${pod.metadata.namespace}/pods/${pod.metadata.name}/${container}/${container}/logs/current.log`,
      entries
        .toSorted((a, b) => b.minutes - a.minutes)
        .map(logLine)
        .join(''),
    ];
  });
  const image = `${name}/quay-io-openshift-release-dev-ocp-v4-0-art-dev-sha256-${hash(name, 64)}`;
  const inImage: [string, string][] = [
    ['timestamp', timestamp],
    ['version', 'openshift/must-gather\nsynthetic\n'],
    ...resources,
    ...podLogs,
    ...files,
  ];
  return tarGz(
    [
      [`${name}/SYNTHETIC.txt`, NOTICE],
      [`${name}/timestamp`, timestamp],
      ...inImage.map(([path, text]): [string, string] => [`${image}/${path}`, text]),
    ],
    NOW,
  );
}
