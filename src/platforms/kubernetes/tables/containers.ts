import type { Context } from '../../../diagnosis/context';
import { withShortDigests } from '../../../diagnosis/prose';
import type { Field } from '../../../graph/field';
import type { Resource } from '../../../graph/resource';
import type { Cell, Table } from '../../../model/table';
import { ageCell, type Columns, tableOf, toned } from '../../cells';
import { containerStatuses } from '../pods';

/** 'OOMKilled, exit code 137' */
export const describeEnd = (ended: Field): string =>
  [ended.at('reason').text, ended.at('exitCode').exists && `exit code ${ended.at('exitCode').text}`]
    .filter(Boolean)
    .join(', ');

function stateCell(status: Field): Cell {
  const [waiting, ended] = [status.at('state.waiting'), status.at('state.terminated')];
  if (waiting.exists) return toned(waiting.at('reason').text ?? 'Waiting', 'warn');
  if (ended.exists) return toned(describeEnd(ended), ended.at('exitCode').number ? 'bad' : 'neutral');
  if (!status.at('state.running').exists) return { text: '' };
  return status.at('ready').isFalse ? toned('Running, not ready', 'warn') : toned('Running', 'good');
}

const columns: Columns<Field> = {
  Container: (status) =>
    `${status.at('name').text}${status.path.includes('initContainerStatuses') ? ' (init)' : ''}`,
  State: stateCell,
  For: (status, context) =>
    ageCell(status.at('state.running.startedAt').or(status.at('state.terminated.finishedAt')), context),
  Restarts: (status) => status.at('restartCount'),
  'Last run': (status) => describeEnd(status.at('lastState.terminated')),
  Image: (status) => withShortDigests(status.at('image').text ?? ''),
  Message: (status) => status.at('state.waiting.message').or(status.at('state.terminated.message')),
};

export const containerTable = (pod: Resource, context: Context): Table =>
  tableOf('Containers', containerStatuses(pod), columns, context);
