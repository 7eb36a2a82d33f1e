import type { Context } from '../../diagnosis/context';
import type { FoundUpgrade, Platform } from '../../diagnosis/platform';
import type { Step, Wait } from '../../diagnosis/wait';
import type { Resource } from '../../graph/resource';
import { Node, Pod } from '../../model/kinds';
import { refTo } from '../../model/ref';
import {
  lastValidation,
  reasonsOf,
  RollingUpdate,
  validated,
  validationFailed,
  validationRow,
} from './validation';

function upgrades(context: Context): FoundUpgrade[] {
  const hit = lastValidation(context);
  if (!hit) return [];
  const subject = context.graph.mention(refTo(RollingUpdate, 'kops'));
  const why = 'kops replaces no further instance until the cluster validates.';
  return [
    {
      subject,
      status: 'stuck',
      summary: why,
      evidence: [hit],
      waits: [{ on: subject, until: 'ready', why, message: reasonsOf(hit), evidence: [hit] }],
      phase: 'validating the cluster',
    },
  ];
}

function namedObjects(_: Resource, { graph }: Context, { message = '', evidence }: Step): Wait[] {
  return [...message.matchAll(/\b(pod|node|master) "([^"]+)"/g)].flatMap(([, noun, name]) => {
    const on = graph.get(noun === 'pod' ? Pod : Node, name);
    return on ? [{ on, until: 'ready', why: `${on.title} fails the validation of kops.`, evidence }] : [];
  });
}

const kops: Platform = {
  id: 'kops',
  signals: [validationFailed, validationRow, validated],
  upgrades,
  waits: [{ kinds: [RollingUpdate], waitsOn: namedObjects }],
};

export default kops;
