import { type Captures, defineSignal } from '../../../diagnosis/signals/signal';
import { APIService, ResourceQuota } from '../../../model/kinds';
import { type Ref, refTo } from '../../../model/ref';
import { RemovedApi, Webhook } from '../kinds';
import { requester } from './subjects';

export const webhookFailed = defineSignal({
  literal: ['failed calling webhook', 'failed calling admission webhook'],
  pattern:
    /(?<![Ff]ailing open.{0,200})failed calling (?:admission )?webhook "(?<webhook>[^"]+)"(?:.{0,80}?https:\/\/(?<service>[\w-]+)\.(?<namespace>[\w-]+)\.svc)?/,
  about: ({ webhook }) => refTo(Webhook, webhook),
  role: 'fault',
});

/** The server logs the failed call on a line of its own too. */
export const webhookFailedOpen = defineSignal({
  literal: 'webhook, failing open ',
  pattern: /failing open (?<webhook>[\w.-]+):/,
});

export const conversionFailed = defineSignal({
  literal: 'conversion webhook for',
  pattern:
    /conversion webhook for (?<webhook>[\w./-]+, Kind=\w+)(?: failed|$)(?:.{0,80}?https:\/\/(?<service>[\w-]+)\.(?<namespace>[\w-]+)\.svc)?/,
  about: ({ webhook }) => refTo(Webhook, webhook),
  role: 'fault',
});

export const admissionDenied = defineSignal({
  literal: ['denied the request', 'denied request', 'violates PodSecurity'],
  pattern:
    /admission webhook "(?<webhook>[^"]+)" denied the request|ValidatingAdmissionPolicy '(?<policy>[^']+)'.{0,200}? denied request|violates PodSecurity "(?<level>[^"]+)"/,
  about: requester,
  role: 'fault',
});

/** The server's built-in checks of a new pod. */
export const podForbidden = defineSignal({
  literal: [
    ' usage per Container',
    ' usage per Pod',
    'limit to request ratio per',
    'error looking up service account',
    'no PriorityClass with name',
    'pod rejected: RuntimeClass',
  ],
  pattern:
    /forbidden: \[?(?:(?<range>m\w+imum \S+ usage per|\S+ max limit to request ratio)|error looking up service account (?<account>[\w./-]+): serviceaccount "[^"]+" not found|no PriorityClass with name (?<priority>\S+)|pod rejected: RuntimeClass "(?<runtime>[^"]+)" not found)/,
  about: requester,
  role: 'fault',
});

export const namespaceTerminating = defineSignal({
  literal: 'because it is being terminated',
  pattern: /in namespace (?<namespace>[a-z0-9-]+) because it is being terminated/,
  about: requester,
  role: 'fault',
});

export const quotaRefusal = defineSignal({
  literal: ['exceeded quota: ', 'failed quota: '],
  pattern: /(?<how>exceeded|failed) quota: (?<quota>[a-z0-9][\w.-]*[a-z0-9])/,
  about: ({ quota }, { resource, log }) => refTo(ResourceQuota, quota, log ? undefined : resource?.namespace),
  role: 'fault',
});

export function apiServiceNamed({ name, group, version }: Captures): Ref {
  return refTo(APIService, name ?? `${version}.${group}`);
}

export const discoveryFailed = defineSignal({
  literal: [
    'complete list of server APIs',
    'stale GroupVersion discovery',
    'get resource list for',
    'failed to discover some groups',
  ],
  pattern:
    /(?:complete list of server APIs: |stale GroupVersion discovery: |get resource list for |failed to discover some groups[^\n]{0,40}?map\[\{?)(?<group>[a-z0-9-]+(?:\.[a-z0-9-]+)+)[/ ](?<version>v\d\w*)(?!\w|: Got empty response)/,
  about: apiServiceNamed,
  role: 'fault',
});

export const aggregatorFailed = defineSignal({
  literal: ' failed with: ',
  pattern: /(?<name>\bv\d\w*(?:\.[a-z0-9-]+){2,}) failed with: (?!Operation cannot be fulfilled)/,
  about: apiServiceNamed,
  role: 'fault',
});

export const kindNotServed = defineSignal({
  literal: 'no matches for kind',
  pattern: /no matches for kind "(?<kind>\w+)" in version "(?<version>[\w./-]+)"/,
  about: ({ kind, version }) => refTo(RemovedApi, `${version} ${kind}`),
  role: 'fault',
});

export const listNotServed = defineSignal({
  literal: 'failed to list *v',
  pattern:
    /[Ff]ailed to list \*(?<version>v\dbeta\d)\.(?<kind>\w+): the server could not find the requested resource/,
  about: ({ kind, version }) => refTo(RemovedApi, `${version} ${kind}`),
  role: 'fault',
});

export const apiDeprecated = defineSignal({
  literal: '+, unavailable in v1.',
  pattern:
    /(?:(?<![\w.-])(?<group>[\w.-]+)\/)?(?<version>v\d\w{0,9}) (?<kind>\w+) is deprecated in \S+ unavailable in v(?<release>1\.\d+)/,
});

export const deprecatedApiCounted = defineSignal({
  literal: 'apiserver_requested_deprecated_apis{',
  pattern:
    /\{group="(?<group>[\w.-]*)",removed_release="(?<release>1\.\d+)",resource="(?<kind>\w+)",subresource="\w*",version="(?<version>\w+)"/,
});

export const certificateExpired = defineSignal({
  literal: ['x509: certificate has expired', 'bootstrap client certificate'],
  pattern:
    /x509: certificate has expired or is not yet valid(?:: current time \S+ is (?<side>after|before) (?<bound>[\dT:Z+-]+))?|bootstrap client certificate (?:in (?<path>\S+) )?is expired/,
  about: requester,
  role: 'fault',
});

export const skewRefusal = defineSignal({
  literal: [
    'only 1 minor version at a time',
    'higher than the kubeadm',
    'kubelets in this cluster that are too old',
    'only supports deploying clusters with the control plane version',
    'kubelet version is higher than the control plane',
  ],
  about: requester,
  role: 'step',
});
