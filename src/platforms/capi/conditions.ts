import type { Context, Proof } from '../../diagnosis/context';
import { Condition } from '../../graph/condition';
import type { Resource } from '../../graph/resource';
import {
  drainIncomplete,
  MACHINE_SIGNALS,
  noFreeHost,
  volumeCheckFailed,
  waitingForNode,
  waitingForVolumes,
} from './signals';

/** Each API version keeps the other generation of conditions beside its own. */
const PLACES = ['status.conditions', 'status.v1beta2.conditions', 'status.deprecated.v1beta1.conditions'];

export const conditionsOf = (resource: Resource): Condition[] =>
  PLACES.flatMap((place) => resource.at(place).items.map((field) => new Condition(field)));

export const conditionOf = (resource: Resource, ...types: string[]): Condition | undefined =>
  conditionsOf(resource).find(({ type }) => types.includes(type));

/** Something that is not as it should be, from a condition or from a line that repeats one. */
export interface Complaint {
  type: string;
  reason: string;
  message?: string;
  proof: Proof;
  since?: number;
}

const BAD_WHEN_TRUE = /^(Deleting|Paused|RollingOut|ScalingUp|ScalingDown|Remediating|Updating)$/;

const IMPLIED_REASONS = new Map([
  [waitingForVolumes, 'WaitingForVolumeDetach'],
  [volumeCheckFailed, 'WaitingForVolumeDetach'],
  [drainIncomplete, 'DrainingNode'],
  [waitingForNode, 'NodeProvisioning'],
  [noFreeHost, 'WaitingForHost'],
]);

export function complaintsOf(resource: Resource, context: Context): Complaint[] {
  const conditions = conditionsOf(resource);
  if (conditions.length > 0) {
    return conditions
      .filter(({ type, isTrue }) => BAD_WHEN_TRUE.test(type) === isTrue)
      .map((condition) => {
        const { type, reason = '', message, since } = condition;
        return { type, reason, message, proof: condition, since: since.time };
      });
  }
  return context.signals
    .about(resource, ...MACHINE_SIGNALS)
    .filter((hit) => context.isCurrent(hit))
    .map((hit) => ({
      type: hit.captures.type ?? '',
      reason: hit.captures.reason ?? IMPLIED_REASONS.get(hit.signal) ?? '',
      message: hit.captures.message || undefined,
      proof: hit,
    }));
}
