import type { JsonObject } from '../model/json';
import type { Kind } from '../model/ref';
import type { Missing } from '../model/report';
import type { Speaker } from '../readers/types';
import type { KnownPods } from './known-pods';
import { type Parts, wholePath } from './path-pattern';
import type { Root } from './root';
import type { ClusterInput, CollectorError, Sighting } from './types';

/** What one collector writes. */
export interface Layout {
  id: string;
  /** A file that only this collector writes, as a path pattern. The folder above the match is a root. */
  marker: string;
  /** Further proof, for a marker that other collectors share. */
  confirm?(root: Root): boolean;
  /** Paths below the root that are its own even if they look like another bundle. */
  keeps?: string;
  /** The first route that matches gives a file its meaning. */
  routes: Route[];
  /** Undoes what the collector did to objects. It leaves its argument as it was. */
  repair?(value: JsonObject): JsonObject;
  facts?(root: Root, sightings: Sighting[]): Promise<RootFacts>;
}

interface RootFacts {
  /** More exact names than the layout's id. */
  layouts?: string[];
  startedAt?: number;
  capturedAt?: number;
  /** Values that differ between clusters, besides those that their objects hold. */
  identity?: Record<string, string>;
  collectorErrors?: CollectorError[];
  gaps?: Missing[];
  installConfigs?: ClusterInput['installConfigs'];
  /** The collector stopped early. */
  isInterrupted?: boolean;
  /** Kinds that were collected in full although no file lists them. */
  isListed?(kind: Kind, namespace?: string): boolean;
}

export interface Resources {
  /** For objects that do not give their own. */
  kind?: Kind;
  namespace?: string;
  /** The file has every object of its kind in its namespace or, without one, in the cluster. */
  isList?: boolean;
  /** The file is a list of items without metadata, which are numbered after this. */
  namePrefix?: string;
}

export interface LogDetails extends Speaker {
  isNewestFirst?: boolean;
}

export type Meaning =
  { is: 'ignored' } | ({ is: 'resources' } & Resources) | { is: 'log'; details(pods: KnownPods): LogDetails };

type Route = (path: string, root: Root) => Meaning | undefined;

function route(pattern: string, meaningOf: (parts: Parts, root: Root) => Meaning): Route {
  const expression = wholePath(pattern);
  return (path, root) => {
    const match = expression.exec(path);
    return match ? meaningOf(match.groups ?? {}, root) : undefined;
  };
}

/** Neither objects nor logs: discovery data, node configuration, copies. They can still be viewed. */
export const ignored = (...patterns: string[]): Route => route(patterns.join('|'), () => ({ is: 'ignored' }));

export const resources = (pattern: string, describe: (parts: Parts) => Resources = () => ({})): Route =>
  route(pattern, (parts) => ({ is: 'resources', namespace: parts.namespace, ...describe(parts) }));

/** The parts `namespace`, `pod`, `container`, `node`, `unit`, `previous` and `rotated` say whose log it is. */
export const log = (
  pattern: string,
  describe?: (parts: Parts, root: Root, pods: KnownPods) => LogDetails,
): Route =>
  route(pattern, (parts, root) => {
    const { namespace, pod, container, node, unit } = parts;
    const [isPrevious, isRotated] = [parts.previous, parts.rotated].map((part) => (part ? true : undefined));
    const named = { namespace, pod, container, node, unit, isPrevious, isRotated };
    return { is: 'log', details: (pods) => ({ ...named, ...describe?.(parts, root, pods) }) };
  });
