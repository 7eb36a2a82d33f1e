import type { Context } from '../../../diagnosis/context';
import type { Step, Wait, WaitSource } from '../../../diagnosis/wait';
import { APIService, Namespace, ResourceQuota, Service } from '../../../model/kinds';
import { uniqueBy } from '../../../model/multimap';
import { refTo } from '../../../model/ref';
import { type Complaint, complaintsAt } from '../complaints';
import { RemovedApi, Webhook } from '../kinds';
import { removalOf } from '../removed-apis';
import {
  apiServiceNamed,
  conversionFailed,
  discoveryFailed,
  kindNotServed,
  listNotServed,
  namespaceTerminating,
  quotaRefusal,
  webhookFailed,
} from '../signals';
import { serviceAt, WEBHOOK_KINDS, webhookNamed } from '../webhooks';
import { waitOnService } from './readiness';

type Target = Pick<Wait, 'on' | 'why'> & { until?: string };

function targetOf(
  { signal, captures }: Complaint,
  { on: subject }: Step,
  { graph }: Context,
): Target | undefined {
  if (signal === webhookFailed || signal === conversionFailed) {
    const on =
      webhookNamed(captures.webhook, graph)?.resource ?? graph.mention(refTo(Webhook, captures.webhook));
    const name =
      signal === webhookFailed
        ? `webhook ${captures.webhook}`
        : `the conversion webhook for ${captures.webhook}`;
    return { on, why: `The API server cannot call ${name}, and refuses what needs it.` };
  }
  if (signal === quotaRefusal) {
    const on = graph.mention(refTo(ResourceQuota, captures.quota, subject.namespace));
    return { on, why: `${on.title} refuses what must be created.` };
  }
  if (signal === discoveryFailed) {
    const on = graph.mention(apiServiceNamed(captures));
    return on.condition('Available')?.isTrue
      ? undefined
      : { on, why: `API discovery fails because ${on.phrase} does not answer.` };
  }
  if (signal === namespaceTerminating) {
    const on = graph.mention(refTo(Namespace, captures.namespace));
    return {
      on,
      until: 'deletion',
      why: `${on.title} is stuck terminating, so nothing can be created in it.`,
    };
  }
  // The kinds of an aggregated API drop out of discovery while it is down.
  const [group, version] = captures.version?.split('/') ?? [];
  const api = graph.get(APIService, apiServiceNamed({ group, version }).name);
  if (api?.condition('Available')?.isTrue === false)
    return { on: api, why: `${api.title}, which serves ${captures.kind}, is unavailable.` };
  const on =
    removalOf(captures.version, captures.kind) &&
    graph.mention(refTo(RemovedApi, `${captures.version} ${captures.kind}`));
  return on && { on, why: `The server no longer serves ${on.name}.` };
}

const REFUSALS = [
  webhookFailed,
  conversionFailed,
  quotaRefusal,
  discoveryFailed,
  namespaceTerminating,
  kindNotServed,
  listNotServed,
];

/** Whatever an object is, an error from the API server in its words names what it waits on. */
function refusalWaits(step: Step, context: Context): Wait[] {
  if (step.on.is(...WEBHOOK_KINDS, ResourceQuota, APIService, RemovedApi)) return [];
  const waits = complaintsAt(step, context, ...REFUSALS).flatMap((complaint) => {
    const target = targetOf(complaint, step, context);
    return target
      ? [{ until: 'ready', ...target, message: complaint.text, evidence: complaint.evidence }]
      : [];
  });
  return uniqueBy(waits, ({ on }) => on).filter(({ on }) => on !== step.on);
}

/** The failed call that a step on a webhook is about, with the Service behind it. */
export function failedCall(step: Step, context: Context): { calls: Complaint[]; service?: Wait['on'] } {
  const calls = complaintsAt(step, context, webhookFailed, conversionFailed);
  const { webhook, service, namespace } = calls[0]?.captures ?? {};
  // Where no call is on record, the configuration itself was reached.
  const asked = webhook
    ? webhookNamed(webhook, context.graph)
    : step.on.at('webhooks').items.find((one) => step.why.includes(` ${one.at('name').text} `));
  const configured = serviceAt(asked?.at('clientConfig.service'), context);
  return {
    calls,
    service: configured ?? (service ? context.graph.mention(refTo(Service, service, namespace)) : undefined),
  };
}

export const refusalWaitSources: WaitSource[] = [
  { waitsOn: (_, context, step) => refusalWaits(step, context) },
  {
    kinds: WEBHOOK_KINDS,
    waitsOn: (_, context, step) => waitOnService(failedCall(step, context).service, context),
  },
];
