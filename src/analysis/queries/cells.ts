import type { Context } from '../../diagnosis/context';
import type { Resource } from '../../graph/resource';
import { formatDuration } from '../../model/duration';
import type { Cell } from '../../model/table';
import { ageCell, type CellValue, type Columns, toCell, toned } from '../../platforms/cells';
import { ageOf } from '../../platforms/kubernetes/pods';
import { type Cluster, roleOf } from './cluster';
import { ailmentOf } from './printers';

export function ageColumn(resource: Resource, context: Context): CellValue {
  const created = resource.at('metadata.creationTimestamp');
  const age = created.exists ? undefined : ageOf(resource, context);
  return age === undefined ? ageCell(created, context) : { text: formatDuration(age), order: age };
}

/** A pasted row has the cell itself where it lacks the fields behind it. */
export function cellOf(resource: Resource, heading: string, columns: Columns, context: Context): Cell {
  const cell = toCell(columns[heading]?.(resource, context));
  return cell.text ? cell : toCell(resource.column(heading.toUpperCase()));
}

const ROLE_NAMES = { cause: 'Cause', waiting: 'Waited on', observed: 'Also noticed' };

/** What the diagnosis makes of it. */
export function verdictCell(cluster: Cluster, resource: Resource): Cell {
  const role = roleOf(cluster, resource);
  return toned(role && ROLE_NAMES[role], role === 'cause' ? 'bad' : 'warn');
}

/** What the diagnosis makes of it, and what it says of itself. Empty when neither is of note. */
export function stateCell(
  cluster: Cluster,
  resource: Resource,
  verdict = verdictCell(cluster, resource),
): Cell {
  const ailment = ailmentOf(resource);
  const text = [verdict.text, ailment, !resource.isCollected && 'Not collected'].filter(Boolean).join(' · ');
  return toned(text, verdict.tone ?? (ailment ? 'warn' : 'neutral'));
}
