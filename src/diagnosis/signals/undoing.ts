import { KubeEvent } from '../../graph/events';
import { type Hit, type Signals, unrecovered } from './signal';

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

/** Whether something that the hit's signal is `undoneBy` has been said of the same thing since. */
export function isUndoneBySignal(hit: Hit, signals: Signals): boolean {
  const recoveries = (hit.signal.undoneBy ?? []).flatMap((signal) =>
    signals.all(signal).filter((recovery) => (signal.isOfSame ?? isOfSame)(hit, recovery)),
  );
  return (
    unrecovered([hit], recoveries).length === 0 ||
    recoveries.some((recovery) => ageOfEvent(recovery) < ageOfEvent(hit))
  );
}
