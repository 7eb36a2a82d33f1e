import { kindNamed } from '../../kind-names';
import { type BlockReader, endsOutput } from '../block';
import { Draft } from '../draft';
import { placeOf } from '../lines';

const STATE = String.raw`(?:\s+(?<status>True|False|Unknown)(?:\s+(?<severity>Info|Warning|Error))?(?:\s+(?<reason>[A-Z]\w+(?: @ \S+)?))?\s+(?<since>(?:\d+[smhdy]){1,2})(?:\s+(?<message>.+))?)`;
const BRANCH = String.raw`^[\s\u2502|]*(?:[\u251c\u2514]\u2500+|(?=(?:!! DELETED !! )?Cluster/))`;
const OBJECT = new RegExp(
  String.raw`${BRANCH}(?<deleted>!! DELETED !! )?(?:\w+ - )?(?<kind>[A-Z]\w+)/(?<name>[a-z0-9]\S*)${STATE}?$`,
);
const CONDITION = new RegExp(String.raw`${BRANCH}(?<type>[A-Z]\w+)${STATE}$`);

/** `clusterctl describe cluster` draws objects as a tree, each with its Ready condition and perhaps its others. */
export const readClusterTree: BlockReader = ({ lines, hint }, start) => {
  if (!OBJECT.test(lines[start]?.text ?? '')) return undefined;
  const drafts: Draft[] = [];
  const leftOver: number[] = [];
  let [end, current]: [number, Draft | undefined] = [start, undefined];
  for (let line = lines[end]; line && !endsOutput(line); line = lines[++end]) {
    if (end > start && !line.hasBorder && !/[\u2502\u251c\u2514]/.test(line.text)) break;
    const object = OBJECT.exec(line.text)?.groups;
    const parts = object ?? CONDITION.exec(line.text)?.groups;
    const kind = object?.kind ? kindNamed(object.kind) : undefined;
    if (object || (!parts && /\w/.test(line.text))) current = kind && new Draft(kind, placeOf(line));
    if (object && current) {
      drafts.push(current);
      current.set('metadata.name', object.name);
      current.set('columns.SINCE', object.since);
      current.set('metadata.namespace', hint.namespace);
      current.set('metadata.deletionTimestamp', object.deleted && 'unknown');
    }
    const { type = 'Ready', status, severity, reason, message } = parts ?? {};
    if (status) current?.add('status.conditions', { type, status, severity, reason, message }, placeOf(line));
    if (!parts || !current) leftOver.push(end);
  }
  return { objects: drafts.map((draft) => draft.finish()), end, leftOver };
};
