import { quote, shortened } from '../../../diagnosis/prose';
import { type Advice, defineRule, disruptive, readOnly, safe } from '../../../diagnosis/rule';
import type { Hit } from '../../../diagnosis/signals/signal';
import { DaemonSet } from '../../../model/kinds';
import { evictionPanic, managerSet, oldVersionStored } from '../signals';
import { isLastingFailure, managerFailures } from '../upgrade';

interface Account {
  title: string;
  explanation: string;
  remedy?: Advice;
  link?: string;
}

function accountOf({ signal, captures }: Hit): Account {
  if (signal === evictionPanic) {
    return {
      title: 'longhorn-manager panics on a node or disk that has eviction requested',
      explanation:
        'The manager crashes in syncBackingImageEvictionRequested, so its rollout never ends. This is a known bug in Longhorn v1.7.0 to v1.8.0, fixed in v1.8.1.',
      remedy: safe('Set evictionRequested to false on every Longhorn node and disk.'),
      link: 'https://github.com/longhorn/longhorn/issues/10464',
    };
  }
  if (signal === oldVersionStored) {
    return {
      title: `The Longhorn upgrade fails because ${captures.crd ? `CRD ${captures.crd}` : 'a CRD'} still stores v1beta1`,
      explanation:
        'Longhorn v1.10 removed the v1beta1 API. Kubernetes rejects the new CRD while status.storedVersions lists that version, and cannot read objects that are stored in it.',
      remedy: disruptive(
        "On the previous release, migrate the stored objects to v1beta2 as Longhorn's v1.10 notes describe, then upgrade again.",
      ),
    };
  }
  const said = `The manager checks and migrates Longhorn's objects before it starts, and exits with ${quote(captures.error)}.`;
  if (/is not supported|downgrading from/.test(captures.error ?? '')) {
    return {
      title: 'longhorn-manager refuses to start because this upgrade path is not supported',
      explanation: `${said} Longhorn upgrades one minor version at a time, and never downgrades.`,
      remedy: disruptive('Return to the previous chart, then step through each minor version.'),
    };
  }
  if (/webhook service is not|failed calling webhook/.test(captures.error ?? '')) {
    return {
      title: "longhorn-manager does not start, because it cannot reach Longhorn's own webhook",
      explanation: `${said} The managers serve that webhook themselves, so usually cluster DNS, the pod network or a network policy is at fault.`,
    };
  }
  if (/incompatible Engine/i.test(captures.error ?? '')) {
    return {
      title: 'longhorn-manager refuses to start because an incompatible old engine is still in use',
      explanation: said,
      remedy: disruptive(
        'Return to the previous chart, upgrade the engine of every volume, and upgrade again.',
      ),
    };
  }
  return {
    title: `longhorn-manager fails to start on the new version: ${shortened(captures.error ?? '', 150)}`,
    explanation: `${said} It crashes again on each restart.`,
  };
}

export default defineRule({
  id: 'longhorn/manager-upgrade-failed',
  summary:
    "The new longhorn-manager refuses the upgrade path or crashes while it migrates Longhorn's objects.",
  explains: [DaemonSet],
  explain(set, context, step) {
    const [failure] = set.name === managerSet.name ? managerFailures(context) : [];
    if (!failure) return;
    const { remedy, link, ...words } = accountOf(failure);
    const isProven = step.parent !== undefined || isLastingFailure(failure, context);
    return {
      ...words,
      ...(!isProven && {
        title: `longhorn-manager exited as it started: ${shortened(failure.captures.error ?? '', 150)}`,
        explanation: `It says ${quote(failure.captures.error)}. The input shows neither an upgrade nor whether its next start succeeded.`,
      }),
      confidence: isProven ? 'confirmed' : 'possible',
      evidence: [failure],
      remedies: [
        readOnly(
          'Read why the manager exits.',
          context.kubectl`-n longhorn-system logs -l app=longhorn-manager --previous --tail=30`,
        ),
        ...(remedy ? [remedy] : []),
      ],
      isFinal: true,
      links: link ? [link] : [],
    };
  },
});
