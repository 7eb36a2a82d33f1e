import { ClusterOperator, ClusterVersion } from '../../../model/openshift-kinds';
import type { BlockReader } from '../block';
import { fillVersions } from '../cluster-version';
import { Draft } from '../draft';
import { placeOf } from '../lines';

const OPERATOR =
  /^\s*clusteroperator\/([a-z][\w-]*) is (not available|degraded|not upgradeable|progressing)(?::| because|(?= \()) ?(.*)/;
/** Each controller of an operator has a line of its own in the message. */
const GOES_ON = /^\s*[A-Z]\w*(?:Degraded|Available|Progressing|Upgradeable): /;

const CONDITIONS: Partial<Record<string, { type: string; status: string }>> = {
  'not available': { type: 'Available', status: 'False' },
  degraded: { type: 'Degraded', status: 'True' },
  'not upgradeable': { type: 'Upgradeable', status: 'False' },
  progressing: { type: 'Progressing', status: 'True' },
};

/** `oc adm must-gather` prints the gravest condition of each operator that has one, and asks people to send that. */
export const readGatherSummary: BlockReader = ({ lines }, start) => {
  const first = lines[start];
  const [, name, state = '', words = ''] = OPERATOR.exec(first?.text ?? '') ?? [];
  if (!first || !name) return undefined;
  let end = start + 1;
  while (GOES_ON.test(lines[end]?.text ?? '')) end++;
  const whole = [words, ...lines.slice(start + 1, end).map(({ text }) => text.trim())].join('\n');
  // An unavailable one has that message in brackets, and then the message of Degraded, even if that is false.
  const message = whole.replace(/^\((.*)\) because(.*)/s, (_, own: string, other: string) =>
    /^\s*$|All is well|Degraded: (?:All |No unhealthy)/.test(other) ? own : `${own}\n${other.trim()}`,
  );
  const place = placeOf(first, lines[end - 1]);
  const draft = new Draft(ClusterOperator, place);
  draft.set('metadata.name', name);
  draft.add('status.conditions', { ...CONDITIONS[state], message }, place);
  return { objects: [draft.finish()], end };
};

const UPDATING =
  /^\s*ClusterVersion: Updating to "[^"]+" from "([^"]+)" for (\d+|About an?|Less than a) (second|minute|hour|day|week|month|year)s?: (.*)/;
const SECONDS: Partial<Record<string, number>> = {
  minute: 60,
  hour: 3600,
  day: 86_400,
  week: 7 * 86_400,
  month: 30 * 86_400,
  year: 365 * 86_400,
};

/** The same summary's line on a running update tells what the ClusterVersion's row does. */
export const readGatheredVersion: BlockReader = ({ lines }, start) => {
  const line = lines[start];
  const [, from, count = '', unit = '', message = ''] = UPDATING.exec(line?.text ?? '') ?? [];
  if (!line || !from) return undefined;
  const draft = new Draft(ClusterVersion, placeOf(line));
  draft.set('metadata.name', 'version');
  draft.add('status.conditions', { type: 'Progressing', status: 'True', message });
  fillVersions(draft, message, from);
  draft.set('columns.SINCE', `${(parseInt(count) || 1) * (SECONDS[unit] ?? 1)}s`);
  return { objects: [draft.finish()], end: start + 1 };
};
