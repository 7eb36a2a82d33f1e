import type { Context } from '../../../diagnosis/context';
import { type Fault, outcomeOf } from '../../../diagnosis/outcome';
import type { CheckOutcome, Target } from '../../../diagnosis/platform';
import { counted, listed } from '../../../diagnosis/prose';
import type { Resource } from '../../../graph/resource';
import { APIService, ValidatingWebhookConfiguration } from '../../../model/kinds';
import { compareVersions } from '../../../model/version';
import { deprecatedCalls, FOLLOWS_DISCOVERY } from '../deprecations';
import { APIRequestCount } from '../kinds';
import { allWebhooks, backendOfWebhook, failsClosed } from '../webhooks';

export function webhooksAnswer(context: Context): CheckOutcome {
  const { graph, kubectl } = context;
  const backends = allWebhooks(graph)
    .filter(failsClosed)
    .map((webhook) => ({ name: webhook.at('name'), backend: backendOfWebhook(webhook, context) }));
  const faults = backends
    .filter(({ backend }) => backend?.isServing === false)
    .map(({ name, backend }) => ({
      text: `webhook ${name.text} fails closed, and ${backend?.finding?.slice(0, -1)}`,
      proof: name,
    }));
  const isShown = allWebhooks(graph).length > 0 || graph.isListed(ValidatingWebhookConfiguration);
  const unseen = backends.filter(({ backend }) => backend?.isServing === undefined).length;
  return outcomeOf(
    faults,
    isShown &&
      unseen === 0 &&
      `${counted(backends.length, 'fail-closed webhook')} in the input: each has a ready endpoint.`,
    isShown ? `the backends of ${counted(unseen, 'fail-closed webhook')}` : 'the webhook configurations',
    kubectl`get validatingwebhookconfigurations,mutatingwebhookconfigurations,endpointslices -A`,
  );
}

export function apisAvailable({ graph, kubectl }: Context): CheckOutcome {
  const apis = graph.all(APIService);
  const faults = apis
    .map((api) => ({ text: `${api.phrase} is unavailable`, proof: api.condition('Available') }))
    .filter(({ proof }) => proof?.isFalse);
  const passed = apis.length > 0 && `${counted(apis.length, 'APIService')} in the input: all available.`;
  return outcomeOf(faults, passed, 'the APIServices', kubectl`get apiservices`);
}

function callersOf(count: Resource): string[] {
  const users = count
    .at('status.last24h')
    .items.flatMap((hour) => hour.at('byNode').items)
    .flatMap((node) => node.at('byUser').items);
  const names = users.map((user) => ({
    name: user.at('username').text ?? '',
    agent: user.at('userAgent').text ?? '',
  }));
  return [
    ...new Set(
      names.filter(({ name, agent }) => !FOLLOWS_DISCOVERY.test(`${name} ${agent}`)).map(({ name }) => name),
    ),
  ];
}

export function removedApisUnused(context: Context, { kubernetes }: Target): CheckOutcome {
  const { graph, kubectl } = context;
  const counts = graph.all(APIRequestCount);
  if (counts.length === 0) {
    const lacking =
      'the API server’s metrics, where apiserver_requested_deprecated_apis tells which old APIs are called';
    const warned = deprecatedCalls(context)
      .filter(({ release }) => kubernetes && compareVersions(release, kubernetes) <= 0)
      .map(({ api, release, hit }) => ({
        text: `${api} (removed in ${release}) is still called`,
        proof: hit,
      }));
    return outcomeOf(warned, false, lacking, kubectl`get --raw /metrics`);
  }
  if (!kubernetes) return outcomeOf([], false, 'a target version. Choose one to see which APIs it removes');
  const faults = counts.flatMap((count): Fault[] => {
    const release = count.at('status.removedInRelease');
    const callers = compareVersions(release.text, kubernetes) <= 0 ? callersOf(count) : [];
    const text = `${count.name} (removed in ${release.text}) is called by ${listed(callers, 1)}`;
    return callers.length > 0 ? [{ text, proof: release }] : [];
  });
  return outcomeOf(faults, `In the last day nobody called an API that Kubernetes ${kubernetes} lacks.`, '');
}
