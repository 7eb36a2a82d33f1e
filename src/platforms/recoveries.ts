import type { Context } from '../diagnosis/context';
import { type Hit, unrecovered } from '../diagnosis/signals/signal';
import { KubeEvent } from '../graph/events';

/** Pasted events have ages in place of times. */
const ageOfEvent = ({ from, field }: Hit): number =>
  (from === 'event' && field ? new KubeEvent(field.resource).age : undefined) ?? NaN;

/** The events of one `describe` are all about the object that it shows. */
const isSamePlace = (hit: Hit, other: Hit): boolean =>
  hit.from === 'event' && hit.resource === other.resource;

const isOfSame = (hit: Hit, other: Hit): boolean =>
  (!hit.node || !other.node || hit.node === other.node) &&
  hit.about.every(
    (subject) =>
      !subject.isNamed ||
      other.about.some(
        (one) => one === subject || (!one.isNamed && one.kind === subject.kind && isSamePlace(hit, other)),
      ),
  );

/** The hit is current, and nothing that its signal is `undoneBy` has been said of the same object since. */
export function stillHolds(hit: Hit, context: Context, minutes?: number): boolean {
  const recoveries = (hit.signal.undoneBy ?? [])
    .flatMap((signal) => context.signals.all(signal))
    .filter((recovery) => isOfSame(hit, recovery));
  return (
    context.isCurrent(hit, minutes) &&
    unrecovered([hit], recoveries).length > 0 &&
    !recoveries.some((recovery) => ageOfEvent(recovery) < ageOfEvent(hit))
  );
}
