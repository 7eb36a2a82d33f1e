import { type JsonObject, textAt } from '../model/json';
import { Namespace, Service } from '../model/kinds';
import { ClusterVersion, Infrastructure } from '../model/openshift-kinds';
import type { Kind } from '../model/ref';
import { isOfKind, nameOf } from './objects';
import type { Part } from './part';
import type { Sighting } from './types';

/** Values that one cluster keeps for life and no other has, by where they are from. */
export type Identity = Map<string, string>;

/** An id that was blanked or replaced before sharing proves nothing. */
const UUID = /^(?!(.)(\1|-)*$)[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/;

export const CLUSTER_ID = 'cluster id';
export const SYSTEM_NAMESPACE = 'kube-system uid';

function find(sightings: Sighting[], kind: Kind, name: string): JsonObject[] {
  return sightings
    .filter(({ object: { value } }) => isOfKind(value, kind) && nameOf(value) === name)
    .map(({ object }) => object.value);
}

export function identityOf({ sightings, identity }: Part): Identity {
  const uid = (value: JsonObject): string | undefined => textAt(value, 'metadata', 'uid');
  const apiServices = find(sightings, Service, 'kubernetes').filter(
    (service) => textAt(service, 'metadata', 'namespace') === 'default',
  );
  const candidates = {
    [CLUSTER_ID]: find(sightings, ClusterVersion, 'version').map((value) =>
      textAt(value, 'spec', 'clusterID'),
    ),
    [SYSTEM_NAMESPACE]: find(sightings, Namespace, 'kube-system').map(uid),
    'default uid': find(sightings, Namespace, 'default').map(uid),
    'API service uid': apiServices.map(uid),
  };
  const found: Identity = new Map(Object.entries(identity ?? {}));
  for (const [key, values] of Object.entries(candidates)) {
    const id = values.find((value) => value !== undefined && UUID.test(value));
    if (id) found.set(key, id);
  }
  return found;
}

export const conflicts = (a: Identity, b: Identity): boolean =>
  [...a].some(([key, value]) => b.has(key) && b.get(key) !== value);

export const agrees = (a: Identity, b: Identity): boolean =>
  [...a].some(([key, value]) => b.get(key) === value);

/** OpenShift adds five random characters to the name that the installer was given. */
export function clusterNameOf(sightings: Sighting[]): string | undefined {
  const [infrastructure] = find(sightings, Infrastructure, 'cluster');
  const name = textAt(infrastructure, 'status', 'infrastructureName')?.replace(/-[a-z0-9]{5}$/, '');
  // Insights blanks it.
  return name && /[^x]/.test(name) ? name : undefined;
}
