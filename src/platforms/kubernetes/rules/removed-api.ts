import { command } from '../../../diagnosis/command';
import { sentences } from '../../../diagnosis/prose';
import { defineRule, disruptive, safe } from '../../../diagnosis/rule';
import { complaintsAt, evidenceOf } from '../complaints';
import { consequence } from '../consequence';
import { RemovedApi } from '../kinds';
import { removalOf } from '../removed-apis';
import { kindNotServed, listNotServed } from '../signals';

const UPDATE = safe(
  'Update the chart, operator or manifest. Objects that are already stored need no migration.',
);

export default defineRule({
  id: 'kubernetes/removed-api',
  summary:
    'A manifest, a stored Helm release or a controller uses an API that this Kubernetes version no longer serves.',
  explains: [RemovedApi],
  explain(api, context, step) {
    if (step.until === 'disuse')
      return {
        title: step.why.slice(0, -1),
        explanation: 'The call works for now, so it holds up nothing. It fails from that release on.',
        confidence: 'confirmed',
        evidence: step.evidence,
        remedies: [UPDATE],
      };
    const [version, kind] = api.name.split(' ');
    const removal = removalOf(version, kind);
    const errors = complaintsAt(step, context, kindNotServed, listNotServed);
    const [error] = errors;
    if (!removal || !error) return undefined;
    const isInRelease = /current release manifest/.test(error.text);
    const user = isInRelease
      ? 'The installed Helm release'
      : error.signal === listNotServed
        ? 'A controller'
        : 'A manifest';
    const instead = removal.replacement
      ? `Use ${removal.replacement} instead.`
      : 'Pod Security Admission took its place.';
    return {
      title: `${user} still uses ${removal.apiVersion} ${kind}, an API removed in Kubernetes ${removal.removedIn}`,
      explanation: sentences(
        `The server no longer serves ${kind} in ${removal.apiVersion}${isInRelease ? ', so Helm cannot read its own record of the release to compare it with the new one' : ''}.`,
        instead,
        consequence(step),
      ),
      confidence: 'confirmed',
      evidence: evidenceOf(errors),
      remedies: [
        UPDATE,
        ...(isInRelease
          ? [
              disruptive(
                'Rewrite the stored release with the mapkubeapis plug-in. Try it dry first.',
                command`helm mapkubeapis --dry-run RELEASE -n NAMESPACE`,
              ),
            ]
          : []),
      ],
      makesUpgrade: 'failed',
      sameAs: user,
    };
  },
});
